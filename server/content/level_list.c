#include "server/content/level_list.h"

#include "server/content/named_file.h"
#include "server/content/units.h"
#include "shared/json/json.h"
#include "shared/json/spelling.h"
#include "shared/json/validate.h"

#include <stdlib.h>
#include <string.h>

static const Shape campaign_shape = {
    .keys = PROPERTIES(
        {"version", &version_shape, "Of the format."},
        {"levels", LIST(&text_shape, 1, CAMPAIGN_LEVEL_MAX), "Files, in playing order.", REQUIRED},
        {0})};

static void add(LevelList *list, Level *level)
{
    if (level != NULL) {
        list->levels[list->count++] = level;
    }
}

static LevelList load_campaign(const Catalogue *catalogue, const char *path, cJSON *json,
                               Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    Arena scratch = {0};
    const Value *names =
        value_get(validate(json, &campaign_shape, path, &scratch, report), "levels");
    char *id = level_id(path);
    LevelList list = {0};

    if (!text_is_printable(id)) {
        report_add(report, SEVERITY_ERROR, path, "", "the file's name must be plain UTF-8 text");
    }
    FOR_EACH_ITEM (name, names) {
        char *file = named_file_locate(report, name);
        add(&list, file == NULL ? NULL : level_load(catalogue, file, report));
        free(file);
    }
    while (report->found[SEVERITY_ERROR] != errors && list.count > 0) {
        level_release(list.levels[--list.count]);
    }
    if (list.count > 0) {
        list.levels[0]->stage.id = arena_copy_text(&list.levels[0]->arena, id);
    }
    free(id);
    arena_free(&scratch);
    return list;
}

LevelList level_list_load(const Catalogue *catalogue, const char *path, Report *report)
{
    cJSON *json = json_read(path, report);
    const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(json, "levels"), 0);
    LevelList list = {0};

    if (cJSON_IsString(first)) {
        return load_campaign(catalogue, path, json, report);
    }
    add(&list, level_from_json(catalogue, path, json, report));
    return list;
}
