#include "server/app/tick_loop.h"

#include "server/edge/transport.h"

enum {
    /* Abandoned rooms still have to close on a server that nobody visits. */
    SLEEP_CHECK_INTERVAL_MS = 10000,
    CLOSE_DEADLINE_MS = 1000,
    CLOSE_STEP_MS = 10,
};

static void on_tick(uv_timer_t *timer);
static void on_sleep_check(uv_timer_t *timer);
static void on_readable(uv_poll_t *wake_poll, int status, int events);

static bool is_idle(const TickLoop *tick_loop)
{
    return lobby_is_idle(tick_loop->lobby) && edge_is_idle(tick_loop->edge);
}

static void start_sleep(TickLoop *tick_loop)
{
    for (int i = 0; i < tick_loop->wake_poll_count; i++) {
        uv_poll_start(&tick_loop->wake_polls[i], UV_READABLE, on_readable);
    }
    if (lobby_status(tick_loop->lobby).rooms > 0) {
        uv_timer_start(&tick_loop->timer, on_sleep_check, SLEEP_CHECK_INTERVAL_MS, 0);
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
    edge_receive(tick_loop->edge, start_ns);
    lobby_tick(tick_loop->lobby);
    edge_flush(tick_loop->edge);
    tick_times_add(&tick_loop->times, uv_hrtime() - start_ns);
    if (is_idle(tick_loop)) {
        start_sleep(tick_loop);
    } else {
        schedule_tick(tick_loop);
    }
}

static void account_for_sleep(TickLoop *tick_loop)
{
    lobby_skip_ticks(tick_loop->lobby, tick_schedule_skip(&tick_loop->schedule, uv_hrtime()));
}

static void on_sleep_check(uv_timer_t *timer)
{
    account_for_sleep(timer->data);
    start_sleep(timer->data);
}

/* A status query or a stray datagram is dealt with here, and costs no tick. */
static void on_readable(uv_poll_t *wake_poll, int status, int events)
{
    TickLoop *tick_loop = wake_poll->data;

    (void)events;
    account_for_sleep(tick_loop);
    edge_receive(tick_loop->edge, uv_hrtime());
    /* After an error libuv has stopped watching; the next tick starts it again. */
    if (status < 0 || !is_idle(tick_loop)) {
        for (int i = 0; i < tick_loop->wake_poll_count; i++) {
            uv_poll_stop(&tick_loop->wake_polls[i]);
        }
        schedule_tick(tick_loop);
    }
}

void tick_loop_start(TickLoop *tick_loop, uv_loop_t *loop, Edge *edge, Lobby *lobby)
{
    *tick_loop = (TickLoop){.edge = edge, .lobby = lobby, .schedule = {uv_hrtime()}};
    uv_timer_init(loop, &tick_loop->timer);
    tick_loop->timer.data = tick_loop;
    for (int i = 0; edge_transport(edge, i) != NULL; i++) {
        uv_poll_init(loop, &tick_loop->wake_polls[i], edge_transport(edge, i)->wake_fd);
        tick_loop->wake_polls[i].data = tick_loop;
        tick_loop->wake_poll_count++;
    }
    start_sleep(tick_loop);
}

void tick_loop_stop(TickLoop *tick_loop)
{
    uv_close((uv_handle_t *)&tick_loop->timer, NULL);
    for (int i = 0; i < tick_loop->wake_poll_count; i++) {
        uv_close((uv_handle_t *)&tick_loop->wake_polls[i], NULL);
    }
}

void tick_loop_finish(TickLoop *tick_loop)
{
    uint64_t deadline_ns = uv_hrtime() + (uint64_t)CLOSE_DEADLINE_MS * NS_PER_MS;

    edge_stop(tick_loop->edge);
    edge_flush(tick_loop->edge);
    while (!edge_is_idle(tick_loop->edge) && uv_hrtime() < deadline_ns) {
        uv_sleep(CLOSE_STEP_MS);
        edge_receive(tick_loop->edge, uv_hrtime());
    }
}
