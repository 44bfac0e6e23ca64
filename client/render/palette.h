/* palette.h: the colours that a frame's tones are shown in. */
#pragma once

#include "client/render/frame.h"

typedef uint32_t Colour; /* 0xRRGGBB */

typedef enum Palette { PALETTE_GREEN, PALETTE_HIGH_CONTRAST, PALETTE_COUNT } Palette;

/* As in a settings file or a flag. */
const char *palette_name(Palette palette);
Colour palette_colour(Palette palette, bool dark, Tone tone);
/* Fills `pixels` row after row. */
void palette_paint(Palette palette, const Frame *frame, Colour pixels[GRID_HEIGHT * GRID_WIDTH]);
