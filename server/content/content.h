/* content.h: everything that a server can offer, loaded and checked. Immutable, and shared. */
#pragma once

#include "server/sim/definitions.h"
#include "shared/json/report.h"

typedef struct Content Content;

typedef struct ContentSources {
    const char *shipped_dir;
    const char *extra_dir;  /* more levels; may be NULL, or not exist */
    const char *level_file; /* or, if there is no such file, a name; may be NULL */
} ContentSources;

/* Some stages in a row, owned by the content. */
typedef struct Playlist {
    const Stage *stages;
    uint32_t count; /* 0 if there is no such thing */
} Playlist;

/*
 * Problems go to `report`. NULL if the shipped content or `level_file` has an error. A broken
 * level in `extra_dir` is reported and left out, or kept as it is in `previous`, which may be NULL.
 */
Content *content_load(const ContentSources *sources, Content *previous, Report *report);
/* A run holds a reference, so that it keeps its content through a reload. */
Content *content_retain(Content *content);
/* Accepts NULL. */
void content_release(Content *content);

Playlist content_mode(const Content *content, Mode mode);
/* By file name, with or without ".json" or ".zip", in any letter case. A host's campaign gives all
 * its levels. */
Playlist content_level(const Content *content, const char *name);
/* The path of the file that offers exactly this name, or NULL. */
const char *content_level_file(const Content *content, const char *name);
/* The campaign's levels and then the extra levels and campaigns, to offer by name. */
Playlist content_levels(const Content *content);
/* The level or campaign in `level_file`. */
Playlist content_chosen_level(const Content *content);
/* The path that one of those stages was read from; NULL in a pack, or if chosen by name. */
const char *content_chosen_file(const Content *content, uint32_t index);
