/* cursor.h: what the different menus share in how their highlight moves. */
#pragma once

#include "client/controls/gesture.h"
#include "shared/tick.h"

/* Starts as {0}. */
typedef struct Hover {
    bool seen, moving;
    Point rested_at;
} Hover;

/*
 * Whether this gesture points at something. Scrolling nudges the mouse, so after any
 * other gesture the pointer has to travel a little before it counts again.
 */
bool hover_follows(Hover *hover, Gesture gesture);

/* A coordinate that eases towards its target. Starts as {0}, and first jumps there. */
typedef struct EasedValue {
    bool started;
    Tick updated;
    int at;
} EasedValue;

int ease_towards(EasedValue *value, int target, Tick now);

/* -1, 0 or 1 along each axis. */
Point step_of(Gesture gesture);
