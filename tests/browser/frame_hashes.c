/*
 * frame_hashes.c: draws a replay at each tick on standard input, and prints the FNV-1a hash of each
 * frame's red, green and blue. web/tests/replay_test.ts does the same with a browser's canvas.
 */
#include "client/core/playback.h"
#include "client/render/palette.h"
#include "client/render/renderer.h"
#include "shared/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t hash_of(const Frame *frame)
{
    Colour colours[GRID_HEIGHT * GRID_WIDTH];
    uint32_t hash = 2166136261;

    palette_paint(PALETTE_GREEN, frame, colours);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        for (int shift = 16; shift >= 0; shift -= 8) {
            hash = (hash ^ (uint8_t)(colours[i] >> shift)) * 16777619;
        }
    }
    return hash;
}

int main(int argc, char **argv)
{
    static Renderer renderer;
    Frame frame = {0};
    Bytes contents;
    ReplayFile file;
    char line[32];

    if (argc != 2 || !file_read(argv[1], REPLAY_BYTES_MAX, &contents) ||
        replay_file_read(contents, &file) != NULL) {
        (void)fputs("Usage: frame_hashes REPLAY < TICKS\n", stderr);
        return EXIT_FAILURE;
    }
    Playback *playback = playback_create(&file);
    while (fgets(line, sizeof line, stdin) != NULL &&
           playback_seek(playback, (uint32_t)strtoul(line, NULL, 10))) {
        if (playback_view(playback) != NULL) {
            render_view(&renderer, playback_view(playback), (Overlay){0}, &frame);
        }
        printf("%" PRIu32 "\n", hash_of(&frame));
    }
    playback_destroy(playback);
    free((void *)contents.data);
    return EXIT_SUCCESS;
}
