#include "server/content/pack_install.h"

#include "server/content/level_list.h"
#include "server/content/pack.h"
#include "shared/files.h"
#include "shared/json/spelling.h"
#include "shared/places.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* It becomes a file's name, which must stay in the folder and not be hidden there. */
static bool is_good_name(const char *name)
{
    return name[0] != '\0' && name[0] != '.' && strlen(name) <= PACK_NAME_BYTES_MAX &&
           strpbrk(name, "/\\") == NULL && text_is_printable(name);
}

static bool is_valid(const PackInstall *install, const char *file_name, Report *report)
{
    Catalogue *catalogue = catalogue_load(install->sources->shipped_dir, report);
    LevelList list = catalogue == NULL
                         ? (LevelList){0}
                         : level_list_from_pack(catalogue, file_name, install->archive, report);
    bool has_levels = list.count != 0;

    level_list_release(&list);
    catalogue_free(catalogue);
    return has_levels;
}

InstallResult pack_install(const PackInstall *install, Report *report)
{
    if (!is_good_name(install->name)) {
        return INSTALL_BAD_NAME;
    }
    const char *earlier = content_level_file(install->content, install->name);
    if (earlier != NULL && !pack_has_suffix(earlier)) {
        return INSTALL_NAME_TAKEN;
    }
    char file_name[PACK_NAME_BYTES_MAX + sizeof PACK_SUFFIX];
    (void)snprintf(file_name, sizeof file_name, "%s" PACK_SUFFIX, install->name);
    if (!is_valid(install, file_name, report)) {
        return INSTALL_INVALID;
    }
    /* The earlier one's name may be in another letter case. */
    char *path =
        earlier != NULL ? strdup(earlier) : places_join(install->sources->extra_dir, file_name);
    bool is_saved = file_replace(path, install->archive);

    if (!is_saved) {
        report_add(report, SEVERITY_ERROR, path, "", "cannot write it: %s", strerror(errno));
    }
    free(path);
    return !is_saved ? INSTALL_NOT_SAVED : earlier != NULL ? INSTALL_REPLACED : INSTALL_ADDED;
}
