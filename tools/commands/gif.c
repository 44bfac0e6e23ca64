/* gif.c: turns a span of a replay into a GIF, with the renderer that the client uses. */
#include "client/core/playback.h"
#include "client/render/renderer.h"
#include "shared/files.h"
#include "shared/log.h"
#include "shared/options.h"
#include "tools/commands/subcommands.h"
#include "tools/film/gif_writer.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct GifOptions {
    const char *output;
    double from_seconds, seconds;
    uint64_t scale;
    bool contrast;
} GifOptions;

static const Option options[] = {
    {"output", OPTION_PATH, offsetof(GifOptions, output), "OUT.gif", "where to write it",
     .letter = 'o'},
    {"from", OPTION_DECIMAL, offsetof(GifOptions, from_seconds), "SECONDS",
     "where in the run to start", .preset = "0", .max = UINT32_MAX / TICKS_PER_SECOND / 2},
    {"seconds", OPTION_DECIMAL, offsetof(GifOptions, seconds), "S",
     "how long, unless the run ends first", .preset = "10", .min = 1, .max = 600},
    {"scale", OPTION_WHOLE, offsetof(GifOptions, scale), "N", "picture pixels to one of the game's",
     .preset = "6", .min = 1, .max = 16},
    {"contrast", OPTION_SWITCH, offsetof(GifOptions, contrast), .help = "in black and white"},
};

static const Usage usage = {
    .program = "crownfire-tool gif",
    .operands = "REPLAY -o OUT.gif",
    .summary = "Makes an animated GIF of a span of a replay, at 30 frames a second.",
    .operands_min = 1,
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

/* NULL, or what is wrong. */
static const char *write_frames(const ReplayFile *file, const GifOptions *flags, GifWriter *writer)
{
    uint32_t from = (uint32_t)lround(flags->from_seconds * TICKS_PER_SECOND);
    uint32_t end = from + (uint32_t)lround(flags->seconds * TICKS_PER_SECOND);
    Playback *playback = playback_create(file);
    Renderer renderer = {0};
    const char *problem = "It shows nothing from that time on. Give an earlier --from.";

    for (uint32_t tick = from; tick < end && tick <= file->ticks; tick += GIF_FRAME_TICKS) {
        Frame frame;
        if (!playback_seek(playback, tick)) {
            problem = "It is damaged before the end of that span.";
            break;
        }
        if (playback_view(playback) != NULL) {
            render_view(&renderer, playback_view(playback), (Overlay){0}, &frame);
            gif_writer_add(writer, &frame);
            problem = NULL;
        }
    }
    playback_destroy(playback);
    return problem;
}

static bool convert(const char *path, Bytes contents, const GifOptions *flags)
{
    GifWriter *writer =
        gif_writer_open(flags->contrast ? PALETTE_HIGH_CONTRAST : PALETTE_GREEN, (int)flags->scale);
    ReplayFile file;
    const char *problem = replay_file_read(contents, &file);

    if (problem == NULL) {
        problem = write_frames(&file, flags, writer);
    }
    Bytes gif = gif_writer_close(writer);
    bool written = problem == NULL && file_write(flags->output, gif);

    if (problem != NULL) {
        log_line(LOG_ERROR, "%s: %s", path, problem);
    } else if (!written) {
        log_line(LOG_ERROR, "cannot write %s: %s", flags->output, strerror(errno));
    }
    free((void *)gif.data);
    return written;
}

int command_gif(int argc, char **argv)
{
    GifOptions flags = {0};
    const char *path = options_parse(&usage, argc, argv, &flags).operands[0];
    Bytes contents;

    if (flags.output == NULL) {
        options_fail(&usage, "missing -o OUT.gif");
    }
    if (!file_read(path, REPLAY_BYTES_MAX, &contents)) {
        log_line(LOG_ERROR, "cannot read %s: %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    bool converted = convert(path, contents, &flags);
    free((void *)contents.data);
    return converted ? EXIT_SUCCESS : EXIT_FAILURE;
}
