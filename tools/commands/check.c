/* check.c: lists the errors and warnings in level files, and summarises the valid ones. */
#include "server/content/level_list.h"
#include "shared/places.h"
#include "tools/authoring/dry_run_warnings.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct CheckOptions {
    const char *levels;
} CheckOptions;

static const Option options[] = {LEVELS_OPTION(CheckOptions)};

static const Usage usage = {
    .program = "crownfire-tool check",
    .operands = "FILE...",
    .summary = "Lists the errors and warnings in levels, campaigns and packs, and fails if there "
               "is an error.",
    .epilogue = "A catalogue's file, such as enemies.json, is checked with the rest of its folder.",
    .operands_min = 1,
    .operands_max = INT_MAX,
    .options = options,
    .option_count = COUNT_OF(options),
};

static void play_level(const Level *level)
{
    Report report = {0};
    DryRunDef def = dry_run_for_level(&level->stage);
    RunSummary run_summary = run_summary_make(&def);

    dry_run_warn(&run_summary, level->file, &report);
    report_print(&report, stdout);
    printf("%s: ok: length %.1f s, enemies %" PRIu64 ", peak on screen %d%s\n", level->file,
           (double)run_summary.length_ticks / TICKS_PER_SECOND, run_summary.enemies,
           run_summary.peak_on_screen,
           run_summary.ending == ENDING_TIME_UP ? ", in the part that was played" : "");
    run_summary_free(&run_summary);
    report_free(&report);
}

static bool check_levels(const Catalogue *catalogue, const char *path)
{
    Report report = {0};
    LevelList list = level_list_load(catalogue, path, &report);

    report_print(&report, stdout);
    report_free(&report);
    for (uint32_t i = 0; i < list.count; i++) {
        play_level(list.levels[i]);
        level_release(list.levels[i]);
    }
    return list.count != 0;
}

static bool check_catalogue(const char *folder, const char *path)
{
    Report report = {0};
    Content *content = content_load(&(ContentSources){.shipped_dir = folder}, NULL, &report);
    bool sound = content != NULL;

    report_print(&report, stdout);
    if (sound) {
        printf("%s: ok: part of a sound catalogue\n", path);
    }
    content_release(content);
    report_free(&report);
    return sound;
}

/* The schema counts too, so that every JSON file in a catalogue's folder can be named at once. */
static bool is_in_catalogue(const char *folder, const char *name)
{
    char *rules = places_join(folder, "rules.json");
    bool found = (catalogue_has_file(name) || strcmp(name, "level.schema.json") == 0) &&
                 access(rules, F_OK) == 0;
    free(rules);
    return found;
}

/* Loads the catalogue on first need, since the files to check may be its own, and broken. */
static bool check_file(const char *levels, Catalogue **catalogue, const char *path)
{
    Arena arena = {0};
    const char *folder = dirname(arena_copy_text(&arena, path));
    bool sound = false;

    if (is_in_catalogue(folder, basename(arena_copy_text(&arena, path)))) {
        sound = check_catalogue(folder, path);
    } else {
        if (*catalogue == NULL) {
            *catalogue = level_input_catalogue(levels, stdout);
        }
        sound = *catalogue != NULL && check_levels(*catalogue, path);
    }
    arena_free(&arena);
    return sound;
}

int command_check(int argc, char **argv)
{
    CheckOptions request = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &request);
    Catalogue *catalogue = NULL;
    bool sound = true;

    for (int i = 0; i < arguments.operand_count; i++) {
        sound = check_file(request.levels, &catalogue, arguments.operands[i]) && sound;
    }
    catalogue_free(catalogue);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
