/* monitor.h: a virtual display of the test's own, with a real mouse and keyboard, and eyes on it.
 */
#pragma once

#include "tests/support/venue.h"

typedef struct Monitor Monitor;

/* The venue's programs open their windows on it. NULL if Xvfb or xdotool is not installed. */
Monitor *monitor_open(Venue *venue);
/* Accepts NULL. */
void monitor_close(Monitor *monitor);

/* Runs xdotool with these words, and gives whether it succeeded. */
__attribute__((format(printf, 2, 3))) bool monitor_do(Monitor *monitor, const char *format, ...);
/* `title` is a regular expression. */
bool monitor_has_window(Monitor *monitor, const char *title);
/* The box round the pixels within `area` that have this colour, 0xRRGGBB. No width for none. */
Box monitor_find(Monitor *monitor, uint32_t colour, Box area);

#define WHOLE_MONITOR ((Box){0, 0, 1280, 800})
