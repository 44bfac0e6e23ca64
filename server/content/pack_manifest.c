#include "server/content/pack_manifest.h"

#include "server/content/level_list.h"
#include "server/content/units.h"
#include "shared/json/validate.h"
#include "shared/places.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MANIFEST_NAME "crownfire-pack.json"

enum { PACK_VERSION = 1 };

static const Shape manifest_shape = {
    .keys = PROPERTIES({"version", &version_shape, "Of the format.", REQUIRED},
                       {"main", &text_shape, "The level or campaign to play.", REQUIRED}, {0})};

/* The JSON files that lie in the fewest folders: an archive is often of one folder. */
typedef struct Topmost {
    PackFile *files[PACK_FILES_MAX];
    uint32_t count;
} Topmost;

static int depth_of(const char *name)
{
    int depth = 0;

    for (; *name != '\0'; name++) {
        depth += *name == '/';
    }
    return depth;
}

static void find_topmost(Pack *pack, Topmost *topmost)
{
    int least = INT_MAX;

    for (uint32_t i = 0; i < pack->count; i++) {
        int depth = depth_of(pack->files[i].name);
        if (depth <= least && fnmatch("*.json", pack->files[i].key, 0) == 0) {
            topmost->count = depth < least ? 0 : topmost->count;
            topmost->files[topmost->count++] = &pack->files[i];
            least = depth;
        }
    }
}

static bool is_manifest(const PackFile *file)
{
    return strcmp(file->key + path_folder_length(file->key), MANIFEST_NAME) == 0;
}

static NamedFile follow_manifest(FileSource *source, const char *path, PackFile *manifest,
                                 Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    char *own_path = places_join(path, manifest->name);
    Arena scratch = {0};
    cJSON *json = json_parse(own_path, (const char *)manifest->contents.data,
                             manifest->contents.size, report);
    const Value *root = validate(json, &manifest_shape, own_path, &scratch, report);
    NamedFile file = {0};

    manifest->is_used = true;
    if (report->found[SEVERITY_ERROR] == errors) {
        file = named_file_read(source, value_get(root, "main"), report);
    }
    arena_free(&scratch);
    free(own_path);
    return file;
}

/* Reports broken JSON, since that may be why the campaign is not found. */
static PackFile *only_campaign(const Topmost *topmost, const char *path, Report *report)
{
    size_t errors = report->found[SEVERITY_ERROR];
    PackFile *campaign = NULL;
    int count = 0;

    for (uint32_t i = 0; i < topmost->count; i++) {
        PackFile *file = topmost->files[i];
        char *own_path = places_join(path, file->name);
        cJSON *json =
            json_parse(own_path, (const char *)file->contents.data, file->contents.size, report);
        if (level_list_is_campaign(json)) {
            campaign = file;
            count++;
        }
        cJSON_Delete(json);
        free(own_path);
    }
    if (report->found[SEVERITY_ERROR] == errors && count != 1) {
        report_add(report, SEVERITY_ERROR, path, "",
                   "it holds both \"%s\" and \"%s\", and a pack plays one level or one campaign; "
                   "add one file such as {\"levels\": [\"one.json\", \"two.json\"]} beside them",
                   topmost->files[0]->name, topmost->files[1]->name);
    }
    return report->found[SEVERITY_ERROR] == errors ? campaign : NULL;
}

NamedFile pack_manifest_read_main(FileSource *source, const char *path, Report *report)
{
    Topmost topmost = {0};

    find_topmost(source->pack, &topmost);
    if (topmost.count == 0) {
        report_add(report, SEVERITY_ERROR, path, "", "the pack holds no level: no .json file");
        return (NamedFile){0};
    }
    for (uint32_t i = 0; i < topmost.count; i++) {
        if (is_manifest(topmost.files[i])) {
            return follow_manifest(source, path, topmost.files[i], report);
        }
    }
    PackFile *only = topmost.count == 1 ? topmost.files[0] : only_campaign(&topmost, path, report);
    return only == NULL ? (NamedFile){0}
                        : (NamedFile){places_join(path, only->name), pack_file_use(only)};
}

const char *pack_manifest_add(Pack *pack, const char *main_name)
{
    cJSON *json = cJSON_CreateObject();

    cJSON_AddNumberToObject(json, "version", PACK_VERSION);
    cJSON_AddStringToObject(json, "main", main_name);
    char *text = cJSON_PrintUnformatted(json);
    const char *problem = pack_add(pack, MANIFEST_NAME, (Bytes){(uint8_t *)text, strlen(text)});

    cJSON_free(text);
    cJSON_Delete(json);
    return problem;
}
