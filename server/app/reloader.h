/* reloader.h: keeps a lobby's content in step with the files, reading them off the tick thread. */
#pragma once

#include "server/app/watcher.h"
#include "server/rooms/lobby.h"

typedef struct ReloaderDef {
    ContentSources sources; /* its texts are borrowed */
    Mode mode;              /* content with nothing for it counts as broken */
    bool restarts_runs;
} ReloaderDef;

/* Is told of each load that no newer request has overtaken. */
typedef struct ReloadListener {
    void *context;
    void (*reloaded)(void *context, bool is_valid, const Report *report);
} ReloadListener;

typedef struct Reloader {
    ReloaderDef def;
    Content *content; /* the newest that was valid */
    Lobby *lobby;     /* NULL unless started */
    Watcher watcher;
    ReloadListener listener; /* set it before the loop runs */

    uv_work_t work;
    bool is_loading;
    bool is_stale;   /* asked again during the load */
    Content *loaded; /* these two are the worker's while it loads */
    Report report;
} Reloader;

/* Reads the content now. False after logging why not. */
bool reloader_load(Reloader *reloader, const ReloaderDef *def);
/* The reloader must stay in place until the loop has ended. */
void reloader_start(Reloader *reloader, uv_loop_t *loop, Lobby *lobby);
void reloader_request(Reloader *reloader);
void reloader_stop(Reloader *reloader);
/* After the loop has ended. */
void reloader_free(Reloader *reloader);
