/* watcher.h: notices when content is saved, and says so once the writing has stopped. */
#pragma once

#include "server/content/content.h"

#include <uv.h>

typedef struct Watcher {
    const ContentSources *sources;
    void *context;
    void (*changed)(void *context);
    uv_timer_t debounce;
    struct FolderWatch *folders;
} Watcher;

/* Set the first three fields before. The watcher must stay in place until the loop has ended. */
void watcher_start(Watcher *watcher, uv_loop_t *loop);
/* Takes in folders that have appeared or been replaced. Call it before reading the content. */
void watcher_refresh(Watcher *watcher);
/* Adds the levels that a campaign in `level_file` lists, until the next refresh. */
void watcher_add_campaign(Watcher *watcher, const Content *content);
void watcher_stop(Watcher *watcher);
