#include "tools/editor/ui/paint.h"

#include <math.h>

enum { TEXT_PIXELS = 11 };

void paint_colour(cairo_t *cr, Colour colour, double alpha)
{
    cairo_set_source_rgba(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                          (colour & 0xFF) / 255.0, alpha);
}

/* Cairo's coordinates end at about eight million, which a long wait at a high zoom passes. */
static void add_rectangle(cairo_t *cr, Rect rect, double inset)
{
    double left = round(fmax(rect.x, -1e5)) + inset;
    double right = round(fmin(rect.x + rect.width, 1e5)) - inset;
    double top = round(rect.y) + inset;

    cairo_rectangle(cr, left, top, fmax(right - left, 0),
                    round(rect.y + rect.height) - inset - top);
}

void paint_fill(cairo_t *cr, Rect rect, Colour colour, double alpha)
{
    paint_colour(cr, colour, alpha);
    add_rectangle(cr, rect, 0);
    cairo_fill(cr);
}

void paint_outline(cairo_t *cr, Rect rect)
{
    cairo_set_line_width(cr, 1);
    add_rectangle(cr, rect, 0.5);
    cairo_stroke(cr);
}

void paint_sprite(cairo_t *cr, const Sprite *sprite, double x, double y, double scale)
{
    for (int row = 0; row < sprite->height; row++) {
        for (int column = 0, run = 0; column <= sprite->width; column++) {
            if (column < sprite->width && sprite_pixel(sprite, 0, column, row)) {
                run++;
            } else if (run > 0) {
                cairo_rectangle(cr, round(x) + (column - run) * scale, round(y) + row * scale,
                                run * scale, scale);
                run = 0;
            }
        }
    }
    cairo_fill(cr);
}

void paint_screen(cairo_t *cr, const Frame *frame, double x, double y, double scale)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, GRID_WIDTH, GRID_HEIGHT);

    paint_fill(cr,
               (Rect){x - scale, y - scale, (GRID_WIDTH + 2) * scale, (GRID_HEIGHT + 2) * scale},
               COLOUR_BEZEL, 1);
    palette_paint(PALETTE_GREEN, frame, (Colour *)(void *)cairo_image_surface_get_data(image));
    cairo_surface_mark_dirty(image);
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_rectangle(cr, 0, 0, GRID_WIDTH, GRID_HEIGHT);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

void paint_stand_in(cairo_t *cr, const Assets *assets, Point centre, double x, double y,
                    double scale)
{
    const Sprite *ship = &assets->sprites[assets->ship];
    Point corner = {centre.x - ship->width / 2, centre.y - ship->height / 2};

    paint_colour(cr, COLOUR_STAND_IN, 1);
    paint_sprite(cr, ship, x + corner.x * scale, y + corner.y * scale, scale);
}

void paint_text(cairo_t *cr, PangoLayout *layout, double x, double y, const char *text)
{
    pango_layout_set_text(layout, text, -1);
    cairo_move_to(cr, round(x), round(y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

PangoLayout *paint_layout(PangoContext *context)
{
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_new();

    pango_font_description_set_absolute_size(font, TEXT_PIXELS * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_font_description_free(font);
    return layout;
}

double paint_text_width(PangoLayout *layout, const char *text)
{
    int width = 0;

    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}
