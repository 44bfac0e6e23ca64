/* plot.c: draws a level or a mode as an SVG file. */
#include "tools/authoring/plot.h"
#include "server/content/pack.h"
#include "shared/log.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Usage usage = {
    .program = "crownfire-tool plot",
    .operands = "[FILE]",
    .summary = "Draws a level or a mode, with time from left to right.",
    .epilogue = "Without --kill-after, an enemy in the way lasts 10 s, and a boss 30 s.",
    .operands_max = 1,
    .options = level_input_options,
    .option_count = LEVEL_INPUT_OPTION_COUNT,
};

static void draw(FILE *out, const DryRunDef *def)
{
    RunSummary run_summary = run_summary_make(def);
    const char *name = def->run.stage_count > 1 ? "Campaign" : run_summary.stages->assets.title;
    char title[2 * TEXT_BYTES_MAX];

    if (def->run.mode == MODE_CAMPAIGN) {
        snprintf(title, sizeof title, "%s", name);
    } else {
        snprintf(title, sizeof title, "%s, seed %" PRIu64, name, def->run.seed);
    }
    if (run_summary.ending == ENDING_TIME_UP && def->duration_ticks == 0) {
        log_line(LOG_INFO, "drew only the first %u s; --seconds draws more",
                 run_summary.length_ticks / TICKS_PER_SECOND);
    }
    plot_write(out, &run_summary, title);
    run_summary_free(&run_summary);
}

static bool write_plot(const char *path, const DryRunDef *def)
{
    if (strcmp(path, "-") == 0) {
        draw(stdout, def);
        return true;
    }
    FILE *out = fopen(path, "w");
    if (out == NULL) {
        return false;
    }
    draw(out, def);

    bool written = !ferror(out);
    return fclose(out) == 0 && written;
}

/* A mistyped --output must not overwrite a level, its map or a pack. */
static bool is_level_or_map(const char *path)
{
    return fnmatch("*.json", path, FNM_CASEFOLD) == 0 ||
           fnmatch("*.png", path, FNM_CASEFOLD) == 0 || pack_has_suffix(path);
}

int command_plot(int argc, char **argv)
{
    LevelInput input;
    const char *file = level_input_parse(&usage, argc, argv, &input);
    if (input.output == NULL) {
        options_fail(&usage, "missing -o OUT.svg");
    }
    if (is_level_or_map(input.output)) {
        options_fail(&usage, "-o names the SVG to write, and %s is named like a level or a map",
                     input.output);
    }
    Content *content = level_input_load(input.levels, file);
    DryRunDef def;
    bool done = content != NULL && level_input_dry_run(&input, content, &def);

    if (done && !write_plot(input.output, &def)) {
        log_line(LOG_ERROR, "cannot write %s: %s", input.output, strerror(errno));
        done = false;
    }
    content_release(content);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
