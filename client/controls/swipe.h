/* swipe.h: tells a sideways swipe from the stray sideways notches that come with scrolling. */
#pragma once

#include <stdbool.h>

/* Starts as {0}. */
typedef struct Swipe {
    float steps;
    int ticks_left; /* until it counts as over */
    int turn_ticks; /* above 0 while the crown has lately turned */
    bool has_acted;
} Swipe;

void swipe_move(Swipe *swipe, float steps);
void swipe_note_turn(Swipe *swipe, float steps);
/* For each tick. True once for each swipe, however long its momentum runs on. */
bool swipe_step(Swipe *swipe);
