#include "server/app/engine.h"

/* Abandoned rooms still have to close on a server that nobody visits. */
enum { REST_INTERVAL_MS = 10000 };

static void on_tick(uv_timer_t *timer);
static void on_rest(uv_timer_t *timer);
static void on_knock(uv_poll_t *knock, int status, int events);

static bool is_idle(const Engine *engine)
{
    return lobby_is_idle(engine->lobby) && gate_is_idle(engine->gate);
}

static void fall_asleep(Engine *engine)
{
    uv_poll_start(&engine->knock, UV_READABLE, on_knock);
    if (lobby_status(engine->lobby).rooms > 0) {
        uv_timer_start(&engine->timer, on_rest, REST_INTERVAL_MS, 0);
    }
}

static void schedule_tick(Engine *engine)
{
    uv_update_time(engine->timer.loop);
    uv_timer_start(&engine->timer, on_tick, pace_next_ms(&engine->pace, uv_hrtime()), 0);
}

static void on_tick(uv_timer_t *timer)
{
    Engine *engine = timer->data;
    uint64_t start_ns = uv_hrtime();

    engine->times.late += start_ns > engine->pace.due_ns + NS_PER_TICK;
    gate_receive(engine->gate, engine->lobby);
    lobby_tick(engine->lobby);
    gate_flush(engine->gate);
    tick_times_add(&engine->times, uv_hrtime() - start_ns);
    if (is_idle(engine)) {
        fall_asleep(engine);
    } else {
        schedule_tick(engine);
    }
}

static void account_for_sleep(Engine *engine)
{
    lobby_rest(engine->lobby, pace_skip(&engine->pace, uv_hrtime()));
}

static void on_rest(uv_timer_t *timer)
{
    account_for_sleep(timer->data);
    fall_asleep(timer->data);
}

/* A status query or a stray is dealt with here, and costs no tick. */
static void on_knock(uv_poll_t *knock, int status, int events)
{
    Engine *engine = knock->data;

    (void)events;
    account_for_sleep(engine);
    gate_receive(engine->gate, engine->lobby);
    /* After an error libuv has stopped watching; the next tick starts it again. */
    if (status < 0 || !is_idle(engine)) {
        uv_poll_stop(knock);
        schedule_tick(engine);
    }
}

void engine_start(Engine *engine, uv_loop_t *loop, Gate *gate, Lobby *lobby)
{
    *engine = (Engine){.gate = gate, .lobby = lobby, .pace = {uv_hrtime()}};
    uv_timer_init(loop, &engine->timer);
    uv_poll_init_socket(loop, &engine->knock, gate_socket(gate));
    engine->timer.data = engine->knock.data = engine;
    fall_asleep(engine);
}

void engine_stop(Engine *engine)
{
    uv_close((uv_handle_t *)&engine->timer, NULL);
    uv_close((uv_handle_t *)&engine->knock, NULL);
}
