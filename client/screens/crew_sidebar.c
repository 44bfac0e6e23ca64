#include "client/screens/crew_sidebar.h"

#include <inttypes.h>

#include "client/core/beacon_view.h"

enum { US_PER_SECOND = 1000000, DETAILED_CREW_MAX = 4 };

void network_rates_update(NetworkRates *rates, ClientStats stats, Microseconds now)
{
    uint64_t elapsed = (uint64_t)(now - rates->since);

    if (rates->since == 0) {
        *rates = (NetworkRates){.since = now, .then = stats};
    } else if (elapsed >= US_PER_SECOND) {
        *rates = (NetworkRates){
            now,
            stats,
            ((stats.snapshots - rates->then.snapshots) * US_PER_SECOND + elapsed / 2) / elapsed,
            (stats.snapshot_bytes - rates->then.snapshot_bytes) * US_PER_SECOND / elapsed,
        };
    }
}

static Label seat_status_label(const View *view, int seat)
{
    static const char *const absences[PRESENCE_COUNT] = {
        [PRESENCE_IDLE] = "idle", [PRESENCE_BENCHED] = "benched", [PRESENCE_AWAY] = "away"};
    const SeatStatus *status = view_seat_status(view, seat);
    const RunStatus *run = &view->scene->run;
    Presence presence = view->ships[seat].presence;
    Label lives = label_of("%" PRIu32 " %s", status->lives, status->lives == 1 ? "life" : "lives");

    if (presence > PRESENCE_HERE && presence < PRESENCE_COUNT) {
        return run->unlimited_lives || status->lives == 0
                   ? label_of("%s", absences[presence])
                   : label_of("%s, %.20s", absences[presence], lives.text);
    }
    if (view->ships[seat].wants_again) {
        return label_of("wants another run");
    }
    if (run->phase == PHASE_WAITING || run->phase == PHASE_SHOP) {
        return label_of(status->ready ? "ready" : "not ready");
    }
    if (run->phase != PHASE_DEFEAT && run->phase != PHASE_VICTORY &&
        view_beacon(view, seat) != NULL) {
        int seconds = beacon_seconds_left(view, view_beacon(view, seat));
        return seconds > 0 ? label_of("out %d s", seconds) : label_of("rescue!");
    }
    if (status->state != SEAT_FLYING) {
        return label_of("out");
    }
    return run->unlimited_lives ? label_of("flying") : lives;
}

static bool is_taken(const View *view, int seat)
{
    return view->ships[seat].name[0] != '\0' || view->scene->seats[seat].state != SEAT_EMPTY;
}

static void add_player(Sidebar *sidebar, const View *view, int seat, const char *value)
{
    sidebar_add(sidebar, seat == view->seat ? LINE_STRONG : LINE_PLAIN, view->ships[seat].name,
                value)
        ->icon = ICON_FIRST_MARK + seat;
}

void sidebar_add_crew(Sidebar *sidebar, const View *view, bool with_pings)
{
    const RunStatus *run = &view->scene->run;
    const char *mode = run_mode(run) < MODE_COUNT ? mode_name((Mode)run_mode(run)) : "";
    int crew = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        crew += is_taken(view, seat);
    }
    sidebar_add(sidebar, LINE_HEADING, view->room[0] != '\0' ? view->room : "Crew",
                label_of("%s%s", view->is_daily ? "daily " : "", mode).text);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (!is_taken(view, seat)) {
            continue;
        }
        const ShipView *ship = &view->ships[seat];
        Label score = label_of_count(view_seat_status(view, seat)->score, GRID_WIDTH / 3);
        Label status = seat_status_label(view, seat);
        bool has_ping = with_pings && ship->presence != PRESENCE_AWAY;

        /* A large crew has a line each, so that every name fits. */
        if (crew > DETAILED_CREW_MAX) {
            bool is_flying = view_seat_status(view, seat)->state == SEAT_FLYING &&
                             ship->presence == PRESENCE_HERE && run->phase != PHASE_WAITING &&
                             run->phase != PHASE_SHOP;
            bool is_over = run->phase == PHASE_DEFEAT || run->phase == PHASE_VICTORY;
            add_player(sidebar, view, seat,
                       is_flying || (is_over && !ship->wants_again) ? score.text : status.text);
            continue;
        }
        add_player(sidebar, view, seat, score.text);
        sidebar_add(sidebar, LINE_DETAIL, status.text,
                    has_ping ? label_of("%d ms", ship->ping_ms).text : "")
            ->icon = ' ';
    }
    if (run->multiplier != 0) {
        sidebar_add(sidebar, LINE_DETAIL, "Chain",
                    label_of("%" PRIu32 " (best %" PRIu32 ")", run->chain, run->best_chain).text);
    }
}

