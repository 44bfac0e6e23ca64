/* gesture.h: something that a player did, whichever device they did it with. */
#pragma once

#include "proto/protocol.h"
#include "shared/grid.h"

#include <stdint.h>

/* What the screen in front wants from the devices. */
typedef enum InputMode {
    INPUT_FLYING,
    INPUT_MENU,
    INPUT_TYPING,  /* a menu in which keys make text */
    INPUT_BINDING, /* a menu in which any key is a GESTURE_KEY */
} InputMode;

typedef enum Device { DEVICE_DESKTOP, DEVICE_PAD, DEVICE_TOUCH, DEVICE_COUNT } Device;

typedef enum GestureKind {
    GESTURE_STEER, /* `directions` are now held */
    GESTURE_ACT,   /* the action button: a click, Space or a pad's A */
    GESTURE_SHIFT,
    GESTURE_PAUSE,
    GESTURE_TURN,        /* the crown, by `steps` downwards */
    GESTURE_SWIPE,       /* sideways, by `steps` */
    GESTURE_POINT,       /* the pointer is at the grid's pixel `point` */
    GESTURE_TILT,        /* the second stick points towards `point`, or is let go at (0, 0) */
    GESTURE_HOLD,        /* the action button is still down, and will act when let go */
    GESTURE_SIGNAL,      /* the key or button for `signal` */
    GESTURE_RELEASE_ALL, /* the window lost focus, or a device went away */

    /* Only in menus: */
    GESTURE_STEP, /* once towards `directions`, and again while that is held */
    GESTURE_BACK,
    GESTURE_TAP,  /* a finger, at `point` */
    GESTURE_TEXT, /* `text` was typed or pasted */
    GESTURE_ERASE,
    GESTURE_ENTER,
    GESTURE_KEY, /* the key at `position` */
} GestureKind;

typedef struct Gesture {
    GestureKind kind;
    uint8_t directions; /* BUTTON_UP and its like */
    float steps;        /* a notch of a wheel is 1; a trackpad gives fractions */
    Point point;
    const char *text; /* borrowed */
    int position;
    Device device;
    Signal signal;
} Gesture;
