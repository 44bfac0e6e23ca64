/* devices.h: turns SDL's events from keys, mouse, gamepads and fingers into gestures. */
#pragma once

#include "client/core/client.h"
#include "client/render/text.h"
#include "client/sdl/pads.h"
#include "client/sdl/touch.h"
#include "client/sdl/window.h"

/* Auto-repeat for a held key or button. */
typedef struct Repeat {
    Gesture gesture;
    Microseconds due; /* 0 for nothing */
} Repeat;

/* The mouse's action button, in flight. Each time is 0 once it has come, or been called off. */
typedef struct Click {
    bool is_down;
    Microseconds hold_due, pause_due;
} Click;

/*
 * Starts with `keys`, and otherwise as {0}. It is built from events alone, so that pushed ones work
 * as real ones do.
 */
typedef struct Devices {
    const int *keys; /* a position for each Action; borrowed */
    InputMode mode;
    Microseconds now;
    uint64_t held_bindings; /* a bit for each */
    Point sticks[2];
    uint8_t stick_directions; /* the first stick's directions */
    Repeat repeat;
    Click click;
    bool must_steer;
    char *pasted;
    Touch touch;
    Pads pads;
} Devices;

/* Before each event, since the last may have led to another screen. */
void devices_prepare(Devices *devices, InputMode mode, Microseconds now);
/* False if the event means nothing to the game. A gesture's text lasts as long as the event. */
bool devices_translate(Devices *devices, const Window *window, const SDL_Event *event,
                       Gesture *gesture);
/* The gestures that come of holding something. Call it until it gives false. */
bool devices_poll(Devices *devices, Gesture *gesture);
void devices_close(Devices *devices);

/* What the key at this position says, in the player's layout. */
Label key_label(int position);
