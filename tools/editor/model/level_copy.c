#include "tools/editor/model/level_copy.h"

#include "server/content/named_file.h"
#include "shared/json/json.h"

#include <string.h>

LevelCopy level_copy_make(const Catalogue *catalogue, const char *path, const char *text,
                          GHashTable *paintings)
{
    return (LevelCopy){catalogue, g_strdup(path), g_strdup(text),
                       paintings != NULL ? g_hash_table_ref(paintings) : NULL};
}

void level_copy_free(LevelCopy *copy)
{
    g_free(copy->path);
    g_free(copy->text);
    g_clear_pointer(&copy->paintings, g_hash_table_unref);
}

static void add_painting(void *name, void *png, void *pack)
{
    pack_add(pack, name, (Bytes){g_bytes_get_data(png, NULL), g_bytes_get_size(png)});
}

Level *level_copy_load(const LevelCopy *copy, const char *text, Report *report)
{
    Pack unsaved = {0};
    FileSource source = {.unsaved = &unsaved, .root_length = path_folder_length(copy->path)};

    if (copy->paintings != NULL) {
        g_hash_table_foreach(copy->paintings, add_painting, &unsaved);
    }
    Level *level = level_from_json(copy->catalogue, &source, copy->path,
                                   json_parse(copy->path, text, strlen(text), report), report);
    pack_free(&unsaved);
    return level;
}
