/* level_fuzz.c: whatever the loader accepts can be journalled and played. */
#include "server/content/level.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

static const Catalogue *shipped_catalogue(void)
{
    static Catalogue *catalogue;

    if (catalogue == NULL) {
        Report report = {0};
        catalogue = catalogue_load(LEVELS_DIR, &report);
        REQUIRE(catalogue != NULL);
        report_free(&report);
    }
    return catalogue;
}

/* From shortly before one of its commands, since only some seconds are played. */
static void play(const Stage *stage, size_t choice)
{
    ContentBundle *bundle = content_bundle_from_stages(stage, 1);
    uint32_t from = stage->command_count == 0 || choice % 2 == 0
                        ? 0
                        : stage->commands[choice / 2 % stage->command_count].at_ticks;

    REQUIRE(bundle != NULL);
    play_briefly(bundle, (RunDef){.mode = MODE_CAMPAIGN,
                                  .start_wave = 1,
                                  .start_at_ticks = from,
                                  .lives = DEFAULT_LIVES});
    content_bundle_release(bundle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(allocate(size + 1, 1), data, size);
    Report report = {0};
    Level *level =
        level_parse(shipped_catalogue(), LEVELS_DIR "/campaign/fuzzed.json", text, size, &report);

    REQUIRE((level == NULL) == (report.found[SEVERITY_ERROR] > 0));
    if (level != NULL) {
        play(&level->stage, size);
    }
    level_release(level);
    report_free(&report);
    free(text);
    return 0;
}
