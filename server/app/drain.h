/* drain.h: waits for a lobby's people to leave, though not for ever, then closes its rooms. */
#pragma once

#include "server/rooms/lobby.h"

#include <uv.h>

/* Starts zeroed, and must stay in place until the loop has ended. */
typedef struct Drain {
    void *context;
    void (*ended)(void *context); /* must call drain_stop() */
    Lobby *lobby;                 /* NULL until started */
    uint64_t until_ms;
    uv_timer_t timer;
} Drain;

/* The lobby opens no more rooms. */
void drain_start(Drain *drain, uv_loop_t *loop, Lobby *lobby, uint64_t seconds);
/* Does nothing unless it has started. */
void drain_stop(Drain *drain);
