/* gesture.h: something that a player did, whichever device they did it with. */
#pragma once

#include "shared/grid.h"

#include <stdint.h>

typedef enum GestureKind {
    GESTURE_STEER, /* `directions` are now held */
    GESTURE_ACT,   /* the one button */
    GESTURE_SHIFT,
    GESTURE_PAUSE,
    GESTURE_TURN,    /* the crown, by `steps` downwards */
    GESTURE_SWIPE,   /* sideways, by `steps` */
    GESTURE_POINT,   /* the pointer is at the grid's pixel `point` */
    GESTURE_TILT,    /* the second stick leans towards `point`, or is let go at (0, 0) */
    GESTURE_ABANDON, /* the window lost focus, or a device went away */
} GestureKind;

typedef struct Gesture {
    GestureKind kind;
    uint8_t directions; /* BUTTON_UP and its like */
    float steps;        /* a notch of a wheel is 1; a trackpad gives fractions */
    Point point;
} Gesture;
