#include "tools/commands/level_input.h"

#include "shared/log.h"
#include "shared/places.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

enum { GENERATED_SECONDS = 180, SECONDS_MAX = DRY_RUN_TICKS_MAX / TICKS_PER_SECOND };

const Option level_input_options[LEVEL_INPUT_OPTION_COUNT] = {
    {.name = "mode",
     .type = OPTION_MODE,
     .offset = offsetof(LevelInput, mode),
     .placeholder = "M",
     .help = "a mode, in place of FILE"},
    SEED_OPTION(LevelInput),
    {.name = "start-wave",
     .type = OPTION_WHOLE,
     .offset = offsetof(LevelInput, start_wave),
     .placeholder = "W",
     .help = "the first wave, or the campaign's first level",
     .preset = "1",
     .min = 1,
     .max = WAVE_MAX},
    {.name = "crew",
     .type = OPTION_WHOLE,
     .offset = offsetof(LevelInput, crew),
     .placeholder = "N",
     .help = "send what a crew of this size would meet",
     .preset = "1",
     .min = 1,
     .max = SEAT_MAX},
    {.name = "kill-after",
     .type = OPTION_DECIMAL,
     .offset = offsetof(LevelInput, kill_after),
     .placeholder = "S",
     .help = "kill each enemy this many seconds after its spawn",
     .max = SECONDS_MAX},
    {.name = "seconds",
     .type = OPTION_DECIMAL,
     .offset = offsetof(LevelInput, seconds),
     .placeholder = "S",
     .help = "stop after this long; a generated mode stops after 180",
     .max = SECONDS_MAX},
    {.name = "ship",
     .type = OPTION_TEXT,
     .offset = offsetof(LevelInput, ship),
     .placeholder = "X,Y",
     .help = "a stand-in ship with its centre at this pixel, to aim at and chase"},
    {.name = "boss-health",
     .type = OPTION_DECIMAL,
     .offset = offsetof(LevelInput, boss_health),
     .placeholder = "F",
     .help = "bring each boss down to this fraction of its health",
     .max = 1},
    LEVELS_OPTION(LevelInput),
    {.name = "output",
     .letter = 'o',
     .type = OPTION_TEXT,
     .offset = offsetof(LevelInput, output),
     .placeholder = "OUT.svg",
     .help = "the file to write, or - for standard output"},
};

Content *level_input_load(const char *levels, const char *file)
{
    char *shipped = places_shipped_levels();
    ContentSources sources = {.shipped_dir = levels != NULL ? levels : shipped, .level_file = file};
    Report report = {0};
    Content *content = content_load(&sources, NULL, &report);

    report_print(&report, stderr);
    report_free(&report);
    free(shipped);
    return content;
}

Catalogue *level_input_catalogue(const char *levels, FILE *stream)
{
    char *shipped = places_shipped_levels();
    Report report = {0};
    Catalogue *catalogue = catalogue_load(levels != NULL ? levels : shipped, &report);

    report_print(&report, stream);
    report_free(&report);
    free(shipped);
    return catalogue;
}

static bool read_pixel(const char *text, Point *pixel)
{
    char *comma = NULL;
    char *end = NULL;
    long x = strtol(text, &comma, 10);

    if (comma == text || *comma != ',') {
        return false;
    }
    long y = strtol(comma + 1, &end, 10);
    *pixel = (Point){(int)x, (int)y};
    return end != comma + 1 && *end == '\0' && x >= 0 && x < GRID_WIDTH && y >= 0 &&
           y < GRID_HEIGHT;
}

const char *level_input_parse(const Usage *usage, int argc, char **argv, LevelInput *input)
{
    *input = (LevelInput){.mode = MODE_COUNT, .kill_after = -1, .seconds = -1, .boss_health = -1};
    Arguments arguments = options_parse(usage, argc, argv, input);

    if ((arguments.operand_count == 1) == (input->mode != MODE_COUNT)) {
        options_fail(usage, "give either FILE or --mode");
    }
    if (input->ship != NULL && !read_pixel(input->ship, &input->ship_centre)) {
        options_fail(usage, "--ship takes a pixel from 0,0 to %d,%d, such as 10,24", GRID_WIDTH - 1,
                     GRID_HEIGHT - 1);
    }
    return arguments.operand_count == 1 ? arguments.operands[0] : NULL;
}

static int32_t ticks_of(double seconds)
{
    return (int32_t)lround(seconds * TICKS_PER_SECOND);
}

bool level_input_dry_run(const LevelInput *input, const Content *content, DryRunDef *def)
{
    bool is_file = input->mode == MODE_COUNT;
    Playlist playlist =
        is_file ? content_chosen_level(content) : content_mode(content, input->mode);

    if (playlist.count == 0) {
        log_line(LOG_ERROR, "the campaign has no levels");
        return false;
    }
    if (input->mode == MODE_CAMPAIGN && input->start_wave > playlist.count) {
        log_line(LOG_ERROR, "--start-wave is past the campaign's last level, %u", playlist.count);
        return false;
    }
    *def = dry_run_for_level(playlist.stages);
    def->run.mode = is_file ? MODE_CAMPAIGN : input->mode;
    def->run.stage_count = playlist.count;
    def->run.seed = input->seed;
    def->run.least_crew = (int)input->crew;
    def->run.start_wave = input->start_wave;
    if (def->run.mode != MODE_CAMPAIGN) {
        def->duration_ticks = GENERATED_SECONDS * TICKS_PER_SECOND;
        def->kills_only_if_waited_for = false;
    }
    def->has_ship = input->ship != NULL;
    def->ship = input->ship_centre;
    if (input->boss_health >= 0) {
        def->boss_health = (uint32_t)max_int((int)lround(input->boss_health * FRACTION_ONE), 1);
    }
    if (input->seconds >= 0) {
        def->duration_ticks = (uint32_t)max_int(ticks_of(input->seconds), 1);
    }
    if (input->kill_after >= 0) {
        def->kill_after_ticks = def->boss_kill_after_ticks = ticks_of(input->kill_after);
        def->kills_only_if_waited_for = false;
    }
    return true;
}

void level_input_print_text(const char *text)
{
    cJSON *string = cJSON_CreateStringReference(text);
    char *json = cJSON_PrintUnformatted(string);

    fputs(json, stdout);
    cJSON_free(json);
    cJSON_Delete(string);
}
