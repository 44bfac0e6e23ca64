#include "tools/editor/model/map_files.h"

#include "server/content/named_file.h"
#include "shared/files.h"

#include <stdlib.h>

enum { PNG_BYTES_MAX = 64 << 20 };

char *map_files_path(const LevelFile *file, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(level_file_path(file));
    return g_build_filename(folder, name, NULL);
}

static GBytes *read_disk(const LevelFile *file, const char *name)
{
    g_autofree char *path = map_files_path(file, name);
    Bytes png = {0};

    return named_file_is_inside(level_file_path(file), name) &&
                   g_file_test(path, G_FILE_TEST_IS_REGULAR) && file_read(path, PNG_BYTES_MAX, &png)
               ? g_bytes_new_with_free_func(png.data, png.size, free, (void *)png.data)
               : NULL;
}

const char *map_files_seen(const LevelFile *file, const char *name)
{
    return file->maps_seen != NULL ? g_hash_table_lookup(file->maps_seen, name) : NULL;
}

void map_files_set_seen(LevelFile *file, const char *name, const char *checksum)
{
    if (file->maps_seen == NULL) {
        file->maps_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    g_hash_table_insert(file->maps_seen, g_strdup(name), g_strdup(checksum));
}

static char *checksum_of(GBytes *png)
{
    return png != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png) : NULL;
}

static void note_seen(LevelFile *file, const char *name, GBytes *png)
{
    g_autofree char *checksum = checksum_of(png);
    map_files_set_seen(file, name, checksum);
}

GBytes *map_files_read(LevelFile *file, const Document *document, const char *name)
{
    GBytes *png = g_hash_table_lookup(document->paintings, name);

    if (png != NULL) {
        return g_bytes_ref(png);
    }
    png = read_disk(file, name);
    note_seen(file, name, png);
    return png;
}

void map_files_take_along(LevelFile *file, LevelFile *other, Document *document)
{
    g_autoptr(GPtrArray) maps = level_json_maps(document->level);

    for (guint i = 0; i < maps->len; i++) {
        const char *name = member_text(maps->pdata[i], "file", "");
        g_autoptr(GBytes) png = map_files_read(file, document, name);
        document_set_painting(document, name, png);
        map_files_set_seen(other, name, map_files_seen(file, name));
    }
}

GPtrArray *map_files_unsaved(const Document *document)
{
    g_autoptr(GPtrArray) maps = level_json_maps(document->level);
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < maps->len; i++) {
        const char *name = member_text(maps->pdata[i], "file", "");
        if (g_hash_table_contains(document->paintings, name)) {
            g_ptr_array_add(names, (void *)name);
        }
    }
    return names;
}

static bool is_as_painted(GBytes *disk, const Document *document, const char *name)
{
    GBytes *painting = g_hash_table_lookup(document->paintings, name);
    return disk != NULL && painting != NULL && g_bytes_equal(disk, painting);
}

void map_files_drop_saved(const LevelFile *file, Document *document)
{
    g_autoptr(GPtrArray) names = map_files_unsaved(document);

    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GBytes) disk = read_disk(file, names->pdata[i]);
        if (is_as_painted(disk, document, names->pdata[i])) {
            document_set_painting(document, names->pdata[i], NULL);
        }
    }
}

const char *map_files_find_changed(const LevelFile *file, const Document *document)
{
    g_autoptr(GPtrArray) names = map_files_unsaved(document);

    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GBytes) disk = read_disk(file, names->pdata[i]);
        g_autofree char *checksum = checksum_of(disk);
        if (disk != NULL && !is_as_painted(disk, document, names->pdata[i]) &&
            g_strcmp0(checksum, map_files_seen(file, names->pdata[i])) != 0) {
            return names->pdata[i];
        }
    }
    return NULL;
}

void map_files_overrule(LevelFile *file, const char *name)
{
    g_autoptr(GBytes) disk = read_disk(file, name);
    note_seen(file, name, disk);
}

static char *save_map(LevelFile *file, const char *name, GBytes *png)
{
    g_autofree char *path = map_files_path(file, name);
    g_autofree char *home = g_path_get_dirname(file->path);
    g_autofree char *folder = g_path_get_dirname(path);

    if (g_file_test(home, G_FILE_TEST_IS_DIR) && named_file_is_inside(file->path, name)) {
        (void)g_mkdir_with_parents(folder, 0777); /* a failure shows in the write */
    }
    if (!named_file_is_inside(file->path, name)) {
        return g_strdup_printf("The map %s is outside the level's folder.", name);
    }
    char *problem = level_file_write(path, png);
    if (problem == NULL) {
        note_seen(file, name, png);
    }
    return problem;
}

char *map_files_save(LevelFile *file, const Document *document)
{
    g_autoptr(GPtrArray) names = map_files_unsaved(document);
    const char *changed = map_files_find_changed(file, document);
    char *problem = changed != NULL ? g_strdup_printf("%s has changed on disk.", changed) : NULL;

    for (guint i = 0; problem == NULL && i < names->len; i++) {
        problem = save_map(file, names->pdata[i],
                           g_hash_table_lookup(document->paintings, names->pdata[i]));
    }
    return problem;
}
