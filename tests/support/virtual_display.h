/* virtual_display.h: a private Xvfb display, with xdotool input and pixel checks.
 */
#pragma once

#include "tests/support/server_fixture.h"

typedef struct VirtualDisplay VirtualDisplay;

/* The fixture's programs open their windows on it. NULL if Xvfb or xdotool is not installed. */
VirtualDisplay *virtual_display_open(ServerFixture *fixture);
/* Accepts NULL. */
void virtual_display_close(VirtualDisplay *screen);

/* Runs xdotool with these words, and gives whether it succeeded. */
__attribute__((format(printf, 2, 3))) bool virtual_display_do(VirtualDisplay *screen,
                                                              const char *format, ...);
/* `title` is a regular expression. */
bool virtual_display_has_window(VirtualDisplay *screen, const char *title);
/* The box round the pixels within `area` that have this colour, 0xRRGGBB. No width for none. */
Box virtual_display_find(VirtualDisplay *screen, uint32_t colour, Box area);

#define WHOLE_VIRTUAL_DISPLAY ((Box){0, 0, 1280, 800})
