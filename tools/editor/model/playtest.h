/* playtest.h: a real server on loopback with a copy of the level, and a real client on it. */
#pragma once

#include <cJSON.h>
#include <glib.h>

typedef struct Playtest Playtest;

typedef struct PlaytestDef {
    const char *programs; /* the folder of crownfire-server and crownfire */
    const char *levels;   /* the catalogue's folder */
    const char *path;     /* of the level, which need not be saved; its folder has the maps */
    const cJSON *level;   /* has no errors */
    double start_seconds; /* on the timeline's clock */
    /* Called from GLib's main loop when either program ends. `problem` is NULL if all was well. */
    void (*ended)(void *context, const char *problem);
    void *context;
} PlaytestDef;

/* NULL, with `error` set, if it cannot start. */
Playtest *playtest_start(const PlaytestDef *def, GError **error);
/* Ends both programs and removes their folder. It may be called from `ended`. Accepts NULL. */
void playtest_stop(Playtest *playtest);
