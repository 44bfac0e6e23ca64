#include "server/content/named_file.h"

#include "shared/places.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_within(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || length == 1);
}

/* With links followed, so that a level cannot show players any other file on the host. */
char *named_file_locate(Report *report, const Value *file)
{
    Arena scratch = {0};
    char *folder = realpath(dirname(arena_copy_text(&scratch, value_root(file)->key)), NULL);
    char *joined = folder == NULL ? NULL : places_join(folder, file->text);
    char *path = joined == NULL ? NULL : realpath(joined, NULL);
    const char *problem = path == NULL ? strerror(errno) : NULL;
    struct stat status;

    if (file->text[0] == '/' ||
        (path == NULL ? strstr(file->text, "../") != NULL : !is_within(folder, path))) {
        problem = "the path leaves the level's folder";
    } else if (path != NULL && (stat(path, &status) != 0 || !S_ISREG(status.st_mode))) {
        problem = "it is not an ordinary file";
    }
    if (problem != NULL) {
        value_error(report, file, "cannot open \"%s\": %s", file->text, problem);
        free(path);
        path = NULL;
    }
    free(joined);
    free(folder);
    arena_free(&scratch);
    return path;
}
