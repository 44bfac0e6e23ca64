#include "server/content/level_list.h"

#include "server/content/named_file.h"
#include "server/content/pack_manifest.h"
#include "server/content/pack_zip.h"
#include "server/content/units.h"
#include "shared/json/json.h"
#include "shared/json/validate.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A small file can name the same large level a hundred times. */
enum { CAMPAIGN_COST_BYTES_MAX = 64 << 20 };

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

void level_list_release(LevelList *list)
{
    while (list->count > 0) {
        level_release(list->levels[--list->count]);
    }
}

static void name_after(LevelList *list, const char *path, Report *report)
{
    char *id = level_id(path);

    if (!level_check_id(id, path, report)) {
        level_list_release(list);
    } else if (list->count > 0) {
        list->levels[0]->stage.id = arena_copy_text(&list->levels[0]->arena, id);
    }
    free(id);
}

static cJSON *parse(const char *path, Bytes contents, Report *report)
{
    return json_parse(path, (const char *)contents.data, contents.size, report);
}

static Level *load_member(const Catalogue *catalogue, FileSource *source, const Value *name,
                          Report *report)
{
    NamedFile file = named_file_read(source, name, report);
    cJSON *json = file.path == NULL ? NULL : parse(file.path, file.contents, report);
    Level *level = NULL;

    if (level_list_is_campaign(json)) {
        value_error(report, name, "\"%s\" is a campaign; list its levels instead", name->text);
        cJSON_Delete(json);
    } else if (json != NULL) {
        level = level_from_json(catalogue, source, file.path, json, report);
    }
    named_file_free(&file);
    return level;
}

static LevelList load_campaign(const Catalogue *catalogue, FileSource *source, const char *path,
                               cJSON *json, Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    Arena scratch = {0};
    const Value *names =
        value_get(validate(json, &campaign_shape, path, &scratch, report), "levels");
    LevelList list = {0};

    FOR_EACH_ITEM (name, names) {
        add(&list, load_member(catalogue, source, name, report));
        if (source->cost_bytes > CAMPAIGN_COST_BYTES_MAX) {
            value_error(report, name,
                        "with this level the campaign is over the limit of 64 MiB, of files, "
                        "pixels and compiled levels together");
            break;
        }
    }
    if (report->found[SEVERITY_ERROR] != errors) {
        level_list_release(&list);
    }
    name_after(&list, path, report);
    arena_free(&scratch);
    return list;
}

bool level_list_is_campaign(const cJSON *json)
{
    return cJSON_HasObjectItem(json, "levels") && !cJSON_HasObjectItem(json, "commands") &&
           !cJSON_HasObjectItem(json, "waves") && !cJSON_HasObjectItem(json, "map");
}

LevelList level_list_from_json(const Catalogue *catalogue, FileSource *source, const char *path,
                               cJSON *json, Report *report)
{
    LevelList list = {0};

    if (level_list_is_campaign(json)) {
        return load_campaign(catalogue, source, path, json, report);
    }
    add(&list, level_from_json(catalogue, source, path, json, report));
    return list;
}

static void warn_of_unused_levels(const Pack *pack, const char *path, Report *report)
{
    for (const PackFile *file = pack->files; file < pack->files + pack->count; file++) {
        if (!file->is_used && fnmatch("*.json", file->key, 0) == 0) {
            report_add(report, SEVERITY_WARNING, path, file->name,
                       "never played: no campaign in the pack lists it");
        }
    }
}

LevelList level_list_from_pack(const Catalogue *catalogue, const char *path, Bytes archive,
                               Report *report)
{
    Pack pack = {0};
    FileSource source = {.pack = &pack, .root_length = strlen(path) + 1};
    NamedFile first = pack_zip_decode(&pack, path, archive, report)
                          ? pack_manifest_read_main(&source, path, report)
                          : (NamedFile){0};
    LevelList list = {0};

    if (first.path != NULL) {
        list = level_list_from_json(catalogue, &source, first.path,
                                    parse(first.path, first.contents, report), report);
    }
    if (list.count != 0) {
        warn_of_unused_levels(&pack, path, report);
        name_after(&list, path, report);
    }
    named_file_free(&first);
    pack_free(&pack);
    return list;
}

LevelList level_list_load(const Catalogue *catalogue, const char *path, Report *report)
{
    if (!pack_has_suffix(path)) {
        return level_list_from_json(catalogue, &(FileSource){0}, path, json_read(path, report),
                                    report);
    }
    Bytes archive;
    LevelList list = {0};

    if (pack_zip_read(path, &archive, report)) {
        list = level_list_from_pack(catalogue, path, archive, report);
    }
    free((void *)archive.data);
    return list;
}
