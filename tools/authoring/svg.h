/* svg.h: the game's text and sprites as SVG. */
#pragma once

#include "shared/assets.h"

#include <stdio.h>

/* Writes valid UTF-8 as character data, so that it cannot become markup. */
void svg_text(FILE *out, const char *text);
/* A whole text element. `style` is a class's name. */
void svg_label(FILE *out, const char *style, double x, double y, const char *text);
/* The `d` of a path that covers a sprite's first frame, a unit a pixel. */
void svg_sprite_path(FILE *out, const Sprite *sprite);
