/* play.c: a game on a server. */
#include "client/controls/controls.h"
#include "client/net/lan.h"
#include "client/render/renderer.h"
#include "client/screens/crew_sidebar.h"
#include "client/screens/rank_lookup.h"
#include "client/screens/room_actions.h"
#include "client/screens/screens.h"
#include "client/screens/wingmen.h"

#include <inttypes.h>
#include <string.h>

enum {
    HINT_TICKS = 7 * TICKS_PER_SECOND / 2,
    ANNOUNCEMENT_TICKS = 12 * TICKS_PER_SECOND,
    /* A redial that is over within these is not worth an alarm. */
    QUIET_REDIAL_TICKS = TICKS_PER_SECOND / 2,
    QUIET_MOVE_TICKS = 2 * TICKS_PER_SECOND,
    MOVE_NOTE_TICKS = 6 * TICKS_PER_SECOND,
};

typedef struct PlayScreen {
    Screen screen;
    Session *session;
    Controls controls;
    Renderer renderer;
    FeedbackTracker tracker;
    NetworkRates rates;
    Frame frame;     /* the last one drawn, shown while there is no view */
    Sidebar sidebar; /* likewise */
    Tick hinted_ticks, updated;
    Tick connected_at, move_note_until;
    uint32_t announcement_total;
    Tick announcement_until;
    char lan_host[IP_TEXT_SIZE];
    RankLookup rank_lookup;
    Wingmen wingmen;
    BestsRules bests_rules;
    BestsTracker bests;
    bool is_leaving; /* by choice: closing the window keeps the seat, for a restart */
} PlayScreen;

static const View *view_of(const Shell *shell)
{
    return shell->client != NULL ? client_view(shell->client) : NULL;
}

static void apply(Screen *screen, Gesture gesture)
{
    PlayScreen *play = (PlayScreen *)screen;
    const Settings *settings = &screen->shell->settings;

    play->controls.settings =
        (CrownSettings){(float)settings->sensitivity_percent / 100, settings->invert};
    if (gesture.kind != GESTURE_PAUSE) {
        controls_apply(&play->controls, gesture);
        return;
    }
    open_pause_menu(screen);
    controls_apply(&play->controls, (Gesture){.kind = GESTURE_RELEASE_ALL});
    shell_play(screen->shell, FEEDBACK_MENU_CHOOSE);
}

static void follow_view(PlayScreen *play, const View *view)
{
    Shell *shell = play->screen.shell;
    Tick now = screen_age(&play->screen);

    feedback_follow(&shell->feedback, &play->tracker, view);
    network_rates_update(&play->rates, client_stats(shell->client), shell->now);
    rank_lookup_follow(&play->rank_lookup, shell, view);
    play->bests_rules.daily_day = view->is_daily ? shell_today() : 0;
    bests_follow(&play->bests, &shell->profile.bests, view, play->bests_rules);
    play->screen.keeps_display_on = !view->paused && view->scene->run.phase != PHASE_WAITING;
    if (view->announcement_total != play->announcement_total) {
        play->announcement_total = view->announcement_total;
        play->announcement_until = view->announcement_total != 0 ? now + ANNOUNCEMENT_TICKS : 0;
    }
    if (view->scene->run.phase == PHASE_PLAYING && !view->paused && !view->spectating) {
        play->hinted_ticks += now - play->updated;
        shell->settings.has_played |= play->hinted_ticks >= 3 * HINT_TICKS;
    }
    play->updated = now;
}

static void update(Screen *screen)
{
    PlayScreen *play = (PlayScreen *)screen;
    Shell *shell = screen->shell;
    /* There is no use in dialling this computer's server again once it has died. */
    const char *problem =
        shell->destination.is_here ? destination_reach(&shell->destination).problem : NULL;

    play->controls.asking_pause = !screen_is_on_top(screen);
    session_update(play->session, controls_pilot(&play->controls), shell->now);
    session_signal(play->session, controls_take_signal(&play->controls));
    shell->client = session_client(play->session);
    if (session_state(play->session) == SESSION_PLAYING) {
        play->connected_at = screen_age(screen);
    } else if (session_is_moving(play->session)) {
        play->move_note_until = screen_age(screen) + MOVE_NOTE_TICKS;
    }
    wingmen_update(&play->wingmen, shell, view_of(shell), play->controls.asking_pause);
    if (problem != NULL || session_state(play->session) == SESSION_ENDED) {
        screen_unwind(screen);
        open_failure(shell, "Disconnected",
                     problem != NULL ? problem : session_sentence(play->session));
    } else if (view_of(shell) != NULL) {
        follow_view(play, view_of(shell));
    } else {
        play->tracker = (FeedbackTracker){0};
    }
}

static const char *hint_of(const PlayScreen *play, const View *view)
{
    static const char *const hints[DEVICE_COUNT][3] = {
        [DEVICE_DESKTOP] = {"Scroll to fly", "Your gun fires itself", "Click: special weapon"},
        [DEVICE_PAD] = {"Left stick to fly", "Your gun fires itself", "A: special weapon"},
        [DEVICE_TOUCH] = {"Drag up and down", "Your gun fires itself", "Swipe right: special"},
    };
    const Shell *shell = play->screen.shell;
    Tick step = play->hinted_ticks / HINT_TICKS;

    if (view->spectating) {
        return screen_age(&play->screen) < HINT_TICKS ? "Watching" : NULL;
    }
    bool is_due = !shell->settings.has_played && view->scene->run.phase == PHASE_PLAYING;
    return is_due && step < COUNT_OF(hints[0]) ? hints[shell->device][step] : NULL;
}

