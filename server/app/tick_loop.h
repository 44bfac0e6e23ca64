/* tick_loop.h: ticks a lobby behind its UDP server on a libuv loop, and sleeps while nobody is
 * there. */
#pragma once

#include "server/app/tick_schedule.h"
#include "server/net/udp_server.h"
#include "server/ops/tick_times.h"

#include <uv.h>

typedef struct TickLoop {
    UdpServer *udp_server;
    Lobby *lobby;
    TickTimes times;
    TickSchedule schedule;
    uv_timer_t timer;
    uv_poll_t wake_poll; /* watches the socket, but only during sleep */
} TickLoop;

/* Borrows both. The tick loop must stay in place until the loop has ended. */
void tick_loop_start(TickLoop *tick_loop, uv_loop_t *loop, UdpServer *udp_server, Lobby *lobby);
void tick_loop_stop(TickLoop *tick_loop);
