/* aim.h: free aim from a pointer or a second stick. It is automatic until one is really used. */
#pragma once

#include "shared/grid.h"

#include <stdint.h>

/* Starts as {0}. */
typedef struct Aim {
    Point tilt;
    Point pointer;
    Point rested_at;   /* where the pointer was when it began to move */
    int pointer_ticks; /* until it counts as resting again */
    bool pointing;
} Aim;

void aim_point(Aim *aim, Point pointer);
void aim_tilt(Aim *aim, Point tilt);
/* Once a tick. As Input's `aim`. */
uint8_t aim_step(Aim *aim, Point ship_centre);
