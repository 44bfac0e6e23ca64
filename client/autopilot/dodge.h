/* dodge.h: chooses a move by flying each candidate a little way into the announced future. */
#pragma once

#include "client/core/view.h"
#include "shared/input.h"

/* Direction or shift buttons, to hold for a while and then let go. */
typedef struct Move {
    uint8_t buttons;
    int ticks;
} Move;

typedef struct DodgeStyle {
    bool only_survives; /* goes after neither enemies nor pickups */
    bool avoids_beacons;
} DodgeStyle;

/* `held` is the buttons now in use, which win a tie. */
Move dodge_choose(const View *view, uint8_t held, DodgeStyle style);
/* True when a boss or a crowd is on the field. */
bool dodge_wants_special(const View *view);
