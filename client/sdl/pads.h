/* pads.h: the gamepads that are plugged in, and their rumble. */
#pragma once

#include "client/feedback/rumble.h"

#include <SDL.h>

enum { PAD_MAX = 8 };

/* Starts as {0}. */
typedef struct Pads {
    SDL_GameController *open[PAD_MAX];
    bool haptics;
    Motors motors;
} Pads;

void pads_add(Pads *pads, int device_index);
void pads_remove(Pads *pads, SDL_JoystickID instance);
void pads_close(Pads *pads);
/* Borrows `pads`. A pad that cannot rumble is skipped. */
FeedbackOutput pads_output(Pads *pads);
