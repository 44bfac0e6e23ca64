/* level_copy.h: a document as it stands, for another thread to load. */
#pragma once

#include "server/content/level.h"

#include <glib.h>

typedef struct LevelCopy {
    const Catalogue *catalogue;
    char *path; /* it need not exist: it names the level, and its folder has the other maps */
    char *text;
    GHashTable *paintings; /* as a document's; may be NULL */
} LevelCopy;

LevelCopy level_copy_make(const Catalogue *catalogue, const char *path, const char *text,
                          GHashTable *paintings);
void level_copy_free(LevelCopy *copy);
/* With `text` in place of its own. NULL if it reports an error. */
Level *level_copy_load(const LevelCopy *copy, const char *text, Report *report);
