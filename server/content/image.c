#include "server/content/image.h"

#include "shared/memory.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

enum { OPAQUE_MIN = 128, BRIGHT_MIN = 240, DARK_MAX = 15, NO_CELL = -1 };

static int classify(const png_byte *pixel, bool has_alpha)
{
    int red = pixel[0];
    int green = pixel[1];
    int blue = pixel[2];

    if (has_alpha && pixel[3] < OPAQUE_MIN) {
        return CELL_EMPTY;
    }
    if (min_int(red, min_int(green, blue)) >= BRIGHT_MIN) {
        return CELL_WHITE;
    }
    if (max_int(red, max_int(green, blue)) <= DARK_MAX) {
        return CELL_BLACK;
    }
    return red > DARK_MAX && blue <= DARK_MAX ? CELL_ENEMY : NO_CELL;
}

static void fill(Image *image, png_bytepp rows, uint32_t channels)
{
    uint32_t strays = 0;
    uint32_t first = 0;

    image->cells = allocate(image->rows, image->columns);
    for (uint32_t i = 0; i < image->rows * image->columns; i++) {
        int cell =
            classify(rows[i / image->columns] + i % image->columns * channels, channels == 4);
        if (cell != NO_CELL) {
            image->cells[i] = (uint8_t)cell;
        } else if (strays++ == 0) {
            first = i;
        }
    }
    if (strays != 0) {
        snprintf(image->problem, sizeof image->problem,
                 "%u pixel(s) of no known colour count as empty; the first is at (%u, %u)", strays,
                 first % image->columns, first / image->columns);
    }
}

static void on_error(png_structp png, png_const_charp message)
{
    Image *image = png_get_error_ptr(png);
    snprintf(image->problem, sizeof image->problem, "the image is damaged or not a PNG: %s",
             message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static bool decode(png_structp png, png_infop info, FILE *file)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_init_io(png, file);
    png_set_user_limits(png, MAP_COLUMN_MAX, IMAGE_ROW_MAX);
    /* Skips every optional chunk but transparency: gamma, profiles and text play no part. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    return true;
}

Image image_read(const char *path)
{
    Image image = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        snprintf(image.problem, sizeof image.problem, "cannot open the image: %s", strerror(errno));
        return image;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &image, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = info != NULL && decode(png, info, file);

    image.columns = png_get_image_width(png, info);
    image.rows = png_get_image_height(png, info);
    if (decoded) {
        fill(&image, png_get_rows(png, info), png_get_channels(png, info));
    } else if (image.columns > MAP_COLUMN_MAX || image.rows > IMAGE_ROW_MAX) {
        snprintf(image.problem, sizeof image.problem,
                 "the image is %u by %u pixels, over the limit of %d by %d", image.columns,
                 image.rows, MAP_COLUMN_MAX, IMAGE_ROW_MAX);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return image;
}
