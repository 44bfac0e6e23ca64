#include "client/sdl/side_panel.h"

#include "client/render/font.h"
#include "client/sdl/touch.h"

#include <string.h>

typedef enum Shade { SHADE_DIM, SHADE_PLAIN, SHADE_BRIGHT } Shade;

/* Sizes are tenths of one of the game's pixels. */
typedef struct LineLook {
    int size, above, height;
    Shade shade, value_shade;
    bool wraps, ruled;
} LineLook;

static const LineLook line_looks[] = {
    [LINE_HEADING] = {20, 14, 35, SHADE_BRIGHT, SHADE_DIM, .ruled = true},
    [LINE_PLAIN] = {21, 3, 26, SHADE_PLAIN, SHADE_PLAIN, .wraps = false},
    [LINE_STRONG] = {21, 3, 26, SHADE_BRIGHT, SHADE_BRIGHT, .wraps = false},
    [LINE_DETAIL] = {17, 0, 24, SHADE_DIM, SHADE_PLAIN, .wraps = false},
    [LINE_NOTE] = {20, 3, 28, SHADE_PLAIN, .wraps = true},
    [LINE_LOUD] = {23, 3, 31, SHADE_BRIGHT, .wraps = true},
};

enum { PADDING = 20, ICON_INDENT = 28 };

typedef struct Painter {
    Typesetter *typesetter;
    SDL_Surface *surface;
    PanelLook look;
    int y, bottom;
} Painter;

static Colour mix(Colour from, Colour to, unsigned percent)
{
    Colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= ((from >> shift & 0xFF) * (100 - percent) + (to >> shift & 0xFF) * percent) / 100
                 << shift;
    }
    return mixed;
}

Colour panel_colour(Palette palette)
{
    return mix(palette_colour(palette, true, TONE_PAPER), 0x000000, 35);
}

static Colour colour_of(const Painter *painter, Shade shade)
{
    Palette palette = painter->look.palette;
    Colour ink = palette_colour(palette, true, TONE_INK);

    return shade == SHADE_BRIGHT ? mix(ink, 0xFFFFFF, 55)
                                 : mix(panel_colour(palette), ink, shade == SHADE_DIM ? 66 : 88);
}

static int pixels(const Painter *painter, int tenths)
{
    return max_int((tenths * painter->look.scale + 5) / 10, 1);
}

static void fill(const Painter *painter, SDL_Rect rectangle, Colour colour)
{
    SDL_FillRect(painter->surface, &rectangle, colour);
}

/* `art` is as for frame_draw_art(). */
static void paint_art(const Painter *painter, const char *art, Point centre, int dot, Colour colour)
{
    int width = (int)strcspn(art, " ");
    int height = ((int)strlen(art) + 1) / (width + 1);

    for (int i = 0; art[i] != '\0'; i++) {
        if (art[i] == '#') {
            fill(painter,
                 (SDL_Rect){centre.x - width * dot / 2 + i % (width + 1) * dot,
                            centre.y - height * dot / 2 + i / (width + 1) * dot, dot, dot},
                 colour);
        }
    }
}

