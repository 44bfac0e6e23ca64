#include "server/ops/agones.h"

#include "server/ops/room_counter.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    BEAT_MS = 500,
    HEALTH_INTERVAL_MS = 2000,
    /* A change of state is queued, so it is asked for again only if it has not shown by then. */
    REQUEST_PATIENCE_MS = 5000,
    SHUTDOWN_TRIES = 3,
    SHUTDOWN_PAUSE_MS = 300,
};

/* From the loop to the thread. */
typedef struct Beat {
    LobbyStatus status;
    bool is_draining;
    bool is_fresh;
    bool is_last;
} Beat;

/* The thread's alone. */
typedef struct Envoy {
    Sidecar sidecar;
    GameServer seen;
    RoomCounter counter;
    uint64_t health_due_ms, request_due_ms;
    uint64_t needed_at_ms; /* when it was last allocated */
} Envoy;

struct Agones {
    const Lobby *lobby;
    uv_timer_t timer;
    uv_thread_t thread;
    uv_mutex_t lock; /* over `beat` */
    uv_cond_t beaten;
    Beat beat;
    Envoy envoy;
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void observe(Envoy *envoy, const GameServer *server)
{
    if (server->state != envoy->seen.state) {
        envoy->request_due_ms = 0;
        envoy->needed_at_ms = now_ms();
        if (server->state != GAME_SERVER_OTHER) {
            log_line(LOG_INFO, "Agones lists this server at %s as %s", server->address,
                     server->state == GAME_SERVER_ALLOCATED ? "allocated" : "free");
        }
    }
    if (strcmp(server->last_allocated, envoy->seen.last_allocated) != 0) {
        envoy->needed_at_ms = now_ms();
    }
    envoy->seen = *server;
}

/* A fleet may delete a Ready server at any time, and never an Allocated one. NULL for no change. */
static const char *next_request(const Envoy *envoy, const Beat *beat)
{
    bool is_forsaken = beat->status.rooms == 0 && envoy->counter.promise_count == 0 &&
                       now_ms() - envoy->needed_at_ms >= envoy->counter.hold_ms;

    switch (envoy->seen.state) {
    case GAME_SERVER_STARTING:
        return beat->is_draining ? NULL : "/ready";
    case GAME_SERVER_READY:
        return beat->status.rooms > 0 ? "/allocate" : NULL;
    case GAME_SERVER_ALLOCATED:
        return is_forsaken && !beat->is_draining ? "/ready" : NULL;
    default:
        return NULL;
    }
}

static void keep_state(Envoy *envoy, const Beat *beat)
{
    GameServer server;

    if (!sidecar_read_game_server(&envoy->sidecar, &server)) {
        return;
    }
    observe(envoy, &server);
    const char *request = next_request(envoy, beat);
    if (request != NULL && now_ms() >= envoy->request_due_ms &&
        sidecar_post(&envoy->sidecar, request)) {
        envoy->request_due_ms = now_ms() + REQUEST_PATIENCE_MS;
    }
}

static void keep_counter(Envoy *envoy, const Beat *beat)
{
    Counter reading;

    if (!room_counter_is_settled(&envoy->counter, now_ms()) ||
        !sidecar_read_rooms(&envoy->sidecar, &reading)) {
        return;
    }
    int64_t difference = room_counter_reconcile(&envoy->counter, reading, beat->status.rooms,
                                                beat->is_draining, now_ms());
    if (difference != 0 && !sidecar_change_rooms(&envoy->sidecar, difference)) {
        room_counter_doubt(&envoy->counter, reading);
    }
}

/* Once for each beat, so a loop that has stuck sends no more health pings. */
static void report(Envoy *envoy, const Beat *beat)
{
    bool is_due = now_ms() >= envoy->health_due_ms || envoy->sidecar.is_away;

    if (is_due && sidecar_post(&envoy->sidecar, "/health")) {
        envoy->health_due_ms = now_ms() + HEALTH_INTERVAL_MS - BEAT_MS / 2;
    }
    if (!envoy->sidecar.is_away) {
        keep_state(envoy, beat);
    }
    if (!envoy->sidecar.is_away) {
        keep_counter(envoy, beat);
    }
}

static Beat await_beat(Agones *agones)
{
    uv_mutex_lock(&agones->lock);
    while (!agones->beat.is_fresh && !agones->beat.is_last) {
        uv_cond_wait(&agones->beaten, &agones->lock);
    }
    Beat beat = agones->beat;
    agones->beat.is_fresh = false;
    uv_mutex_unlock(&agones->lock);
    return beat;
}

static void run_envoy(void *context)
{
    Agones *agones = context;

    for (Beat beat = await_beat(agones); !beat.is_last; beat = await_beat(agones)) {
        report(&agones->envoy, &beat);
    }
    for (int i = 0; i < SHUTDOWN_TRIES && !sidecar_post(&agones->envoy.sidecar, "/shutdown"); i++) {
        uv_sleep(SHUTDOWN_PAUSE_MS);
    }
}

static void raise_flag(Agones *agones, bool *flag)
{
    uv_mutex_lock(&agones->lock);
    *flag = true;
    uv_cond_signal(&agones->beaten);
    uv_mutex_unlock(&agones->lock);
}

static void on_beat(uv_timer_t *timer)
{
    Agones *agones = timer->data;
    LobbyStatus status = lobby_status(agones->lobby);

    uv_mutex_lock(&agones->lock);
    agones->beat.status = status;
    uv_mutex_unlock(&agones->lock);
    raise_flag(agones, &agones->beat.is_fresh);
}

Agones *agones_start(const AgonesDef *def)
{
    Agones *agones = allocate(1, sizeof *agones);

    agones->lobby = def->lobby;
    agones->envoy.sidecar.port = def->port;
    agones->envoy.counter.hold_ms = def->hold_ms;
    if (uv_mutex_init(&agones->lock) != 0 || uv_cond_init(&agones->beaten) != 0 ||
        uv_thread_create(&agones->thread, run_envoy, agones) != 0) {
        log_line(LOG_ERROR, "cannot start a thread for Agones");
        free(agones);
        return NULL;
    }
    uv_timer_init(def->loop, &agones->timer);
    agones->timer.data = agones;
    uv_timer_start(&agones->timer, on_beat, 0, BEAT_MS);
    return agones;
}

void agones_drain(Agones *agones)
{
    raise_flag(agones, &agones->beat.is_draining);
    on_beat(&agones->timer);
}

void agones_stop(Agones *agones)
{
    if (agones != NULL) {
        uv_close((uv_handle_t *)&agones->timer, NULL);
    }
}

void agones_finish(Agones *agones)
{
    if (agones != NULL) {
        raise_flag(agones, &agones->beat.is_last);
        uv_thread_join(&agones->thread);
        uv_cond_destroy(&agones->beaten);
        uv_mutex_destroy(&agones->lock);
        free(agones);
    }
}
