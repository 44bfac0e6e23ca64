#include "server/ops/agones.h"

#include "server/ops/room_counter.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEARTBEAT_MS = 500,
    HEALTH_INTERVAL_MS = 2000,
    /* A change of state is queued, so it is asked for again only if it has not shown by then. */
    REQUEST_RETRY_MS = 5000,
    SHUTDOWN_TRIES = 3,
    SHUTDOWN_PAUSE_MS = 300,
};

/* From the loop to the thread. */
typedef struct Heartbeat {
    LobbyStatus status;
    bool is_draining;
    bool is_fresh;
    bool is_last;
} Heartbeat;

/* Used only by the thread. */
typedef struct AgonesThread {
    Sidecar sidecar;
    GameServer seen;
    RoomCounter counter;
    uint64_t health_due_ms, request_due_ms;
    uint64_t allocated_at_ms; /* when it was last allocated */
} AgonesThread;

struct Agones {
    AgonesDef def;
    uv_timer_t timer;
    uv_thread_t thread;
    uv_mutex_t lock; /* over `heartbeat` and `address` */
    uv_cond_t heartbeat_changed;
    Heartbeat heartbeat;
    char address[GAME_SERVER_TEXT_BYTES]; /* "" until the sidecar has told it */
    AgonesThread worker;
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void observe(AgonesThread *worker, const GameServer *server)
{
    if (server->state != worker->seen.state) {
        worker->request_due_ms = 0;
        worker->allocated_at_ms = now_ms();
        if (server->state != GAME_SERVER_OTHER) {
            log_line(LOG_INFO, "Agones lists this server at %s as %s", server->address,
                     server->state == GAME_SERVER_ALLOCATED ? "allocated" : "free");
        }
    }
    if (strcmp(server->last_allocated, worker->seen.last_allocated) != 0) {
        worker->allocated_at_ms = now_ms();
    }
    worker->seen = *server;
}

/* A fleet may delete a Ready server at any time, and never an Allocated one. NULL for no change. */
static const char *next_request(const AgonesThread *worker, const Heartbeat *heartbeat)
{
    bool is_unused = heartbeat->status.rooms == 0 && worker->counter.reservation_count == 0 &&
                     now_ms() - worker->allocated_at_ms >= worker->counter.hold_ms;

    switch (worker->seen.state) {
    case GAME_SERVER_STARTING:
        return heartbeat->is_draining ? NULL : "/ready";
    case GAME_SERVER_READY:
        return heartbeat->status.rooms > 0 ? "/allocate" : NULL;
    case GAME_SERVER_ALLOCATED:
        return is_unused && !heartbeat->is_draining ? "/ready" : NULL;
    default:
        return NULL;
    }
}

static void sync_state(AgonesThread *worker, const Heartbeat *heartbeat)
{
    GameServer server;

    if (!sidecar_read_game_server(&worker->sidecar, &server)) {
        return;
    }
    observe(worker, &server);
    const char *request = next_request(worker, heartbeat);
    if (request != NULL && now_ms() >= worker->request_due_ms &&
        sidecar_post(&worker->sidecar, request)) {
        worker->request_due_ms = now_ms() + REQUEST_RETRY_MS;
    }
}

static void sync_counter(AgonesThread *worker, const Heartbeat *heartbeat)
{
    Counter reading;

    if (!room_counter_is_settled(&worker->counter, now_ms()) ||
        !sidecar_read_rooms(&worker->sidecar, &reading)) {
        return;
    }
    int64_t difference = room_counter_reconcile(&worker->counter, reading, heartbeat->status.rooms,
                                                heartbeat->is_draining, now_ms());
    if (difference != 0 && !sidecar_change_rooms(&worker->sidecar, difference)) {
        room_counter_note_failure(&worker->counter, reading);
    }
}

/* Once for each heartbeat, so a loop that is stuck sends no more health pings. */
static void report(AgonesThread *worker, const Heartbeat *heartbeat)
{
    bool is_due = now_ms() >= worker->health_due_ms || worker->sidecar.is_unreachable;

    if (is_due && sidecar_post(&worker->sidecar, "/health")) {
        worker->health_due_ms = now_ms() + HEALTH_INTERVAL_MS - HEARTBEAT_MS / 2;
    }
    if (!worker->sidecar.is_unreachable) {
        sync_state(worker, heartbeat);
    }
    if (!worker->sidecar.is_unreachable) {
        sync_counter(worker, heartbeat);
    }
}

static Heartbeat await_heartbeat(Agones *agones)
{
    uv_mutex_lock(&agones->lock);
    while (!agones->heartbeat.is_fresh && !agones->heartbeat.is_last) {
        uv_cond_wait(&agones->heartbeat_changed, &agones->lock);
    }
    Heartbeat heartbeat = agones->heartbeat;
    agones->heartbeat.is_fresh = false;
    uv_mutex_unlock(&agones->lock);
    return heartbeat;
}

static void run_thread(void *context)
{
    Agones *agones = context;

    for (Heartbeat heartbeat = await_heartbeat(agones); !heartbeat.is_last;
         heartbeat = await_heartbeat(agones)) {
        report(&agones->worker, &heartbeat);
        uv_mutex_lock(&agones->lock);
        memcpy(agones->address, agones->worker.seen.address, sizeof agones->address);
        uv_mutex_unlock(&agones->lock);
    }
    for (int i = 0; i < SHUTDOWN_TRIES && !sidecar_post(&agones->worker.sidecar, "/shutdown");
         i++) {
        uv_sleep(SHUTDOWN_PAUSE_MS);
    }
}

static void signal_thread(Agones *agones, bool *flag)
{
    uv_mutex_lock(&agones->lock);
    *flag = true;
    uv_cond_signal(&agones->heartbeat_changed);
    uv_mutex_unlock(&agones->lock);
}

static void on_heartbeat(uv_timer_t *timer)
{
    Agones *agones = timer->data;
    LobbyStatus status = lobby_status(agones->def.lobby);
    char address[GAME_SERVER_TEXT_BYTES];

    uv_mutex_lock(&agones->lock);
    agones->heartbeat.status = status;
    memcpy(address, agones->address, sizeof address);
    uv_mutex_unlock(&agones->lock);
    signal_thread(agones, &agones->heartbeat.is_fresh);
    if (address[0] != '\0' && agones->def.learn_address != NULL) {
        agones->def.learn_address(agones->def.context, address);
        agones->def.learn_address = NULL;
    }
}

Agones *agones_start(const AgonesDef *def)
{
    Agones *agones = allocate(1, sizeof *agones);

    agones->def = *def;
    agones->worker.sidecar.port = def->port;
    agones->worker.counter.hold_ms = def->hold_ms;
    if (uv_mutex_init(&agones->lock) != 0 || uv_cond_init(&agones->heartbeat_changed) != 0 ||
        uv_thread_create(&agones->thread, run_thread, agones) != 0) {
        log_line(LOG_ERROR, "cannot start a thread for Agones");
        free(agones);
        return NULL;
    }
    uv_timer_init(def->loop, &agones->timer);
    agones->timer.data = agones;
    uv_timer_start(&agones->timer, on_heartbeat, 0, HEARTBEAT_MS);
    return agones;
}

void agones_drain(Agones *agones)
{
    signal_thread(agones, &agones->heartbeat.is_draining);
    on_heartbeat(&agones->timer);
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
        signal_thread(agones, &agones->heartbeat.is_last);
        uv_thread_join(&agones->thread);
        uv_cond_destroy(&agones->heartbeat_changed);
        uv_mutex_destroy(&agones->lock);
        free(agones);
    }
}