/* What is wider than `width_max` is cut off. Returns the width. */
static int paint_text(const Painter *painter, const char *text, size_t length, SDL_Rect width_max,
                      Shade shade, bool at_right)
{
    Colour colour = colour_of(painter, shade);
    TextStyle type = {
        width_max.h,
        {(Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, SDL_ALPHA_OPAQUE}};
    SDL_Surface *line = typesetter_set(painter->typesetter, text, length, type);

    if (line == NULL) {
        return 0;
    }
    int width = clamp_int(line->w, 0, max_int(width_max.w, 0));
    SDL_BlitSurface(
        line, &(SDL_Rect){0, 0, width, line->h}, painter->surface,
        &(SDL_Rect){at_right ? width_max.x + width_max.w - width : width_max.x, width_max.y, 0, 0});
    SDL_FreeSurface(line);
    return width;
}

static void paint_line(Painter *painter, const SidebarLine *line)
{
    const LineLook *look = &line_looks[line->style];
    int padding = pixels(painter, PADDING);
    int indent = line->icon != 0 ? pixels(painter, ICON_INDENT) : 0;
    int height = pixels(painter, look->height);
    SDL_Rect width_max = {padding + indent, painter->y + look->above * painter->look.scale / 10,
                          painter->surface->w - 2 * padding - indent, pixels(painter, look->size)};

    /* A heading is never the last thing that fits. */
    if (width_max.y + height * (look->ruled ? 2 : 1) > painter->bottom) {
        painter->y = painter->bottom;
        return;
    }
    if (line->icon != 0) {
        paint_art(painter, font_glyph((char)line->icon).rows,
                  (Point){padding + indent / 3,
                          width_max.y + typesetter_baseline(width_max.h) - width_max.h * 3 / 8},
                  pixels(painter, line->icon >= ICON_FIRST_MARK && line->icon < ' ' ? 5 : 3),
                  colour_of(painter, look->shade));
    }
    if (look->ruled) {
        fill(painter,
             (SDL_Rect){width_max.x, width_max.y + height - pixels(painter, 4), width_max.w,
                        pixels(painter, 1)},
             palette_colour(painter->look.palette, true, TONE_FAINT));
    }
    int taken =
        paint_text(painter, line->value, strlen(line->value), width_max, look->value_shade, true);
    width_max.w -= taken == 0 ? 0 : taken + padding / 2;

    const char *rest = line->text;
    do {
        size_t length = look->wraps
                            ? typesetter_fit(painter->typesetter, rest, width_max.h, width_max.w)
                            : strlen(rest);
        paint_text(painter, rest, length, width_max, look->shade, false);
        rest += length;
        width_max.y += height;
    } while (*rest != '\0' && width_max.y + height <= painter->bottom);
    painter->y = width_max.y;
}

static void paint_buttons(const Painter *painter)
{
    int scale = painter->look.scale;

    for (TouchButton button = 0; button < TOUCH_BUTTON_COUNT; button++) {
        Box box = touch_button_box(button);
        bool held = (painter->look.held_buttons >> button & 1) != 0;
        SDL_Rect face = {(box.x - PANEL_LEFT) * scale + scale / 3,
                         (box.y + LCD_MARGIN) * scale + scale / 3,
                         box.width * scale - 2 * (scale / 3), box.height * scale - 2 * (scale / 3)};

        fill(painter, face,
             palette_colour(painter->look.palette, true, held ? TONE_INK : TONE_GHOST));
        paint_art(painter, touch_button_art(button),
                  (Point){face.x + face.w / 2, face.y + face.h / 2}, pixels(painter, 6),
                  palette_colour(painter->look.palette, true, held ? TONE_PAPER : TONE_INK));
    }
}

SDL_Surface *side_panel_paint(Typesetter *typesetter, const Sidebar *sidebar, PanelLook look)
{
    int bottom = look.shows_buttons ? TOUCH_BUTTONS_TOP + LCD_MARGIN : LAYOUT_HEIGHT;
    Painter painter = {
        .typesetter = typesetter,
        .surface = SDL_CreateRGBSurfaceWithFormat(
            0, PANEL_WIDTH * look.scale, LAYOUT_HEIGHT * look.scale, 32, SDL_PIXELFORMAT_RGB888),
        .look = look,
        .y = -look.scale / 2,
        .bottom = bottom * look.scale,
    };

    if (painter.surface == NULL) {
        return NULL;
    }
    SDL_FillRect(painter.surface, NULL, panel_colour(look.palette));
    for (int i = 0; i < sidebar->count; i++) {
        paint_line(&painter, &sidebar->lines[i]);
    }
    if (look.shows_buttons) {
        paint_buttons(&painter);
    }
    return painter.surface;
}
