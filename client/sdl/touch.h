/* touch.h: fingers: dragging is the crown, a swipe to the right fires, and there are buttons. */
#pragma once

#include "client/controls/gesture.h"

#include <SDL.h>

typedef enum TouchButton {
    TOUCH_MENU,
    TOUCH_UP,
    TOUCH_SHIFT,
    TOUCH_LEFT,
    TOUCH_DOWN,
    TOUCH_RIGHT,
    TOUCH_FIRE,
    TOUCH_BUTTON_COUNT,
    TOUCH_FIELD = TOUCH_BUTTON_COUNT, /* none of them */
} TouchButton;

enum { FINGER_MAX = 10, TOUCH_BUTTONS_TOP = 24 };

/* In the game's pixels, from the grid's corner. */
Box touch_button_box(TouchButton button);
const char *touch_button_art(TouchButton button);

typedef struct Finger {
    bool down;
    SDL_FingerID id;
    TouchButton on; /* where it came down */
    SDL_FPoint start, at;
    bool dragged;
    float swiped;
} Finger;

/* Starts as {0}. */
typedef struct Touch {
    Finger fingers[FINGER_MAX];
} Touch;

/* A bit for each TouchButton. */
unsigned touch_held_buttons(const Touch *touch);
/*
 * `at` is the event's place on the grid. True with the gesture of a finger on the field; buttons
 * show only in touch_held_buttons().
 */
bool touch_translate(Touch *touch, const SDL_TouchFingerEvent *event, SDL_FPoint at, InputMode mode,
                     Gesture *gesture);
