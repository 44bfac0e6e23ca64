/* level_input.h: what the author's commands work on: a level file or a mode, with the catalogue. */
#pragma once

#include "server/content/catalogue.h"
#include "server/content/content.h"
#include "shared/options.h"
#include "tools/authoring/dry_run.h"

/* The flags of `trace` and `plot`. */
typedef struct LevelInput {
    Mode mode;
    uint64_t seed, start_wave, crew;
    double kill_after, seconds, boss_health;
    const char *ship;
    Point ship_centre; /* read from `ship` */
    const char *levels;
    const char *output;
} LevelInput;

#define SEED_OPTION(Values)                                                          \
    {                                                                                \
        .name = "seed", .type = OPTION_WHOLE, .offset = offsetof(Values, seed),      \
        .placeholder = "S", .help = "of the run", .preset = "555", .max = UINT64_MAX \
    }
#define LEVELS_OPTION(Values)                                                               \
    {                                                                                       \
        .name = "levels", .type = OPTION_TEXT, .offset = offsetof(Values, levels),          \
        .placeholder = "DIR", .help = "the catalogue's folder, in place of the shipped one" \
    }

/* The last row is --output, which only `plot` takes. */
enum { LEVEL_INPUT_OPTION_COUNT = 10 };
extern const Option level_input_options[LEVEL_INPUT_OPTION_COUNT];

/* `levels` and `file` may be NULL. Problems go to standard error, and an error gives NULL. */
Content *level_input_load(const char *levels, const char *file);

/* `levels` may be NULL. Problems go to `stream`, and an error gives NULL. */
Catalogue *level_input_catalogue(const char *levels, FILE *stream);

/* Exits on wrong usage. Gives the level's file, or NULL for a mode. */
const char *level_input_parse(const Usage *usage, int argc, char **argv, LevelInput *input);
/* Kills enemies as a crew would, unless the flags say otherwise. False after printing why. */
bool level_input_dry_run(const LevelInput *input, const Content *content, DryRunDef *def);
/* Prints a JSON string, quotes and all. */
void level_input_print_text(const char *text);
