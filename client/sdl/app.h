/* app.h: the whole client, a step at a time. It reads no clock, so tests can supply their own. */
#pragma once

#include "client/sdl/settings.h"

typedef struct App App;

/* Copies `settings`. NULL if no window can be had, which it explains on standard error. */
App *app_open(const Settings *settings, Microseconds now);
/* Returns the program's exit status. */
int app_close(App *app);

/* Takes SDL's events, plays the ticks that are due, and shows a frame. False once it is over. */
bool app_step(App *app, Microseconds now);

/* The frame that is showing. */
const Frame *app_frame(const App *app);
/* NULL outside a game. Valid until the next step. */
const Client *app_client(const App *app);
