/* drain.h: waits for people to leave and results to reach the database, though not for ever. */
#pragma once

#include "server/store/store.h"

#include <uv.h>

/* Starts zeroed, and must stay in place until the loop has ended. */
typedef struct Drain {
    void *context;
    void (*ended)(void *context); /* must call drain_stop() */
    const Store *store;
    Lobby *lobby; /* NULL until started */
    uint64_t until_ms;
    uv_timer_t timer;
} Drain;

/* The lobby opens no more rooms. */
void drain_start(Drain *drain, uv_loop_t *loop, Lobby *lobby, uint64_t seconds);
/* Does nothing unless it has started. */
void drain_stop(Drain *drain);
