/* window.h: shows frames at the largest whole-number scale that fits a resizable window. */
#pragma once

#include "client/render/palette.h"

typedef struct Window Window;

/* Starts SDL's video. NULL on failure, and SDL_GetError() is then a sentence for the player. */
Window *window_open(int scale);
void window_close(Window *window);

void window_show(Window *window, const Frame *frame, Palette palette);
/* From the coordinates of a mouse event to the grid. The result may lie outside it. */
Point window_to_grid(const Window *window, Point point);
