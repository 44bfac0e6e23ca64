/* tick_loop.h: ticks a lobby and its edge on a libuv loop, and sleeps while nobody is there. */
#pragma once

#include "server/app/tick_schedule.h"
#include "server/edge/edge.h"
#include "server/ops/tick_times.h"

#include <uv.h>

typedef struct TickLoop {
    Edge *edge;
    Lobby *lobby;
    TickTimes times;
    TickSchedule schedule;
    uv_timer_t timer;
    int wake_poll_count;
    uv_poll_t wake_polls[TRANSPORT_MAX]; /* one for each transport, active only during sleep */
} TickLoop;

/* Borrows both. The tick loop must stay in place until the loop has ended. */
void tick_loop_start(TickLoop *tick_loop, uv_loop_t *loop, Edge *edge, Lobby *lobby);
void tick_loop_stop(TickLoop *tick_loop);
/* Call after lobby_destroy(). Waits, briefly, until the dropped players have heard why. */
void tick_loop_finish(TickLoop *tick_loop);
