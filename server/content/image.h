/* image.h: a PNG file as a map's cells, one for each pixel. */
#pragma once

#include "shared/assets.h"

enum { IMAGE_ROW_MAX = 256, IMAGE_PROBLEM_BYTES = 256 };

typedef struct Image {
    uint32_t columns, rows;
    uint8_t *cells;                    /* a Cell each, row after row; release with free() */
    char problem[IMAGE_PROBLEM_BYTES]; /* a warning, or ""; with no cells, the error */
} Image;

Image image_read(const char *path);
