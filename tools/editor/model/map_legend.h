/* map_legend.h: which colour to paint in a map, so that its legend reads it as was meant. */
#pragma once

#include "server/content/image.h"
#include "tools/editor/model/level_json.h"

typedef struct Brush {
    Cell cell;
    const char *enemy; /* an enemy cell's kind; "" for the map's own, and for other cells */
} Brush;

/* Its texts point into the map's JSON. */
typedef struct MapColours {
    Legend legend;
    const char *enemies[LEGEND_ENTRY_MAX];
} MapColours;

/* Leaves out entries that have errors. `map` may be NULL. */
MapColours map_colours_read(const cJSON *map);
/* Whether this pixel of the image is what the brush paints already. */
bool map_colours_match(const MapColours *colours, const Image *image, uint32_t pixel, Brush brush);
/*
 * The legend's first colour for the brush, or else the usual one, or one near it that the legend
 * leaves alone. For a kind that it lacks, a colour that nothing has, with `is_new` set.
 */
uint32_t map_colours_choose(const MapColours *colours, const Image *image, Brush brush,
                            bool *is_new);
void map_legend_add(cJSON *map, uint32_t colour, const char *enemy);
