#include "tools/editor/model/level_file.h"

#include "tools/editor/model/map_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void set_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

/* Forgets any earlier file, and touches no disk. `path` may be NULL. */
static void reset_file(LevelFile *file, const char *path, const Document *document)
{
    set_text(&file->path, path);
    set_text(&file->seen, NULL);
    g_clear_pointer(&file->maps_seen, g_hash_table_unref);
    set_text(&file->saved_text, document->text);
}

void level_file_free(LevelFile *file)
{
    g_free(file->path);
    g_free(file->seen);
    g_free(file->saved_text);
    g_clear_pointer(&file->maps_seen, g_hash_table_unref);
    *file = (LevelFile){0};
}

const char *level_file_path(const LevelFile *file)
{
    return file->path != NULL ? file->path : "untitled.json";
}

bool level_file_is_saved(const LevelFile *file, const Document *document)
{
    g_autoptr(GPtrArray) painted = map_files_unsaved(document);
    return painted->len == 0 && g_strcmp0(file->saved_text, document->text) == 0;
}

static char *checksum_of(const char *bytes, size_t length)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);
}

static DiskFile broken(const char *place, const char *cause)
{
    return (DiskFile){DISK_BROKEN,
                      .problem = g_strconcat(place, place[0] != '\0' ? ": " : "", cause, NULL)};
}

static DiskFile parse(const char *path, const char *bytes, size_t length)
{
    Report report = {0};
    DiskFile disk = {DISK_CHANGED, .level = level_text_parse(path, bytes, length, &report)};

    if (disk.level == NULL) {
        disk = broken(report.problems[0].place, report.problems[0].cause);
    } else if (!cJSON_IsObject(disk.level) && !cJSON_IsArray(disk.level)) {
        cJSON_Delete(disk.level);
        disk = broken("", "a level is an object or a list");
    }
    report_free(&report);
    return disk;
}

DiskFile level_file_look(const LevelFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *bytes = NULL;
    gsize length = 0;
    struct stat status;

    if (file->path == NULL || stat(file->path, &status) != 0) {
        return file->path != NULL && errno != ENOENT
                   ? broken("", g_strerror(errno))
                   : (DiskFile){.state = file->seen == NULL ? DISK_SAME : DISK_MISSING};
    }
    if (!S_ISREG(status.st_mode)) {
        return broken("", "it is not an ordinary file");
    }
    if (status.st_size > JSON_BYTES_MAX) {
        return broken("", "the file is over the limit of 16 MiB");
    }
    if (!g_file_get_contents(file->path, &bytes, &length, &error)) {
        return broken("", error->message);
    }
    char *checksum = checksum_of(bytes, length);
    /* A file of no bytes, as `touch` makes, has nothing to lose. */
    DiskFile disk =
        g_strcmp0(checksum, file->seen) == 0 || length == 0
            ? (DiskFile){.state = length == 0 && file->seen != NULL ? DISK_MISSING : DISK_SAME}
            : parse(file->path, bytes, length);
    disk.checksum = checksum;
    return disk;
}

void disk_free(DiskFile *disk)
{
    cJSON_Delete(disk->level);
    g_free(disk->problem);
    g_free(disk->checksum);
    *disk = (DiskFile){0};
}

Document *level_file_open(LevelFile *file, const char *path)
{
    DiskFile disk = level_file_look(&(LevelFile){.path = (char *)path});
    Document *document = document_create(disk.level);

    reset_file(file, path, document);
    set_text(&file->seen, disk.level != NULL ? disk.checksum : NULL);
    disk.level = NULL;
    disk_free(&disk);
    return document;
}

void level_file_reload(LevelFile *file, DiskFile *disk, Document *document)
{
    document_replace(document, disk->level);
    disk->level = NULL;
    set_text(&file->seen, disk->checksum);
    set_text(&file->saved_text, document->text);
}

void level_file_overrule(LevelFile *file, const DiskFile *disk)
{
    if (disk->state == DISK_CHANGED) {
        set_text(&file->seen, disk->checksum);
        set_text(&file->saved_text, NULL);
    }
}

char *level_file_write(const char *path, GBytes *contents)
{
    g_autoptr(GError) error = NULL;
    char *target = realpath(path, NULL);
    struct stat status;
    bool exists = target != NULL && stat(target, &status) == 0;

    if (g_file_set_contents_full(exists ? target : path, g_bytes_get_data(contents, NULL),
                                 (gssize)g_bytes_get_size(contents),
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 exists ? 0600 : 0666, &error) &&
        exists) {
        (void)chmod(target, status.st_mode & 0777);
    }
    free(target);
    return error == NULL ? NULL : g_strdup(error->message);
}

char *level_file_save(LevelFile *file, Document *document)
{
    DiskFile disk = level_file_look(file);
    char *problem = NULL;

    if (disk.state == DISK_BROKEN) {
        problem = g_strconcat("The file is broken, so it is left as it is.\n", disk.problem, NULL);
    } else if (disk.state == DISK_CHANGED) {
        problem = g_strdup("The file has changed on disk.");
    } else {
        problem = map_files_save(file, document);
    }
    if (problem == NULL) {
        g_autoptr(GBytes) text = g_bytes_new_static(document->text, strlen(document->text));
        problem = level_file_write(file->path, text);
        map_files_drop_saved(file, document);
    }
    if (problem == NULL) {
        g_free(file->seen);
        file->seen = checksum_of(document->text, strlen(document->text));
        set_text(&file->saved_text, document->text);
    }
    disk_free(&disk);
    return problem;
}
