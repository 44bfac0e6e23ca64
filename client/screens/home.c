/* home.c: the first screen. */
#include "client/menu/title_draw.h"
#include "client/screens/screens.h"

typedef struct Home {
    Screen screen;
    TitleButton chosen;
    Hover hover;
    EasedValue highlight;
} Home;

static void open_leaderboards(Shell *shell)
{
    choose_server(shell, "Leaderboard", open_boards);
}

static void quit(Shell *shell)
{
    screen_unwind(shell->screens[0]);
}

static const struct {
    const char *caption, *help;
    void (*open)(Shell *shell);
} entries[TITLE_COUNT] = {
    [TITLE_PLAY] = {"Play here",
                    "Starts a game on this computer, alone or for friends on your network.",
                    open_play_here},
    [TITLE_JOIN] = {"Join a game", "Finds friends on your network, or a server by its address.",
                    open_join},
    [TITLE_SCORES] = {"Leaderboard", "The best runs, on this computer or on a server.",
                      open_leaderboards},
    [TITLE_REPLAYS] = {"Replays", "Watch a run again.", open_replay_list},
    [TITLE_SETTINGS] = {"Settings", "Your name, the controls, sound and picture.", open_settings},
    [TITLE_QUIT] = {"Quit", "Closes the game, and the server that it started.", quit},
};

static bool point_at(Home *home, Point point)
{
    for (TitleButton button = 0; button < TITLE_COUNT; button++) {
        if (boxes_overlap(title_button_box(button), (Box){point.x, point.y, 1, 1})) {
            home->chosen = button;
            return true;
        }
    }
    return false;
}

static void apply(Screen *screen, Gesture gesture)
{
    Home *home = (Home *)screen;
    TitleButton before = home->chosen;
    bool on_emblem = hover_follows(&home->hover, gesture) && point_at(home, gesture.point);
    Point step = step_of(gesture);
    int moved = gesture.kind == GESTURE_TURN ? (int)gesture.steps : step.x + step.y;

    home->chosen = gesture.kind == GESTURE_BACK
                       ? TITLE_QUIT
                       : (TitleButton)clamp_int((int)home->chosen + moved, 0, TITLE_COUNT - 1);
    if (gesture.kind == GESTURE_ACT || (gesture.kind == GESTURE_TAP && on_emblem)) {
        shell_play(screen->shell, FEEDBACK_MENU_CHOOSE);
        screen->shell->ends_on_failure = false;
        entries[home->chosen].open(screen->shell);
    } else if (home->chosen != before) {
        shell_play(screen->shell, FEEDBACK_MENU_MOVE);
    }
}

/* The games that have a best take turns. */
static void draw_best(const Shell *shell, Tick now, Frame *frame, Sidebar *sidebar)
{
    enum { TURN_TICKS = 4 * TICKS_PER_SECOND };
    uint64_t scores[GAME_COUNT];
    int games[GAME_COUNT];
    Tick count = 0;

    for (int game = 0; game < GAME_COUNT; game++) {
        games[count] = game;
        scores[count] = bests_of(&shell->profile.bests, game, shell_today()).values[STAT_SCORE];
        count += scores[count] != 0;
    }
    if (count != 0) {
        Tick turn = now / TURN_TICKS % count;
        title_draw_best(frame, game_name(games[turn]), scores[turn]);
        sidebar_add_best(sidebar, shell, games[turn]);
    }
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    static const char *const labels[DEVICE_COUNT][3] = {
        [DEVICE_DESKTOP] = {"Scroll, arrows", "Click, Enter", "Right click, Esc"},
        [DEVICE_PAD] = {"Stick, D-pad", "A", "B"},
        [DEVICE_TOUCH] = {"Drag", "Tap", "Tap the title"},
    };
    static const char *const aims[] = {"Move", "Choose", "Back"};
    Home *home = (Home *)screen;
    Tick now = screen_age(screen);

    title_draw(frame, home->chosen,
               ease_towards(&home->highlight, title_button_box(home->chosen).x, now),
               entries[home->chosen].caption, now);
    sidebar_add(sidebar, LINE_HEADING, "In menus", "");
    for (size_t i = 0; i < COUNT_OF(aims); i++) {
        sidebar_add(sidebar, LINE_DETAIL, aims[i], labels[screen->shell->device][i]);
    }
    sidebar_explain(sidebar, entries[home->chosen].caption, entries[home->chosen].help);
    draw_best(screen->shell, now, frame, sidebar);
}

void open_home(Shell *shell)
{
    static const ScreenKind kind = {INPUT_MENU, apply, NULL, draw, NULL};
    screen_open(shell, &kind, sizeof(Home));
}
