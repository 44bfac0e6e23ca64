#include "client/render/palette.h"

/* The middle tones differ between light and dark, so that their contrast looks equal. */
static const struct {
    const char *name;
    Colour light[TONE_COUNT];
    Colour dark[TONE_COUNT];
} palettes[PALETTE_COUNT] = {
    [PALETTE_GREEN] = {"green", .light = {0xB4D29C, 0x9FBE8A, 0x62805A, 0x1F2D21},
                       .dark = {0x1F2D21, 0x314430, 0x6C8A62, 0xC2DFAA}},
    [PALETTE_HIGH_CONTRAST] = {"contrast", .light = {0xFFFFFF, 0xE4E4E4, 0x808080, 0x000000},
                               .dark = {0x000000, 0x262626, 0x888888, 0xFFFFFF}},
};

const char *palette_name(Palette palette)
{
    return palettes[palette].name;
}

Colour palette_colour(Palette palette, bool dark, Tone tone)
{
    return dark ? palettes[palette].dark[tone] : palettes[palette].light[tone];
}

void palette_paint(Palette palette, const Frame *frame, Colour pixels[GRID_HEIGHT * GRID_WIDTH])
{
    for (int y = 0; y < GRID_HEIGHT; y++) {
        for (int x = 0; x < GRID_WIDTH; x++) {
            pixels[y * GRID_WIDTH + x] = palette_colour(palette, frame->dark, frame->tones[y][x]);
        }
    }
}
