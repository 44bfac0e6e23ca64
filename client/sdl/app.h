/* app.h: the whole client, a step at a time. It reads no clock, so tests can supply their own. */
#pragma once

#include "client/screens/shell.h"
#include "client/sdl/window.h"

typedef struct App App;

/* `folder` is as in ShellDef. NULL if no window can be had, which it explains on standard error. */
App *app_open(const Launch *launch, const char *folder, Microseconds now);
/* Returns the program's exit status. */
int app_close(App *app);

/* Takes SDL's events, plays the ticks that are due, and shows a frame. False once it is over. */
bool app_step(App *app, Microseconds now);

/* It then draws nothing, and one step a tick is enough. */
bool app_is_hidden(const App *app);

Shell *app_shell(App *app);
/* What the last step put in the window. */
const WindowContents *app_contents(const App *app);
