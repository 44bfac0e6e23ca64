/* novice.h: a model of somebody's first games: the crown alone, slow to react, and a loose aim. */
#pragma once

#include "client/core/view.h"
#include "shared/input.h"

/* Starts as {0}. */
typedef struct Novice {
    Input held;
    Input intended;     /* decided on, and waiting for the hand */
    int reaction_ticks; /* left */
} Novice;

/* Once a tick. */
Input novice_decide(Novice *novice, const View *view, Random *random);
