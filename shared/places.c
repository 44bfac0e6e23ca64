#include "shared/places.h"

#include "shared/memory.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *places_join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = allocate(size, 1);
    (void)snprintf(path, size, "%s/%s", folder, name);
    return path;
}

char *places_shipped_levels(void)
{
    char program[PATH_MAX] = "";
    bool found = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    return places_join(found ? dirname(dirname(program)) : "/usr", "share/crownfire/levels");
}

char *places_beside_program(const char *name)
{
    char program[PATH_MAX] = "";
    bool found = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    return places_join(found ? dirname(program) : "/usr/bin", name);
}

char *places_data(void)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");

    if (data_home != NULL && data_home[0] == '/') {
        return places_join(data_home, "crownfire");
    }
    return home == NULL || home[0] == '\0' ? NULL : places_join(home, ".local/share/crownfire");
}

bool places_make_folder(const char *path)
{
    char *walked = places_join(path, ".");
    bool made = true;

    for (char *slash = walked; made && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        made = mkdir(walked, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    made = made && access(walked, F_OK) == 0;
    free(walked);
    return made;
}
