#include "server/content/catalogue.h"

#include "server/content/level_list.h"
#include "server/content/sections.h"
#include "shared/json/validate.h"
#include "shared/places.h"

#include <stdlib.h>
#include <string.h>

#define FILE_OF(key, shape) \
    OBJECT({"version", &version_shape, "Of the format.", REQUIRED}, {key, shape, "", REQUIRED})

static const struct CatalogueFile {
    const char *name;
    const Shape *shape;
    const char *key; /* of the part that is kept; NULL for all */
    size_t offset;
} files[] = {
    {"sprites.json", FILE_OF("sprites", &sprites_shape), "sprites", offsetof(Catalogue, sprites)},
    {"enemies.json", FILE_OF("enemies", &enemies_shape), "enemies", offsetof(Catalogue, enemies)},
    {"behaviors.json", FILE_OF("behaviors", &behaviors_shape), "behaviors",
     offsetof(Catalogue, behaviors)},
    {"rules.json", &rules_shape, NULL, offsetof(Catalogue, rules)},
    {"campaign.json", FILE_OF("levels", LIST(&text_shape, 0, CAMPAIGN_LEVEL_MAX)), "levels",
     offsetof(Catalogue, campaign)},
};

static bool read_part(Catalogue *catalogue, const char *folder, const struct CatalogueFile *file,
                      Report *report)
{
    char *path = places_join(folder, file->name);
    const Value *root =
        validate(json_read(path, report), file->shape, path, &catalogue->arena, report);
    const Value *part = file->key == NULL ? root : value_get(root, file->key);

    *(const Value **)((char *)catalogue + file->offset) = part;
    free(path);
    return part != NULL;
}

Catalogue *catalogue_load(const char *folder, Report *report)
{
    Catalogue *catalogue = allocate(1, sizeof *catalogue);
    size_t errors = report->found[SEVERITY_ERROR];
    bool whole = true;

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        whole = read_part(catalogue, folder, &files[i], report) && whole;
    }
    if (whole) {
        /* Compiling finds the errors of meaning here, once, and not again with every level. */
        level_release(level_for_mode(catalogue, MODE_CAMPAIGN, report));
    }
    if (report->found[SEVERITY_ERROR] != errors) {
        catalogue_free(catalogue);
        return NULL;
    }
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    if (catalogue != NULL) {
        arena_free(&catalogue->arena);
        free(catalogue);
    }
}

bool catalogue_has_file(const char *file_name)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(file_name, files[i].name) == 0) {
            return true;
        }
    }
    return false;
}
