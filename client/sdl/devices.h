/* devices.h: turns SDL's events from keys, mouse and gamepads into gestures. */
#pragma once

#include "client/controls/gesture.h"
#include "client/sdl/window.h"

#include <SDL.h>

enum { PAD_MAX = 8 };

/* Starts as {0}. It is built from events alone, so that pushed ones work as real ones do. */
typedef struct Devices {
    uint32_t held_bindings; /* a bit for each row of the table */
    Point sticks[2];
    SDL_GameController *pads[PAD_MAX];
} Devices;

/* False if the event means nothing to the game. */
bool devices_translate(Devices *devices, const Window *window, const SDL_Event *event,
                       Gesture *gesture);
void devices_close(Devices *devices);
