/* font.h: five-pixel capitals for ASCII, and the game's icons. */
#pragma once

#include <stdbool.h>

enum { GLYPH_HEIGHT = 5 };

/* Icons take the place of control characters, so that they can stand in a text. */
typedef enum Icon {
    ICON_LOCK = 1,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_BACK,
    ICON_CROSS,
    ICON_ERASE,
    ICON_SPACE,
    ICON_PERSON,
    ICON_HEART = 14,
    ICON_INFINITY,
    ICON_SKULL,
    ICON_GEM,

    ICON_TICK,
    ICON_TIMES,
    ICON_FIRST_MARK = 24, /* one for each seat, in the glyph's middle three rows */
} Icon;

typedef struct Glyph {
    const char *rows;
    int width;
} Glyph;

/* For a byte of UTF-8. A character beyond ASCII is a box, and its later bytes have no width. */
Glyph font_glyph(char byte);

static inline bool glyph_pixel(Glyph glyph, int x, int y)
{
    return glyph.rows[y * (glyph.width + 1) + x] == '#';
}
