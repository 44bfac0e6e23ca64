/* failure_screen.c: why the game cannot go on. */
#include "client/render/renderer.h"
#include "client/sdl/screen.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A press this early was meant for the game. */
enum { DEAF_TICKS = TICKS_PER_SECOND };

typedef struct FailureScreen {
    Screen screen;
    const char *title;
    char sentence[SENTENCE_BYTES];
    Microseconds opened;
    bool pressed;
} FailureScreen;

static void apply(Screen *screen, Gesture gesture)
{
    FailureScreen *failure = (FailureScreen *)screen;
    failure->pressed |= gesture.kind == GESTURE_ACT || gesture.kind == GESTURE_PAUSE;
}

static Screen *update(Screen *screen, Microseconds now)
{
    FailureScreen *failure = (FailureScreen *)screen;
    uint32_t age_ticks = ticks_between(failure->opened, now);

    failure->pressed = failure->pressed && age_ticks >= DEAF_TICKS;
    return failure->pressed || age_ticks >= NOTICE_TICKS ? NULL : screen;
}

static void draw(Screen *screen, Microseconds now, Frame *frame)
{
    const FailureScreen *failure = (FailureScreen *)screen;
    render_notice(failure->title, failure->sentence, ticks_between(failure->opened, now), frame);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *failure_screen_create(const char *title, const char *sentence, Microseconds now)
{
    FailureScreen *failure = allocate(1, sizeof *failure);

    failure->screen = (Screen){apply, update, draw, destroy, .exit_status = EXIT_FAILURE};
    failure->title = title;
    failure->opened = now;
    (void)snprintf(failure->sentence, sizeof failure->sentence, "%s", sentence);
    (void)fprintf(stderr, "crownfire: %s\n", sentence);
    return &failure->screen;
}
