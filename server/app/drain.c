#include "server/app/drain.h"

#include "server/rooms/lobby_admin.h"
#include "shared/log.h"

#include <inttypes.h>

enum { CHECK_INTERVAL_MS = 200 };

/* Nobody will restore these runs, so they end here, and their scores count. */
static void close_rooms(Lobby *lobby)
{
    char name[NAME_BYTES_MAX + 1];
    RoomReport room;

    for (int i = lobby_status(lobby).rooms - 1; i >= 0; i--) {
        lobby_report_room(lobby, i, &room);
        (void)snprintf(name, sizeof name, "%s", room.name);
        (void)lobby_close_room(lobby, name);
    }
}

static void on_check(uv_timer_t *timer)
{
    Drain *drain = timer->data;
    bool is_late = uv_now(timer->loop) >= drain->until_ms;

    if (!is_late && !lobby_is_idle(drain->lobby)) {
        return;
    }
    close_rooms(drain->lobby);
    /* Whatever is left in a pod's data folder ends with the pod. */
    if (is_late || store_has_delivered(drain->store)) {
        drain->ended(drain->context);
    }
}

void drain_start(Drain *drain, uv_loop_t *loop, Lobby *lobby, uint64_t seconds)
{
    log_line(LOG_INFO, "draining: no new rooms, and up to %" PRIu64 " s for the %d playing",
             seconds, lobby_status(lobby).players);
    lobby_drain(lobby);
    drain->lobby = lobby;
    drain->until_ms = uv_now(loop) + seconds * 1000;
    uv_timer_init(loop, &drain->timer);
    drain->timer.data = drain;
    uv_timer_start(&drain->timer, on_check, 0, CHECK_INTERVAL_MS);
}

void drain_stop(Drain *drain)
{
    if (drain->lobby != NULL) {
        uv_close((uv_handle_t *)&drain->timer, NULL);
    }
}
