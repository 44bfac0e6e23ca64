/* replay.c: plays a replay, with a bar for pause, speed and seeking. */
#include "client/core/playback.h"
#include "client/render/renderer.h"
#include "client/screens/crew_sidebar.h"
#include "client/screens/screens.h"

#include <stdlib.h>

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
    TICKS_PER_UPDATE =
        20 * TICKS_PER_SECOND, /* a long seek is spread out, to keep the window responsive */
    QUARTERS = 4,
    NORMAL_SPEED = 2,
};

static const struct {
    int quarters;
    const char *name;
} speeds[] = {{1, "1/4"}, {2, "1/2"}, {4, "1x"}, {8, "2x"}, {16, "4x"}, {32, "8x"}};

static const Box control_boxes[CONTROL_COUNT] = {
    [CONTROL_PLAY] = {0, BAR_TOP, 9, 7},
    [CONTROL_SPEED] = {9, BAR_TOP, 15, 7},
    [CONTROL_POSITION] = {24, BAR_TOP, 51, 7},
    [CONTROL_LEAVE] = {75, BAR_TOP, 9, 7},
};

static const Box track = {27, BAR_TOP + 3, 45, 1};

typedef struct ReplayScreen {
    Screen screen;
    Bytes contents;
    ReplayFile file;
    Playback *playback;
    int64_t position; /* in quarters of a tick */
    uint32_t shown;
    int speed;
    bool paused;
    bool seeking; /* the crown moves the position, and not the highlight */
    ReplayControl control;
    Hover hover;
    Tick updated, touched;
    Renderer renderer;
    FeedbackTracker tracker;
    Frame frame;
} ReplayScreen;

static int64_t end_of(const ReplayScreen *replay)
{
    return (int64_t)replay->file.ticks * QUARTERS;
}

static void go_to(ReplayScreen *replay, int64_t position)
{
    replay->position = position < 0 ? 0 : position > end_of(replay) ? end_of(replay) : position;
}

static void jump_to(ReplayScreen *replay, int64_t position)
{
    go_to(replay, position);
    replay->tracker = (FeedbackTracker){0};
}

static void press(ReplayScreen *replay)
{
    shell_play(replay->screen.shell, FEEDBACK_MENU_CHOOSE);
    switch (replay->control) {
    case CONTROL_PLAY:
        replay->paused = !replay->paused;
        jump_to(replay, replay->position == end_of(replay) ? 0 : replay->position);
        break;
    case CONTROL_SPEED:
        replay->speed = (replay->speed + 1) % (int)COUNT_OF(speeds);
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
    replay->speed = clamp_int(replay->speed - step.y, 0, (int)COUNT_OF(speeds) - 1);
    if ((points && replay->seeking) || (taps && replay->control == CONTROL_POSITION)) {
        jump_to(replay, end_of(replay) * (gesture.point.x - track.x) / track.width);
    } else if (gesture.kind == GESTURE_ACT || taps) {
        press(replay);
    } else if (gesture.kind == GESTURE_BACK) {
        screen->closed = !replay->seeking;
        replay->seeking = false;
    } else if (step.x != 0 || (turned != 0 && replay->seeking)) {
        jump_to(replay, replay->position + (int64_t)(step.x + turned) * NOTCH_TICKS * QUARTERS);
    } else {
        replay->control =
            (ReplayControl)clamp_int((int)replay->control + turned, 0, CONTROL_COUNT - 1);
    }
}

static void update(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    Tick now = screen_age(screen);

    if (!replay->paused && !replay->seeking && screen_is_on_top(screen)) {
        go_to(replay,
              replay->position + (int64_t)(now - replay->updated) * speeds[replay->speed].quarters);
        replay->paused = replay->position == end_of(replay);
    }
    replay->updated = now;

    uint32_t wanted = (uint32_t)(replay->position / QUARTERS);
    uint32_t from = wanted < replay->shown ? 0 : replay->shown;
    replay->shown = wanted - from > TICKS_PER_UPDATE ? from + TICKS_PER_UPDATE : wanted;
    if (!playback_seek(replay->playback, replay->shown)) {
        screen_unwind(screen);
        open_failure(screen->shell, "Replay", "The replay is damaged from here on.");
    } else if (replay->shown == wanted && playback_view(replay->playback) != NULL) {
        feedback_follow(&screen->shell->feedback, &replay->tracker,
                        playback_view(replay->playback));
    }
}

static void draw_bar(const ReplayScreen *replay, Frame *frame)
{
    const char *speed = speeds[replay->speed].name;
    Box played = track;

    played.width = (int)(track.width * replay->position / (end_of(replay) + 1)) + 1;
    frame_fill(frame, (Box){0, BAR_TOP - 1, GRID_WIDTH, GRID_HEIGHT}, TONE_GHOST);
    text_draw(frame, (Point){3, BAR_TOP + 1},
              label_of("%c", replay->paused ? ICON_PLAY : ICON_PAUSE).text, TONE_INK);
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
    const View *view = playback_view(replay->playback);
    bool in_use = screen_age(screen) - replay->touched < BAR_SHOWN_TICKS;
    /* The flash limit counts the run's ticks, so fast play and seeking would exceed it. */
    bool may_be_fast = replay->speed > NORMAL_SPEED || in_use;

    sidebar_add(sidebar, LINE_HEADING, "Replay",
                label_of("%.12s / %.12s",
                         label_of_duration((uint64_t)replay->position / QUARTERS).text,
                         label_of_duration(replay->file.ticks).text)
                    .text);
    if (view != NULL && replay->shown == replay->position / QUARTERS) {
        render_view(
            &replay->renderer, view,
            (Overlay){.reduced_flashing = may_be_fast || screen->shell->settings.reduced_flashing},
            &replay->frame);
    }
    if (view != NULL) {
        sidebar_add_crew(sidebar, view, false);
    }
    sidebar_add(sidebar, LINE_HEADING, "Controls", "");
    sidebar_add(sidebar, LINE_DETAIL, "The bar", "Scroll, click");
    sidebar_add(sidebar, LINE_DETAIL, "Seek", "Left, right");
    sidebar_add(sidebar, LINE_DETAIL, "Speed", "Up, down");
    *frame = replay->frame;
    if (in_use || replay->paused || replay->seeking) {
        draw_bar(replay, frame);
    }
}

static void release(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;

    playback_destroy(replay->playback);
    free((void *)replay->contents.data);
}

void open_replay(Shell *shell, const char *name, Bytes contents)
{
    static const ScreenKind kind = {INPUT_MENU, apply, update, draw, release};
    char sentence[SENTENCE_BYTES];
    ReplayFile file;
    const char *problem = replay_file_read(contents, &file);

    if (problem != NULL) {
        (void)snprintf(sentence, sizeof sentence, "%.200s: %s", name, problem);
        open_failure(shell, "Replay", sentence);
        free((void *)contents.data);
        return;
    }
    ReplayScreen *replay = screen_open(shell, &kind, sizeof *replay);
    replay->contents = contents;
    replay->file = file;
    replay->playback = playback_create(&replay->file);
    replay->speed = NORMAL_SPEED;
}
