/*
 * drain.h: empties a fleet's server before it stops. Its rooms are handed over or played out, and
 * its results reach the database, though it does not wait for ever.
 */
#pragma once

#include "server/fleet/handover.h"

#include <uv.h>

/* Set the first five. It must stay in place until the loop has ended. */
typedef struct Drain {
    void *context;
    void (*ended)(void *context); /* must call drain_stop() */
    const Store *store;
    Handover *handover; /* NULL outside a directory */
    bool is_disposable; /* as a pod is: its data folder ends with it, and another will start */

    Lobby *lobby; /* NULL until started */
    uint64_t until_ms;
    uv_timer_t timer;
    bool is_handing_over, is_alone, has_explained_wait;
} Drain;

/* The lobby opens no more rooms. */
void drain_start(Drain *drain, uv_loop_t *loop, Lobby *lobby, uint64_t seconds);
/* Does nothing unless it has started. */
void drain_stop(Drain *drain);
