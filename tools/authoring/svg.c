#include "tools/authoring/svg.h"

#include <string.h>

void svg_text(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"'", *text) != NULL) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

void svg_label(FILE *out, const char *style, double x, double y, const char *text)
{
    fprintf(out, "<text class='%s' x='%.1f' y='%.1f'>", style, x, y);
    svg_text(out, text);
    fputs("</text>\n", out);
}

void svg_sprite_path(FILE *out, const Sprite *sprite)
{
    for (int y = 0; y < sprite->height; y++) {
        for (int x = 0; x < sprite->width; x++) {
            int start = x;
            while (x < sprite->width && sprite_pixel(sprite, 0, x, y)) {
                x++;
            }
            if (x > start) {
                fprintf(out, "M%d %dh%dv1H%dz", start, y, x - start, start);
            }
        }
    }
}
