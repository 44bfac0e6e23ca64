/* gif_writer.h: encodes frames as a looping GIF. */
#pragma once

#include "client/render/palette.h"
#include "proto/protocol.h"

enum { GIF_FRAME_TICKS = 2 }; /* browsers slow down anything much faster */

typedef struct GifWriter GifWriter;

/* The picture has a margin of one of the game's pixels, as the window does. */
GifWriter *gif_writer_open(Palette palette, int scale);
void gif_writer_add(GifWriter *writer, const Frame *frame);
/* The whole file. free() its data. */
Bytes gif_writer_close(GifWriter *writer);
