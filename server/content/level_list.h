/* level_list.h: what a host's file plays: one level, a campaign that lists several, or a pack. */
#pragma once

#include "server/content/level.h"
#include "shared/bytes.h"

enum { CAMPAIGN_LEVEL_MAX = 100 };

/* The first stage has the file's name as its id, which is how rooms and boards know the whole. */
typedef struct LevelList {
    Level *levels[CAMPAIGN_LEVEL_MAX];
    uint32_t count; /* 0 after an error in any of them */
} LevelList;

LevelList level_list_load(const Catalogue *catalogue, const char *path, Report *report);
/* `path` need not exist: it names the pack. */
LevelList level_list_from_pack(const Catalogue *catalogue, const char *path, Bytes archive,
                               Report *report);
/* Takes over `json`, which was read from `path`, and may be NULL. */
LevelList level_list_from_json(const Catalogue *catalogue, FileSource *source, const char *path,
                               struct cJSON *json, Report *report);
/* Releases each level, and leaves the list empty. */
void level_list_release(LevelList *list);

/* True if it lists levels, and is not one. Accepts NULL. */
bool level_list_is_campaign(const struct cJSON *json);
