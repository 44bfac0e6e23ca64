#include "server/content/pack_make.h"

#include "server/content/level_list.h"
#include "server/content/pack_manifest.h"
#include "server/content/pack_zip.h"
#include "shared/files.h"
#include "shared/json/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The loader itself says which files belong, by reading them. */
static bool gather(const Catalogue *catalogue, const char *path, Pack *pack, Report *report)
{
    FileSource source = {.copies = pack, .root_length = path_folder_length(path)};
    const char *name = path + source.root_length;
    Bytes text;

    if (!file_read(path, PACK_UNPACKED_BYTES_MAX, &text)) {
        report_add(report, SEVERITY_ERROR, path, "", "cannot open the file: %s", strerror(errno));
        return false;
    }
    const char *problem = pack_manifest_add(pack, name);
    LevelList list = {0};

    problem = problem != NULL ? problem : pack_add(pack, name, text);
    if (problem != NULL) {
        report_add(report, SEVERITY_ERROR, path, "", "%s", problem);
    } else {
        cJSON *json = json_parse(path, (const char *)text.data, text.size, report);
        list = level_list_from_json(catalogue, &source, path, json, report);
    }
    bool is_sound = list.count != 0;

    level_list_release(&list);
    free((void *)text.data);
    return is_sound;
}

/* A folder allows more than a pack does, such as a map whose name does not end in ".png". */
static bool loads(const Catalogue *catalogue, const char *path, Bytes archive, Report *report)
{
    Report own = {0};
    LevelList list = level_list_from_pack(catalogue, path, archive, &own);
    bool is_sound = list.count != 0;

    for (size_t i = 0; i < own.count; i++) {
        if (own.problems[i].severity == SEVERITY_ERROR) {
            report_add(report, SEVERITY_ERROR, path, "", "it would not load as a pack: %s",
                       own.problems[i].cause);
        }
    }
    level_list_release(&list);
    report_free(&own);
    return is_sound;
}

bool pack_make(const Catalogue *catalogue, const char *level_path, Bytes *archive, Report *report)
{
    Pack pack = {0};

    *archive = (Bytes){0};
    if (gather(catalogue, level_path, &pack, report) &&
        pack_zip_encode(&pack, level_path, archive, report) &&
        !loads(catalogue, level_path, *archive, report)) {
        free((void *)archive->data);
        *archive = (Bytes){0};
    }
    pack_free(&pack);
    return archive->data != NULL;
}

bool pack_write(const Catalogue *catalogue, const char *level_path, const char *zip_path,
                Report *report)
{
    /* A mistyped name must not overwrite a level or its map. */
    if (!pack_has_suffix(zip_path)) {
        report_add(report, SEVERITY_ERROR, zip_path, "", "a pack's name must end in " PACK_SUFFIX);
        return false;
    }
    Bytes archive;
    bool is_written = pack_make(catalogue, level_path, &archive, report);

    if (is_written && !file_write(zip_path, archive)) {
        report_add(report, SEVERITY_ERROR, zip_path, "", "cannot write it: %s", strerror(errno));
        is_written = false;
    }
    free((void *)archive.data);
    return is_written;
}
