/* paint.h: the editor's colours, and the few Cairo strokes that its panels share. */
#pragma once

#include "client/render/palette.h"

#include <pango/pangocairo.h>

enum {
    COLOUR_BACKDROP = 0x191D1A,
    COLOUR_FIELD = 0x222923,
    COLOUR_BEZEL = 0x6F8A62, /* between the two tones, so that either shows at the edge */
    COLOUR_RULER = 0x2B2F2C,
    COLOUR_WHITE_BLOCK = 0x7C8877,
    COLOUR_BLACK_BLOCK = 0x000001,
    COLOUR_ENEMY_CELL = 0xC0604F,
    COLOUR_TEXT = 0xD8DED6,
    COLOUR_ENEMY = 0xB4D29C,
    COLOUR_BOSS = 0xF0A078,
    COLOUR_POWER_UP = 0x74D4E8,
    COLOUR_WAIT = 0x9A8CF0,
    COLOUR_BRANCH = 0xC4BAFF,
    COLOUR_CUE = 0xA9B7C6,
    COLOUR_SELECTED = 0xFFD24A,
    COLOUR_PATH = 0xE8590C,
    COLOUR_STAND_IN = 0x1C62B8,
    COLOUR_CURSOR = 0xFF6B6B,
    COLOUR_ERROR = 0xFF5449,
    COLOUR_WARNING = 0xF5B04A,
};

typedef cairo_rectangle_t Rect;

static inline bool rects_overlap(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

void paint_colour(cairo_t *cr, Colour colour, double alpha);
void paint_fill(cairo_t *cr, Rect rect, Colour colour, double alpha);
/* The game's frame, in a bezel. */
void paint_screen(cairo_t *cr, const Frame *frame, double x, double y, double scale);
/* The stand-in ship on such a screen, with its centre on that grid pixel. */
void paint_stand_in(cairo_t *cr, const Assets *assets, Point centre, double x, double y,
                    double scale);
/* These use the present colour. */
void paint_outline(cairo_t *cr, Rect rect);
void paint_sprite(cairo_t *cr, const Sprite *sprite, double x, double y, double scale);
void paint_text(cairo_t *cr, PangoLayout *layout, double x, double y, const char *text);
/* For paint_text(), in the user's font. */
PangoLayout *paint_layout(PangoContext *context);
double paint_text_width(PangoLayout *layout, const char *text);
