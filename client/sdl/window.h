/* window.h: the grid and its side panel, at the largest whole-number scale that fits. */
#pragma once

#include "client/menu/sidebar.h"
#include "client/profile/settings.h"

#include <SDL.h>

typedef struct Window Window;

typedef struct WindowContents {
    Frame frame;
    Sidebar sidebar;
    bool shows_buttons;    /* for touch */
    unsigned held_buttons; /* a bit for each TouchButton */
} WindowContents;

/* Starts SDL's video. False if there is none, and SDL_GetError() is then a sentence for the player.
 */
bool window_start_video(void);
/* NULL on failure, likewise. */
Window *window_open(const Settings *settings);
void window_close(Window *window);

/* Draws only if something has changed, so a fast loop costs no more than a slow one. */
void window_show(Window *window, const WindowContents *contents, const Settings *settings);
/* Minimised, or otherwise off the screen. */
bool window_is_hidden(const Window *window);
/* The window has to be drawn again, whatever it shows. */
void window_invalidate(Window *window);

/* From the place of a mouse event, or of a finger's, to the grid. The result may lie outside it. */
Point window_to_grid(const Window *window, Point point);
SDL_FPoint window_finger_to_grid(const Window *window, SDL_FPoint fraction);
