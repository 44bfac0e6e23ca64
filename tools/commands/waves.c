/* waves.c: prints a generated mode's waves, a JSON line each. */
#include "server/content/level.h"
#include "server/sim/endless.h"
#include "server/sim/survival.h"
#include "tools/commands/level_input.h"
#include "tools/commands/subcommands.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct WavesOptions {
    Mode mode;
    uint64_t seed, from, count;
    const char *levels;
} WavesOptions;

static const Option options[] = {
    {.name = "mode",
     .type = OPTION_MODE,
     .offset = offsetof(WavesOptions, mode),
     .placeholder = "M",
     .help = "a generated mode",
     .preset = "endless"},
    SEED_OPTION(WavesOptions),
    {.name = "from",
     .type = OPTION_WHOLE,
     .offset = offsetof(WavesOptions, from),
     .placeholder = "A",
     .help = "the first wave",
     .preset = "1",
     .min = 1,
     .max = WAVE_MAX},
    {.name = "count",
     .type = OPTION_WHOLE,
     .offset = offsetof(WavesOptions, count),
     .placeholder = "N",
     .help = "how many waves",
     .preset = "30",
     .min = 1,
     .max = WAVE_MAX},
    LEVELS_OPTION(WavesOptions),
};

static const Usage usage = {
    .program = "crownfire-tool waves",
    .summary = "Prints a JSON line for each wave of endless, rhythm or survival.",
    .options = options,
    .option_count = COUNT_OF(options),
};

static void print_wave(const Stage *stage, Wave wave)
{
    static const char *const kinds[] = {
        [WAVE_ENEMY] = "enemy", [WAVE_POWER_UP] = "powerup", [WAVE_BOSS] = "boss"};
    static const char *const beats[] = {
        [BEAT_REST] = "rest", [BEAT_BUILD] = "build", [BEAT_PEAK] = "peak"};

    printf("{\"wave\":%" PRIu64 ",\"digits\":\"%s\",\"kind\":\"%s\",\"sprite\":%d,\"pause\":%g,"
           "\"height\":%d,\"pattern\":%d,\"ships\":%d,\"speed\":%d",
           wave.number, wave.digits, kinds[wave.kind], wave.sprite,
           (double)wave.pause_ticks / TICKS_PER_SECOND, wave.height, wave.pattern, wave.ships,
           wave.speed);
    if (wave.kind == WAVE_ENEMY) {
        fputs(",\"enemy\":", stdout);
        level_input_print_text(
            stage->enemies[stage->rules.endless.enemies.kinds[wave.sprite]].name);
    }
    if (wave.beat != BEAT_NONE) {
        printf(",\"beat\":\"%s\"", beats[wave.beat]);
    }
    puts("}");
}

static void print_survival_wave(const Stage *stage, uint64_t number)
{
    Horde horde = survival_wave(&stage->rules.survival, number);

    printf("{\"wave\":%" PRIu64, number);
    for (HordeRole role = 0; role < HORDE_ROLE_COUNT; role++) {
        printf(",\"%s\":%" PRIu64, horde_role_name(role), horde.counts[role]);
    }
    printf(",\"threshold\":%" PRIu64 "}\n", horde.threshold);
}

int command_waves(int argc, char **argv)
{
    WavesOptions request = {0};
    options_parse(&usage, argc, argv, &request);
    if (request.mode == MODE_CAMPAIGN) {
        options_fail(&usage, "the campaign has levels, not waves; try trace or plot");
    }
    Content *content = level_input_load(request.levels, NULL);
    if (content == NULL) {
        return EXIT_FAILURE;
    }
    const Stage *stage = content_mode(content, request.mode).stages;
    Wave (*generate)(uint64_t, uint64_t, uint32_t) =
        request.mode == MODE_RHYTHM ? rhythm_wave : endless_wave;

    for (uint64_t n = request.from; n < request.from + request.count && !ferror(stdout); n++) {
        if (request.mode == MODE_SURVIVAL) {
            print_survival_wave(stage, n);
        } else {
            print_wave(stage, generate(request.seed, n, stage->rules.endless.enemies.count));
        }
    }
    content_release(content);
    return EXIT_SUCCESS;
}