static void describe(const PlayScreen *play, const View *view, Sidebar *sidebar)
{
    const Shell *shell = play->screen.shell;

    if (session_protocol(play->session) == PROTOCOL_PLAIN) {
        sidebar_explain(sidebar, "Not encrypted",
                        "The server is an old one. Others on the network can read this game.");
    }
    if (screen_age(&play->screen) < play->announcement_until) {
        sidebar_add(sidebar, LINE_HEADING, "The host says", "");
        sidebar_add(sidebar, LINE_LOUD, view->announcement, "");
    }
    if (play->controls.asking_pause && play_goes_on(&play->screen) && !view->spectating) {
        sidebar_explain(sidebar, "Not paused", "The run goes on until all of its players ask.");
    }
    if (play->rank_lookup.rank != 0) {
        sidebar_add(sidebar, LINE_HEADING, "Leaderboard", "");
        sidebar_add(sidebar, LINE_LOUD,
                    label_of("This run is number %" PRIu64 "!", play->rank_lookup.rank).text, "");
    }
    if (bests_result(&play->bests) != NULL) {
        sidebar_add_best(sidebar, shell, play->bests.game);
    }
    if (shell->settings.network_readout) {
        sidebar_add_network(sidebar, &play->rates, client_stats(shell->client),
                            session_round_trip_ms(play->session));
    }
    sidebar_add_crew(sidebar, view, true);
    sidebar_add_room_news(sidebar, view);
    if (play->lan_host[0] != '\0') {
        sidebar_add(sidebar, LINE_HEADING, "Open to LAN", play->lan_host);
        sidebar_add(sidebar, LINE_DETAIL, "Link for browsers", "Menu, Invite");
    }
    sidebar_add_controls(sidebar, shell, view);
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    PlayScreen *play = (PlayScreen *)screen;
    const View *view = view_of(screen->shell);
    bool reconnecting =
        screen_age(screen) - play->connected_at >
            (session_is_moving(play->session) ? QUIET_MOVE_TICKS : QUIET_REDIAL_TICKS) &&
        session_state(play->session) != SESSION_PLAYING;

    if (reconnecting) {
        sidebar_explain(
            sidebar, "Reconnecting",
            "The link to the server is down. You get your seat back if it returns soon.");
    } else if (screen_age(screen) < play->move_note_until) {
        sidebar_explain(sidebar, "New server", "The room has moved, and your run goes on.");
    }
    if (view != NULL) {
        Overlay overlay = {
            .shop_row = play->controls.shopping.row,
            .ordering = play->controls.shopping.order_ticks > 0,
            .hides_banners = !screen_is_on_top(screen),
            .lists_signals = signal_picker_shows_list(&play->controls.picker),
            .signal_choice = signal_picker_shown_choice(&play->controls.picker),
            .reconnecting = reconnecting,
            .reduced_flashing = screen->shell->settings.reduced_flashing,
            .hint = hint_of(play, view),
            .rank = play->rank_lookup.rank,
            .bests = bests_result(&play->bests),
        };
        render_view(&play->renderer, view, overlay, &play->frame);
        play->sidebar.count = 0;
        describe(play, view, &play->sidebar);
    }
    sidebar_append(sidebar, &play->sidebar);
    *frame = play->frame;
}

static void release(Screen *screen)
{
    PlayScreen *play = (PlayScreen *)screen;

    rank_lookup_forget(&play->rank_lookup);
    feedback_play_music(&screen->shell->feedback, (Music){SONG_TITLE, BEAT_NONE});
    bests_end_run(&play->bests, &screen->shell->profile.bests);
    wingmen_leave(&play->wingmen);
    if (play->is_leaving) {
        session_close(play->session);
    } else {
        session_close_keeping_seat(play->session);
    }
    screen->shell->client = NULL;
}

void open_play(Shell *shell, Session *session, const JoinChoice *join_choice)
{
    static const ScreenKind kind = {INPUT_FLYING, apply, update, draw, release};
    PlayScreen *play = screen_open(shell, &kind, sizeof *play);

    play->session = session;
    play->wingmen.count = join_choice->wingmen;
    play->bests_rules = (BestsRules){
        .has_wingmen = join_choice->wingmen > 0,
        .is_whole_campaign = join_choice->level[0] == '\0' &&
                             strcmp(join_choice->mode, mode_name(MODE_CAMPAIGN)) == 0,
        .tracks_campaign = shell->destination.is_here,
    };
    shell->client = session_client(session);
    if (shell->destination.is_here && shell->destination.child_def.open_to_lan) {
        lan_own_host(play->lan_host);
    }
}

bool play_goes_on(const Screen *play)
{
    const View *view = view_of(play->shell);
    int others = -((const PlayScreen *)play)->wingmen.count;

    if (view == NULL || view->paused) {
        return false;
    }
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        others += seat != view->seat && view->scene->seats[seat].state != SEAT_EMPTY;
    }
    return view->spectating || others > 0;
}

void play_leave(Screen *play)
{
    ((PlayScreen *)play)->is_leaving = true;
    screen_unwind(play);
}

void play_command(Screen *play, RoomCommand command)
{
    session_command(((PlayScreen *)play)->session, command);
}
