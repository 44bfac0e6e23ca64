#include "server/content/named_file.h"

#include "shared/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { FILE_BYTES_MAX = 64 << 20 };

static const char leaves_folder[] = "the path leaves the level's folder";
static const char no_such_file[] = "No such file or directory";

size_t path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? 0 : (size_t)(slash + 1 - path);
}

/* `name` in the folder of `path`. free() it. */
static char *beside(const char *path, const char *name)
{
    size_t length = path_folder_length(path);
    size_t name_size = strlen(name) + 1;
    char *joined = memcpy(allocate(length + name_size, 1), path, length);

    memcpy(joined + length, name, name_size);
    return joined;
}

static bool is_within(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || path[length] == '\0' || length == 1);
}

bool named_file_is_inside(const char *owner, const char *name)
{
    char *here = beside(owner, ".");
    char *path = beside(owner, name);
    char *parent = beside(path, ".");
    struct stat status;
    char *folder = realpath(here, NULL);
    bool exists = lstat(path, &status) == 0;
    char *real = realpath(exists ? path : parent, NULL);
    bool is_inside = name[0] != '/' &&
                     (folder != NULL && real != NULL ? is_within(folder, real)
                                                     : !exists && pack_path_stays_inside(name));

    free(real);
    free(folder);
    free(parent);
    free(path);
    free(here);
    return is_inside;
}

/* These two return why they could not read, or NULL. */
static const char *read_from_disk(const char *owner, const char *name, NamedFile *file)
{
    struct stat status;

    if (!named_file_is_inside(owner, name)) {
        return leaves_folder;
    }
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return "it is not an ordinary file";
    }
    if (!file_read(file->path, FILE_BYTES_MAX, &file->contents)) {
        return errno == EFBIG    ? "it is over the limit of 64 MiB"
               : errno == ENOENT ? no_such_file
                                 : strerror(errno);
    }
    return NULL;
}

static const char *read_from_source(const FileSource *source, const char *owner, const char *name,
                                    NamedFile *file)
{
    Pack *in_memory = source->pack != NULL ? source->pack : source->unsaved;
    PackFile *found = in_memory == NULL || !pack_path_stays_inside(name)
                          ? NULL
                          : pack_find(in_memory, file->path + source->root_length);

    if (found != NULL) {
        file->contents = pack_file_use(found);
        return NULL;
    }
    if (source->pack == NULL) {
        return read_from_disk(owner, name, file);
    }
    return pack_path_stays_inside(name) ? "the pack has no such .json or .png file" : leaves_folder;
}

/* A name from Windows or macOS may be in the wrong letter case, and any may lack its ending. */
static void report_missing(Report *report, const Value *name, const char *path)
{
    char *folder = beside(path, ".");
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    const char *typed = path + path_folder_length(path);
    const char *meant = NULL;

    for (int i = 0; i < count && meant == NULL; i++) {
        const char *known = entries[i]->d_name;
        if (strncasecmp(known, typed, strlen(typed)) == 0 &&
            strchr(".", known[strlen(typed)]) != NULL) {
            meant = known;
        }
    }
    if (meant != NULL) {
        value_error(report, name, "cannot open \"%s\": the file is called \"%s\"", name->text,
                    meant);
    } else {
        value_error(report, name, "cannot open \"%s\": %s%s", name->text, no_such_file,
                    strchr(name->text, '\\') != NULL ? "; put / between folders" : "");
    }
    while (count > 0) {
        free(entries[--count]);
    }
    free(entries);
    free(folder);
}

NamedFile named_file_read(FileSource *source, const Value *name, Report *report)
{
    const char *owner = value_root(name)->key;
    NamedFile file = {.path = beside(owner, name->text)};
    const char *problem = read_from_source(source, owner, name->text, &file);

    source->cost_bytes += file.contents.size;
    if (problem == NULL && source->copies != NULL) {
        problem = pack_add(source->copies, file.path + source->root_length, file.contents);
    }
    if (problem != NULL) {
        if (problem == no_such_file) {
            report_missing(report, name, file.path);
        } else {
            value_error(report, name, "cannot open \"%s\": %s", name->text, problem);
        }
        named_file_free(&file);
    }
    return file;
}

void named_file_free(NamedFile *file)
{
    free(file->path);
    free((void *)file->contents.data);
    *file = (NamedFile){0};
}
