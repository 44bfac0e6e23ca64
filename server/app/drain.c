#include "server/app/drain.h"

#include "server/rooms/lobby_admin.h"
#include "shared/log.h"

#include <inttypes.h>

enum {
    CHECK_INTERVAL_MS = 200,
    RETRY_MS = 5000, /* longer than the countdown that a failed hand-over may cost a room */
};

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

static bool is_past_deadline(const Drain *drain)
{
    return uv_now(drain->timer.loop) >= drain->until_ms;
}

static void play_out(Drain *drain)
{
    bool is_late = is_past_deadline(drain);

    if (!is_late && !lobby_is_idle(drain->lobby)) {
        return;
    }
    close_rooms(drain->lobby);
    if (is_late || store_has_delivered(drain->store)) {
        drain->ended(drain->context);
    }
}

static bool lets_players_stay(const Drain *drain)
{
    /* Alone, a server that keeps its data folder stops at once, since its restart is the way on. */
    return !is_past_deadline(drain) && lobby_status(drain->lobby).players > 0 &&
           (drain->is_disposable || !drain->is_alone);
}

static void explain_wait(Drain *drain)
{
    if (!drain->has_explained_wait && lets_players_stay(drain)) {
        drain->has_explained_wait = true;
        log_line(LOG_INFO, "%d play on here for now: %s", lobby_status(drain->lobby).players,
                 drain->is_alone ? "no other server can be reached"
                                 : "a room moves once it is in a run, has no player of protocol 1, "
                                   "and fits on another server");
    }
}

static void on_check(uv_timer_t *timer);

static void on_pass_done(void *context, HandoverOutcome outcome)
{
    Drain *drain = context;
    bool must_try_again = outcome.has_failed && drain->is_disposable && !is_past_deadline(drain);

    drain->is_handing_over = false;
    drain->is_alone = !outcome.has_other_server;
    if (outcome.scope == HANDOVER_MOVABLE_ROOMS) {
        explain_wait(drain);
    }
    if (outcome.scope == HANDOVER_ALL_ROOMS && !must_try_again) {
        if (drain->is_disposable && outcome.has_failed) {
            close_rooms(drain->lobby);
        }
        drain->ended(drain->context);
    } else if (outcome.has_failed) {
        uv_timer_start(&drain->timer, on_check, RETRY_MS, CHECK_INTERVAL_MS);
    }
}

static void hand_over(Drain *drain)
{
    bool lets_them_play = lets_players_stay(drain);
    bool awaits_results =
        !is_past_deadline(drain) && drain->is_disposable && !store_has_delivered(drain->store);

    if (lets_them_play || !awaits_results) {
        drain->is_handing_over = true;
        handover_start_pass(drain->handover,
                            lets_them_play ? HANDOVER_MOVABLE_ROOMS : HANDOVER_ALL_ROOMS,
                            (HandoverReply){drain, on_pass_done});
    }
}

static void on_check(uv_timer_t *timer)
{
    Drain *drain = timer->data;

    if (drain->handover == NULL) {
        play_out(drain);
    } else if (!drain->is_handing_over) {
        hand_over(drain);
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
