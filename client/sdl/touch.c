#include "client/sdl/touch.h"

#include "client/controls/crown.h"
#include "client/menu/menu.h"
#include "client/sdl/side_panel.h"

#include <math.h>

enum { BUTTON_WIDTH = 10, BUTTON_HEIGHT = 8, TAP_PIXELS = 2, SWIPE_PIXELS = 10 };

static const struct {
    int column, row, columns;
    const char *art;
} buttons[TOUCH_BUTTON_COUNT] = {
    [TOUCH_MENU] = {0, 0, 1, "####### ....... ####### ....... #######"},
    [TOUCH_UP] = {1, 0, 1, "...#... ..###.. .#####. #######"},
    [TOUCH_SHIFT] = {2, 0, 1, "..###.. .###.#. ####..# ####..# ####..# .###.#. ..###.."},
    [TOUCH_LEFT] = {0, 1, 1, "...# ..## .### #### .### ..## ...#"},
    [TOUCH_DOWN] = {1, 1, 1, "####### .#####. ..###.. ...#..."},
    [TOUCH_RIGHT] = {2, 1, 1, "#... ##.. ###. #### ###. ##.. #..."},
    [TOUCH_FIRE] =
        {0, 2, 3,
         "###.###.##..### #....#..#.#.#.. ##...#..##..##. #....#..#.#.#.. #...###.#.#.###"},
};

Box touch_button_box(TouchButton button)
{
    int left = PANEL_LEFT + (PANEL_WIDTH - 3 * BUTTON_WIDTH) / 2;

    return (Box){left + buttons[button].column * BUTTON_WIDTH,
                 TOUCH_BUTTONS_TOP + buttons[button].row * BUTTON_HEIGHT,
                 buttons[button].columns * BUTTON_WIDTH, BUTTON_HEIGHT};
}

const char *touch_button_art(TouchButton button)
{
    return buttons[button].art;
}

unsigned touch_held_buttons(const Touch *touch)
{
    unsigned held = 0;
    for (const Finger *finger = touch->fingers; finger < touch->fingers + FINGER_MAX; finger++) {
        held |= finger->down && finger->on != TOUCH_FIELD ? 1U << finger->on : 0;
    }
    return held;
}

static Point pixel_of(SDL_FPoint at)
{
    return (Point){(int)floorf(at.x), (int)floorf(at.y)};
}

static void finger_down(Touch *touch, SDL_FingerID id, SDL_FPoint at)
{
    Box spot = {pixel_of(at).x, pixel_of(at).y, 1, 1};
    TouchButton on = 0;

    while (on < TOUCH_BUTTON_COUNT && !boxes_overlap(touch_button_box(on), spot)) {
        on++;
    }
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGER_MAX; finger++) {
        if (!finger->down) {
            *finger = (Finger){.down = true, .id = id, .on = on, .start = at, .at = at};
            return;
        }
    }
}

/* At the usual sensitivity, the ship or the highlight moves as far as the finger does. */
static bool drag(Finger *finger, SDL_FPoint to, InputMode mode, Gesture *gesture)
{
    SDL_FPoint moved = {to.x - finger->at.x, to.y - finger->at.y};
    float before = finger->swiped;
    bool flying = mode == INPUT_FLYING;

    finger->at = to;
    finger->dragged |= hypotf(to.x - finger->start.x, to.y - finger->start.y) > TAP_PIXELS;
    finger->swiped = fmaxf(before + moved.x - fabsf(moved.y), 0);
    if (before >= SWIPE_PIXELS) {
        /* One swipe fires once. The finger has to come back before the next. */
        finger->swiped = moved.x < -1 ? 0 : SWIPE_PIXELS;
    } else if (finger->swiped >= SWIPE_PIXELS) {
        *gesture = (Gesture){.kind = flying ? GESTURE_ACT : GESTURE_BACK};
        return true;
    }
    *gesture =
        (Gesture){.kind = GESTURE_TURN,
                  .steps = moved.y / (float)(flying ? CROWN_PIXELS_PER_STEP : MENU_ROW_HEIGHT)};
    return fabsf(moved.x) <= 2 * fabsf(moved.y);
}

bool touch_translate(Touch *touch, const SDL_TouchFingerEvent *event, SDL_FPoint at, InputMode mode,
                     Gesture *gesture)
{
    if (event->type == SDL_FINGERDOWN) {
        finger_down(touch, event->fingerId, at);
        return false;
    }
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGER_MAX; finger++) {
        if (!finger->down || finger->id != event->fingerId) {
            continue;
        }
        if (event->type == SDL_FINGERMOTION) {
            return finger->on == TOUCH_FIELD && drag(finger, at, mode, gesture);
        }
        finger->down = false;
        *gesture = (Gesture){.kind = GESTURE_TAP, .point = pixel_of(at)};
        return finger->on == TOUCH_FIELD && !finger->dragged;
    }
    return false;
}
