/* engine.h: ticks a lobby behind its gate on a libuv loop, and sleeps while nobody is there. */
#pragma once

#include "server/app/pace.h"
#include "server/net/gate.h"
#include "server/ops/tick_times.h"

#include <uv.h>

typedef struct Engine {
    Gate *gate;
    Lobby *lobby;
    TickTimes times;
    Pace pace;
    uv_timer_t timer;
    uv_poll_t knock; /* watches the socket, but only during sleep */
} Engine;

/* Borrows both. The engine must stay in place until the loop has ended. */
void engine_start(Engine *engine, uv_loop_t *loop, Gate *gate, Lobby *lobby);
void engine_stop(Engine *engine);
