#include "client/screens/crew_sidebar.h"

#include <inttypes.h>

enum { US_PER_SECOND = 1000000 };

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
    if (status->state != SEAT_FLYING) {
        return label_of("out of lives");
    }
    return run->unlimited_lives ? label_of("flying") : lives;
}

void sidebar_add_crew(Sidebar *sidebar, const View *view, bool with_pings)
{
    uint32_t mode = run_mode(&view->scene->run);
    const char *name = mode < MODE_COUNT ? mode_name((Mode)mode) : "";

    sidebar_add(sidebar, LINE_HEADING, view->room[0] != '\0' ? view->room : "Crew",
                label_of("%s%s", view->is_daily ? "daily " : "", name).text);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const ShipView *ship = &view->ships[seat];
        const SeatStatus *status = view_seat_status(view, seat);
        if (ship->name[0] == '\0' && status->state == SEAT_EMPTY) {
            continue;
        }
        bool has_ping = with_pings && ship->presence != PRESENCE_AWAY;
        sidebar_add(sidebar, seat == view->seat ? LINE_STRONG : LINE_PLAIN, ship->name,
                    label_of_count(status->score, GRID_WIDTH / 2).text)
            ->icon = ICON_FIRST_MARK + seat;
        sidebar_add(sidebar, LINE_DETAIL, seat_status_label(view, seat).text,
                    has_ping ? label_of("%d ms", ship->ping_ms).text : "")
            ->icon = ' ';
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
