#include "server/app/tick_loop.h"

/* Abandoned rooms still have to close on a server that nobody visits. */
enum { REST_INTERVAL_MS = 10000 };

static void on_tick(uv_timer_t *timer);
static void on_rest(uv_timer_t *timer);
static void on_knock(uv_poll_t *wake_poll, int status, int events);

static bool is_idle(const TickLoop *tick_loop)
{
    return lobby_is_idle(tick_loop->lobby) && udp_server_is_idle(tick_loop->udp_server);
}

static void fall_asleep(TickLoop *tick_loop)
{
    uv_poll_start(&tick_loop->wake_poll, UV_READABLE, on_knock);
    if (lobby_status(tick_loop->lobby).rooms > 0) {
        uv_timer_start(&tick_loop->timer, on_rest, REST_INTERVAL_MS, 0);
    }
}

static void schedule_tick(TickLoop *tick_loop)
{
    uv_update_time(tick_loop->timer.loop);
    uv_timer_start(&tick_loop->timer, on_tick,
                   tick_schedule_next_ms(&tick_loop->schedule, uv_hrtime()), 0);
}

static void on_tick(uv_timer_t *timer)
{
    TickLoop *tick_loop = timer->data;
    uint64_t start_ns = uv_hrtime();

    tick_loop->times.late += start_ns > tick_loop->schedule.due_ns + NS_PER_TICK;
    udp_server_receive(tick_loop->udp_server, tick_loop->lobby);
    lobby_tick(tick_loop->lobby);
    udp_server_flush(tick_loop->udp_server);
    tick_times_add(&tick_loop->times, uv_hrtime() - start_ns);
    if (is_idle(tick_loop)) {
        fall_asleep(tick_loop);
    } else {
        schedule_tick(tick_loop);
    }
}

static void account_for_sleep(TickLoop *tick_loop)
{
    lobby_skip_ticks(tick_loop->lobby, tick_schedule_skip(&tick_loop->schedule, uv_hrtime()));
}

static void on_rest(uv_timer_t *timer)
{
    account_for_sleep(timer->data);
    fall_asleep(timer->data);
}

/* A status query or a stray is dealt with here, and costs no tick. */
static void on_knock(uv_poll_t *wake_poll, int status, int events)
{
    TickLoop *tick_loop = wake_poll->data;

    (void)events;
    account_for_sleep(tick_loop);
    udp_server_receive(tick_loop->udp_server, tick_loop->lobby);
    /* After an error libuv has stopped watching; the next tick starts it again. */
    if (status < 0 || !is_idle(tick_loop)) {
        uv_poll_stop(wake_poll);
        schedule_tick(tick_loop);
    }
}

void tick_loop_start(TickLoop *tick_loop, uv_loop_t *loop, UdpServer *udp_server, Lobby *lobby)
{
    *tick_loop = (TickLoop){.udp_server = udp_server, .lobby = lobby, .schedule = {uv_hrtime()}};
    uv_timer_init(loop, &tick_loop->timer);
    uv_poll_init_socket(loop, &tick_loop->wake_poll, udp_server_socket(udp_server));
    tick_loop->timer.data = tick_loop->wake_poll.data = tick_loop;
    fall_asleep(tick_loop);
}

void tick_loop_stop(TickLoop *tick_loop)
{
    uv_close((uv_handle_t *)&tick_loop->timer, NULL);
    uv_close((uv_handle_t *)&tick_loop->wake_poll, NULL);
}
