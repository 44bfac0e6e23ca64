#include "tools/film/gif_writer.h"

#include "shared/memory.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = GRID_WIDTH + 2, HEIGHT = GRID_HEIGHT + 2 };
/* A pixel that has not changed is left clear, which packs far better. */
enum { UNCHANGED = 2 * TONE_COUNT, COLOUR_BITS = 4 };

typedef struct Indices {
    GifPixelType at[HEIGHT][WIDTH];
} Indices;

struct GifWriter {
    GifFileType *gif;
    uint8_t *data;
    size_t size, capacity;
    int scale;
    int frame_count;
    Indices shown;
};

/* Into memory, so that giflib has nothing to fail at but memory. */
static int take_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    GifWriter *writer = gif->UserData;

    if (writer->size + (size_t)size > writer->capacity) {
        writer->capacity = 2 * (writer->size + (size_t)size);
        writer->data = reallocate(writer->data, writer->capacity, 1);
    }
    memcpy(writer->data + writer->size, bytes, (size_t)size);
    writer->size += (size_t)size;
    return size;
}

GifWriter *gif_writer_open(Palette palette, int scale)
{
    static const char looping[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0};
    GifWriter *writer = allocate(1, sizeof *writer);
    GifColorType colours[1 << COLOUR_BITS] = {0};

    for (int i = 0; i < UNCHANGED; i++) {
        Colour colour = palette_colour(palette, i >= TONE_COUNT, (Tone)(i % TONE_COUNT));
        colours[i] = (GifColorType){(GifByteType)(colour >> 16), (GifByteType)(colour >> 8),
                                    (GifByteType)colour};
    }
    writer->scale = scale;
    memset(&writer->shown, UNCHANGED, sizeof writer->shown);
    writer->gif = EGifOpen(writer, take_bytes, NULL);
    EGifSetGifVersion(writer->gif, true);
    EGifPutScreenDesc(writer->gif, WIDTH * scale, HEIGHT * scale, 8, 0,
                      &(ColorMapObject){COUNT_OF(colours), COLOUR_BITS, false, colours});
    EGifPutExtensionLeader(writer->gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(writer->gif, sizeof looping - 1, looping);
    EGifPutExtensionBlock(writer->gif, sizeof for_ever, for_ever);
    EGifPutExtensionTrailer(writer->gif);
    return writer;
}

/* Returns a box round all that has changed, which is never empty. */
static Box take_changes(Indices *shown, const Frame *frame, Indices *changes)
{
    Point first = {WIDTH - 1, HEIGHT - 1};
    Point last = {0, 0};

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool inside = boxes_overlap(GRID_BOX, (Box){x - 1, y - 1, 1, 1});
            int index =
                (inside ? frame->tones[y - 1][x - 1] : TONE_GHOST) + (frame->dark ? TONE_COUNT : 0);
            changes->at[y][x] = UNCHANGED;
            if (index != shown->at[y][x]) {
                changes->at[y][x] = shown->at[y][x] = (GifPixelType)index;
                first = (Point){min_int(first.x, x), min_int(first.y, y)};
                last = (Point){max_int(last.x, x), max_int(last.y, y)};
            }
        }
    }
    return (Box){first.x, first.y, max_int(last.x - first.x, 0) + 1,
                 max_int(last.y - first.y, 0) + 1};
}

/* A GIF counts hundredths of a second, so its delays differ and add up. */
static int hundredths_at(int frame)
{
    return frame * GIF_FRAME_TICKS * 100 / TICKS_PER_SECOND;
}

void gif_writer_add(GifWriter *writer, const Frame *frame)
{
    Indices changes;
    Box box = take_changes(&writer->shown, frame, &changes);
    int scale = writer->scale;
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = hundredths_at(writer->frame_count + 1) - hundredths_at(writer->frame_count),
        .TransparentColor = UNCHANGED,
    };
    GifByteType extension[4];
    GifPixelType *line = allocate((size_t)box.width, (size_t)scale);

    writer->frame_count++;
    EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE,
                     (int)EGifGCBToExtension(&control, extension), extension);
    EGifPutImageDesc(writer->gif, box.x * scale, box.y * scale, box.width * scale,
                     box.height * scale, false, NULL);
    for (int y = 0; y < box.height * scale; y++) {
        for (int x = 0; x < box.width * scale; x++) {
            line[x] = changes.at[box.y + y / scale][box.x + x / scale];
        }
        EGifPutLine(writer->gif, line, box.width * scale);
    }
    free(line);
}

Bytes gif_writer_close(GifWriter *writer)
{
    EGifCloseFile(writer->gif, NULL);
    Bytes gif = {writer->data, writer->size};
    free(writer);
    return gif;
}
