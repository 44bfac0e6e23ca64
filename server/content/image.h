/* image.h: a PNG file as a map's cells, one for each pixel. */
#pragma once

#include "shared/assets.h"
#include "shared/bytes.h"

enum { IMAGE_ROW_MAX = 256, IMAGE_PROBLEM_BYTES = 256, LEGEND_ENTRY_MAX = 64 };
enum { MAP_DEFAULT_CELL = 4, MAP_DEFAULT_SPEED = 15 * SPEED_ONE };

/* What the opaque pixels of one colour are, in place of what the default rule makes of them. */
typedef struct LegendEntry {
    uint32_t colour; /* 0xRRGGBB */
    Cell cell;
} LegendEntry;

typedef struct Legend {
    LegendEntry entries[LEGEND_ENTRY_MAX];
    uint32_t count;
} Legend;

typedef struct Image {
    uint32_t columns, rows;
    uint8_t *cells;          /* a Cell each, row after row; release with free() */
    const uint8_t *entries;  /* likewise: 0, or 1 + the legend's entry. Part of the same block */
    const uint32_t *colours; /* likewise: 0xAARRGGBB */
    char problem[IMAGE_PROBLEM_BYTES];  /* a warning, or ""; with no cells, the error */
    char surprise[IMAGE_PROBLEM_BYTES]; /* a warning of enemies in an unlikely colour, or "" */
} Image;

Image image_read(const char *path);
Image image_decode(Bytes png, const Legend *legend);
