/* side_panel.h: paints what is beside the grid: the sidebar, and the buttons for touch. */
#pragma once

#include "client/menu/sidebar.h"
#include "client/render/palette.h"
#include "client/sdl/typesetter.h"

/* The window's layout, in the game's pixels, with the grid's corner at (0, 0). */
enum {
    LCD_MARGIN = 1, /* so that the HUD does not touch the edge */
    PANEL_LEFT = GRID_WIDTH + LCD_MARGIN,
    PANEL_WIDTH = 34,
    LAYOUT_WIDTH = LCD_MARGIN + PANEL_LEFT + PANEL_WIDTH,
    LAYOUT_HEIGHT = GRID_HEIGHT + 2 * LCD_MARGIN,
};

typedef struct PanelLook {
    int scale;
    Palette palette;
    bool shows_buttons;
    unsigned held_buttons; /* a bit for each TouchButton */
} PanelLook;

Colour panel_colour(Palette palette);
/* The caller frees it. NULL if SDL cannot make it. */
SDL_Surface *side_panel_paint(Typesetter *typesetter, const Sidebar *sidebar, PanelLook look);
