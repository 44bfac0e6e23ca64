/* screen.h: one thing that the window can show, and that takes the player's gestures. */
#pragma once

#include "client/render/frame.h"
#include "client/sdl/settings.h"

typedef struct Screen Screen;

/* The first member of each kind's own struct. */
struct Screen {
    void (*apply)(Screen *screen, Gesture gesture);
    /* Returns the screen to go on with: itself, a new one in its place, or NULL to quit. */
    Screen *(*update)(Screen *screen, Microseconds now);
    void (*draw)(Screen *screen, Microseconds now, Frame *frame);
    void (*destroy)(Screen *screen);
    int exit_status;      /* of the program, should it end here */
    const Client *client; /* of the game being shown, or NULL */
};

/* Connects, and then plays. Borrows `settings`. */
Screen *play_screen_create(const Settings *settings, Microseconds now);
/* Says `sentence` here and on standard error, and quits after a few seconds or a press. */
Screen *failure_screen_create(const char *title, const char *sentence, Microseconds now);

static inline uint32_t ticks_between(Microseconds from, Microseconds to)
{
    return (uint32_t)((to - from) * TICKS_PER_SECOND / 1000000);
}
