/* replay.c: plays a replay, with a bar for pause, speed and seeking. */
#include "client/screens/replay_player.h"
#include "client/screens/screens.h"

typedef enum ReplayControl {
    CONTROL_PLAY,
    CONTROL_SPEED,
    CONTROL_POSITION,
    CONTROL_LEAVE,
    CONTROL_COUNT
} ReplayControl;

enum {
    BAR_TOP = GRID_HEIGHT - GLYPH_HEIGHT - 2,
    BAR_SHOWN_TICKS = 3 * TICKS_PER_SECOND,
    NOTCH_TICKS = 5 * TICKS_PER_SECOND,
};

static const Box control_boxes[CONTROL_COUNT] = {
    [CONTROL_PLAY] = {0, BAR_TOP, 9, 7},
    [CONTROL_SPEED] = {9, BAR_TOP, 15, 7},
    [CONTROL_POSITION] = {24, BAR_TOP, 51, 7},
    [CONTROL_LEAVE] = {75, BAR_TOP, 9, 7},
};

static const Box track = {27, BAR_TOP + 3, 45, 1};

typedef struct ReplayScreen {
    Screen screen;
    ReplayPlayer player;
    bool seeking; /* the crown moves the position, and not the highlight */
    ReplayControl control;
    Hover hover;
    Tick touched;
} ReplayScreen;

static void press(ReplayScreen *replay)
{
    shell_play(replay->screen.shell, FEEDBACK_MENU_CHOOSE);
    switch (replay->control) {
    case CONTROL_PLAY:
        replay_player_toggle(&replay->player);
        break;
    case CONTROL_SPEED:
        replay->player.speed = (replay->player.speed + 1) % SPEED_COUNT;
        break;
    case CONTROL_POSITION:
        replay->seeking = !replay->seeking;
        break;
    default:
        replay->screen.closed = true;
    }
}

static bool point_at(ReplayScreen *replay, Point point)
{
    for (ReplayControl control = 0; control < CONTROL_COUNT; control++) {
        if (boxes_overlap(control_boxes[control], (Box){point.x, point.y, 1, 1})) {
            replay->control = control;
            return true;
        }
    }
    return false;
}

static void apply(Screen *screen, Gesture gesture)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    bool points = hover_follows(&replay->hover, gesture);
    bool on_control = points && !replay->seeking && point_at(replay, gesture.point);
    bool taps = gesture.kind == GESTURE_TAP && on_control;
    Point step = step_of(gesture);
    int turned = gesture.kind == GESTURE_TURN ? (int)gesture.steps : 0;

    replay->touched = screen_age(screen);
    replay->player.speed = clamp_int(replay->player.speed - step.y, 0, SPEED_COUNT - 1);
    if ((points && replay->seeking) || (taps && replay->control == CONTROL_POSITION)) {
        replay_player_seek(&replay->player, replay_player_end(&replay->player) *
                                                (gesture.point.x - track.x) / track.width);
    } else if (gesture.kind == GESTURE_ACT || taps) {
        press(replay);
    } else if (gesture.kind == GESTURE_BACK) {
        screen->closed = !replay->seeking;
        replay->seeking = false;
    } else if (step.x != 0 || (turned != 0 && replay->seeking)) {
        replay_player_seek(&replay->player, replay->player.position + (int64_t)(step.x + turned) *
                                                                          NOTCH_TICKS * QUARTERS);
    } else {
        replay->control =
            (ReplayControl)clamp_int((int)replay->control + turned, 0, CONTROL_COUNT - 1);
    }
}

static void update(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;

    replay_player_update(&replay->player, screen, replay->seeking);
    screen->keeps_display_on = !replay->player.paused && !replay->seeking;
}

static void draw_bar(const ReplayScreen *replay, Frame *frame)
{
    const char *speed = replay_speed_name(replay->player.speed);
    Box played = track;

    played.width =
        (int)(track.width * replay->player.position / (replay_player_end(&replay->player) + 1)) + 1;
    frame_fill(frame, (Box){0, BAR_TOP - 1, GRID_WIDTH, GRID_HEIGHT}, TONE_GHOST);
    text_draw(frame, (Point){3, BAR_TOP + 1},
              label_of("%c", replay->player.paused ? ICON_PLAY : ICON_PAUSE).text, TONE_INK);
    text_draw(
        frame,
        (Point){box_centre(control_boxes[CONTROL_SPEED]).x - text_width(speed) / 2, BAR_TOP + 1},
        speed, TONE_INK);
    text_draw(frame, (Point){control_boxes[CONTROL_LEAVE].x + 2, BAR_TOP + 1},
              label_of("%c", ICON_CROSS).text, TONE_INK);
    frame_fill(frame, track, TONE_FAINT);
    frame_fill(frame, played, TONE_INK);
    frame_draw_art(frame, (Point){played.x + played.width - 2, BAR_TOP + 1},
                   replay->seeking ? "### ### ### ### ###" : "... .#. ### .#.", TONE_INK);
    frame_highlight(frame, control_boxes[replay->control]);
}

static void draw(Screen *screen, Frame *frame, Sidebar *sidebar)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    bool in_use = screen_age(screen) - replay->touched < BAR_SHOWN_TICKS;

    replay_player_draw(&replay->player, &screen->shell->settings, in_use, sidebar);
    sidebar_add(sidebar, LINE_HEADING, "Controls", "");
    sidebar_add(sidebar, LINE_DETAIL, "The bar", "Scroll, click");
    sidebar_add(sidebar, LINE_DETAIL, "Seek", "Left, right");
    sidebar_add(sidebar, LINE_DETAIL, "Speed", "Up, down");
    *frame = replay->player.frame;
    if (in_use || replay->player.paused || replay->seeking) {
        draw_bar(replay, frame);
    }
}

static void release(Screen *screen)
{
    replay_player_close(&((ReplayScreen *)screen)->player);
    feedback_play_music(&screen->shell->feedback, (Music){SONG_TITLE, BEAT_NONE});
}

void open_replay(Shell *shell, const char *name, Bytes contents)
{
    static const ScreenKind kind = {INPUT_MENU, apply, update, draw, release};
    ReplayScreen *replay = screen_open(shell, &kind, sizeof *replay);

    replay->screen.closed = !replay_player_open(&replay->player, shell, name, contents);
}