void sidebar_add_network(Sidebar *sidebar, const NetworkRates *rates, ClientStats stats,
                         int round_trip_ms)
{
    sidebar_add(sidebar, LINE_HEADING, "Network", label_of("%d ms", round_trip_ms).text);
    sidebar_add(sidebar, LINE_DETAIL,
                label_of("%" PRIu64 " snapshots/s", rates->snapshots_per_second).text,
                label_of("%" PRIu64 " B/s", rates->bytes_per_second).text);
    sidebar_add(sidebar, LINE_DETAIL, label_of("%d ticks ahead", stats.ticks_ahead).text,
                label_of("delay %d", stats.input_delay_ticks).text);
    sidebar_add(sidebar, LINE_DETAIL, label_of("%" PRIu64 " unseen hits", stats.unseen_hits).text,
                label_of("%" PRIu64 " desyncs", stats.desyncs).text);
}

typedef struct ControlLabels {
    Label fly, special, shift, aim, menu, signal;
} ControlLabels;

static ControlLabels desktop_labels(const Shell *shell)
{
    Label keys[ACTION_COUNT];

    for (int action = 0; action < ACTION_COUNT; action++) {
        keys[action] = shell->key_label(shell->settings.keys[action]);
    }
    Label four = label_of("%s%s%s%s", keys[ACTION_UP].text, keys[ACTION_LEFT].text,
                          keys[ACTION_DOWN].text, keys[ACTION_RIGHT].text);
    bool are_letters = label_of_name(four.text).text[4] == '\0';

    return (ControlLabels){
        are_letters ? label_of("Scroll, arrows, %s", four.text) : label_of("Scroll, arrows"),
        label_of("Click, %s", keys[ACTION_SPECIAL].text),
        label_of("Right click, %s", keys[ACTION_SHIFT].text),
        label_of("Pointer"),
        label_of("Hold click, Esc, %s", keys[ACTION_PAUSE].text),
        label_of("Hold and scroll, 1 to 4"),
    };
}

void sidebar_add_controls(Sidebar *sidebar, const Shell *shell, const View *view)
{
    static const ControlLabels pad = {{"Left stick"},  {"A"},     {"B"},
                                      {"Right stick"}, {"Start"}, {"X, Y, Back"}};
    ControlLabels labels = shell->device == DEVICE_PAD ? pad : desktop_labels(shell);

    /* Touch buttons carry their own labels. */
    if (shell->device == DEVICE_TOUCH) {
        return;
    }
    sidebar_add(sidebar, LINE_HEADING, view->spectating ? "Watching" : "Controls", "");
    if (!view->spectating) {
        sidebar_add(sidebar, LINE_DETAIL, "Fly", labels.fly.text);
        sidebar_add(sidebar, LINE_DETAIL,
                    view->scene->run.phase == PHASE_PLAYING ? "Special" : "Fire",
                    labels.special.text);
    }
    if (!view->spectating && view->assets->map_count > 0) {
        sidebar_add(sidebar, LINE_DETAIL, "Shift", labels.shift.text);
    }
    if (!view->spectating && view->assets->free_aim) {
        sidebar_add(sidebar, LINE_DETAIL, "Aim", labels.aim.text);
    }
    if (view->can_signal && view_has_teammates(view)) {
        sidebar_add(sidebar, LINE_DETAIL, "Signal", labels.signal.text);
    }
    sidebar_add(sidebar, LINE_DETAIL, "Menu", labels.menu.text);
}
