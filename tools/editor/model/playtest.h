/* playtest.h: a real server on loopback with a copy of the level, and a real client on it. */
#pragma once

#include "tools/editor/model/level_copy.h"

#include <cJSON.h>

typedef struct Playtest Playtest;

typedef struct PlaytestDef {
    const char *programs; /* the folder of crownfire-server and crownfire */
    const char *levels;   /* the catalogue's folder */
    double start_seconds; /* on the timeline's clock */
    /* Called from GLib's main loop when either program ends. `problem` is NULL if all was well. */
    void (*ended)(void *context, const char *problem);
    void *context;
} PlaytestDef;

/*
 * Writes `level`, which has no errors, into a new folder, with the maps of `source`. Any thread may
 * do so. NULL, with `error` set, if it cannot.
 */
Playtest *playtest_create(const cJSON *level, const LevelCopy *source, GError **error);
bool playtest_start(Playtest *playtest, const PlaytestDef *def, GError **error);
/* Ends both programs and removes their folder. It may be called from `ended`. Accepts NULL. */
void playtest_stop(Playtest *playtest);
