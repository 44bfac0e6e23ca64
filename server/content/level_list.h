/* level_list.h: what a host's file plays: one level, or a campaign that lists several. */
#pragma once

#include "server/content/level.h"

enum { CAMPAIGN_LEVEL_MAX = 100 };

/* The first stage has the file's name as its id, which is how rooms and boards know the whole. */
typedef struct LevelList {
    Level *levels[CAMPAIGN_LEVEL_MAX]; /* the caller releases each */
    uint32_t count;                    /* 0 after an error in any of them */
} LevelList;

LevelList level_list_load(const Catalogue *catalogue, const char *path, Report *report);
