/* level_fuzz.c: whatever level, campaign or pack the loader accepts can be journalled and played.
 */
#include "server/content/level_list.h"
#include "server/content/named_file.h"
#include "server/content/pack_zip.h"
#include "shared/files.h"
#include "shared/json/json.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

#define LEVEL_PATH LEVELS_DIR "/campaign/fuzzed.json"
#define PACK_PATH "fuzzed.zip"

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

/* From shortly before one command of one level, since only some seconds are played. */
static void play(const LevelList *list, size_t choice)
{
    Stage *stages = allocate(list->count, sizeof *stages);
    for (uint32_t i = 0; i < list->count; i++) {
        stages[i] = list->levels[i]->stage;
    }
    ContentBundle *bundle = content_bundle_from_stages(stages, list->count);
    const Stage *stage = &stages[choice / 2 % list->count];
    uint32_t from = stage->command_count == 0 || choice % 2 == 0
                        ? 0
                        : stage->commands[choice / 2 % stage->command_count].at_ticks;

    REQUIRE(bundle != NULL);
    play_briefly(bundle, (RunDef){.mode = MODE_CAMPAIGN,
                                  .start_wave = 1 + (uint64_t)(stage - stages),
                                  .start_at_ticks = from,
                                  .lives = DEFAULT_LIVES});
    content_bundle_release(bundle);
    free(stages);
}

static Bytes shipped_map(void)
{
    static Bytes map;

    REQUIRE(map.data != NULL || file_read(LEVELS_DIR "/campaign/vault.png", PACK_BYTES_MAX, &map));
    return map;
}

/* Few changes to an archive's bytes pass its checksums, so pack.json describes one. Names go in
 * unchecked. */
static LevelList load_described_pack(const cJSON *files, Report *report)
{
    Pack pack = {.files = allocate((size_t)cJSON_GetArraySize(files), sizeof(PackFile))};
    const cJSON *file = NULL;

    cJSON_ArrayForEach (file, files) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(file, "name"));
        char *text = cJSON_PrintUnformatted(cJSON_GetObjectItem(file, "json"));
        Bytes contents = shipped_map();
        if (text != NULL) {
            contents = (Bytes){(uint8_t *)arena_copy_text(&pack.arena, text), strlen(text)};
        }
        pack.files[pack.count++] =
            (PackFile){.name = name == NULL ? "" : name, .contents = contents};
        cJSON_free(text);
    }
    Bytes archive = {0};
    LevelList list = {0};

    if (pack_zip_encode(&pack, PACK_PATH, &archive, report)) {
        list = level_list_from_pack(shipped_catalogue(), PACK_PATH, archive, report);
    }
    free((void *)archive.data);
    pack_free(&pack);
    return list;
}

static LevelList load(const char *text, size_t size, Report *report)
{
    if (strncmp(text, "PK", 2) == 0) {
        return level_list_from_pack(shipped_catalogue(), PACK_PATH,
                                    (Bytes){(const uint8_t *)text, size}, report);
    }
    cJSON *json = json_parse(LEVEL_PATH, text, size, report);
    const cJSON *files = cJSON_GetObjectItemCaseSensitive(json, "pack");

    if (!cJSON_IsArray(files)) {
        return level_list_from_json(shipped_catalogue(), &(FileSource){0}, LEVEL_PATH, json,
                                    report);
    }
    LevelList list = load_described_pack(files, report);
    cJSON_Delete(json);
    return list;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(allocate(size + 1, 1), data, size);
    Report report = {0};
    LevelList list = load(text, size, &report);

    REQUIRE((list.count == 0) == (report.found[SEVERITY_ERROR] > 0));
    if (list.count != 0) {
        play(&list, size);
    }
    level_list_release(&list);
    report_free(&report);
    free(text);
    return 0;
}
