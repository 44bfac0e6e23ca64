#include "server/content/image.h"

#include "shared/memory.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

enum { OPAQUE_MIN = 128, BRIGHT_MIN = 240, DARK_MAX = 15, VIVID_MIN = 192, NO_CELL = -1 };

/* Some pixels that deserve a warning, and the first of them. */
typedef struct Tally {
    uint32_t count, first, colour;
} Tally;

static int classify(const png_byte *pixel)
{
    int red = pixel[0];
    int green = pixel[1];
    int blue = pixel[2];

    if (min_int(red, min_int(green, blue)) >= BRIGHT_MIN) {
        return CELL_WHITE;
    }
    if (max_int(red, max_int(green, blue)) <= DARK_MAX) {
        return CELL_BLACK;
    }
    return red > DARK_MAX && blue <= DARK_MAX ? CELL_ENEMY : NO_CELL;
}

static uint8_t find_entry(const Legend *legend, uint32_t colour)
{
    for (uint32_t i = 0; i < legend->count; i++) {
        if (legend->entries[i].colour == colour) {
            return (uint8_t)(i + 1);
        }
    }
    return 0;
}

static void count_pixel(Tally *tally, uint32_t place, uint32_t colour)
{
    if (tally->count++ == 0) {
        tally->first = place;
        tally->colour = colour;
    }
}

static void word_tally(char text[static IMAGE_PROBLEM_BYTES], Tally tally, uint32_t columns,
                       const char *outcome, const char *likely_cell)
{
    if (tally.count != 0) {
        snprintf(text, IMAGE_PROBLEM_BYTES,
                 "%u pixel(s) %s; the first is #%06x at (%u, %u); to say what it is, give the map "
                 "a \"legend\" such as {\"#%06x\": \"%s\"}",
                 tally.count, outcome, tally.colour, tally.first % columns, tally.first / columns,
                 tally.colour, likely_cell);
    }
}

static void fill(Image *image, png_bytepp rows, uint32_t channels, const Legend *legend)
{
    uint32_t count = image->rows * image->columns;
    Tally strays = {0};
    Tally surprises = {0};

    image->cells =
        allocate(count, 2 * sizeof(uint32_t)); /* two bytes a pixel, a gap, the colours */
    uint8_t *entries = image->cells + count;
    uint32_t *colours = (uint32_t *)(void *)image->cells + count;
    for (uint32_t i = 0; i < count; i++) {
        const png_byte *pixel = rows[i / image->columns] + (size_t)(i % image->columns) * channels;
        uint32_t colour = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
        uint32_t alpha = channels == 4 ? pixel[3] : UINT8_MAX;
        colours[i] = alpha << 24 | colour;
        if (alpha < OPAQUE_MIN) {
            continue;
        }
        entries[i] = find_entry(legend, colour);
        int cell = entries[i] != 0 ? (int)legend->entries[entries[i] - 1].cell : classify(pixel);
        image->cells[i] = cell == NO_CELL ? CELL_EMPTY : (uint8_t)cell;
        if (cell == NO_CELL) {
            count_pixel(&strays, i, colour);
        } else if (cell == CELL_ENEMY && entries[i] == 0 && pixel[0] < VIVID_MIN) {
            count_pixel(&surprises, i, colour);
        }
    }
    image->entries = entries;
    image->colours = colours;
    word_tally(image->problem, strays, image->columns, "of no known colour count as empty",
               strays.colour >> 16 >= VIVID_MIN && (strays.colour & 0xFF) < VIVID_MIN / 2
                   ? "enemy"
                   : "white");
    word_tally(image->surprise, surprises, image->columns,
               "of brown, green or dark red count as enemies", "black");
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

/* Closes the file. NULL stands for one that did not open. */
static Image read_stream(FILE *file, const Legend *legend)
{
    Image image = {0};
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
        fill(&image, png_get_rows(png, info), png_get_channels(png, info), legend);
    } else if (image.columns > MAP_COLUMN_MAX || image.rows > IMAGE_ROW_MAX) {
        snprintf(image.problem, sizeof image.problem,
                 "the image is %u by %u pixels, over the limit of %d by %d", image.columns,
                 image.rows, MAP_COLUMN_MAX, IMAGE_ROW_MAX);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return image;
}

Image image_read(const char *path)
{
    return read_stream(fopen(path, "rb"), &(Legend){0});
}

Image image_decode(Bytes png, const Legend *legend)
{
    return read_stream(fmemopen((void *)png.data, png.size, "rb"), legend);
}
