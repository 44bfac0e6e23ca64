/* catalogue.h: the sprites, enemies, behaviours and rules that every stage starts from. */
#pragma once

#include "shared/json/report.h"

typedef struct Value Value;

/* Checked for shape only. Each stage compiles these afresh, as a level may replace any part. */
typedef struct Catalogue {
    const Value *sprites, *enemies, *behaviors; /* dictionaries */
    const Value *rules;
    const Value *campaign; /* a list of file names */
    Arena arena;
} Catalogue;

/* NULL if a file in `folder` has an error, of shape or of meaning. */
Catalogue *catalogue_load(const char *folder, Report *report);
/* Levels made from it live on. Accepts NULL. */
void catalogue_free(Catalogue *catalogue);
/* True for "enemies.json" and the catalogue's other files. */
bool catalogue_has_file(const char *file_name);
