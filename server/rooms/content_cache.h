/* content_cache.h: the content bundles in use, so that rooms with the same content share one. */
#pragma once

#include "server/content/content.h"
#include "server/journal/content_bundle.h"
#include "server/rooms/outbox.h"

/* What a room plays. */
typedef struct GameSelection {
    Mode mode;
    char level[LEVEL_NAME_BYTES_MAX + 1]; /* one level again and again, or "" for the whole mode */
    bool is_daily;                        /* each run has its day's seed */
} GameSelection;

/* Empty if the content lacks it. */
Playlist game_selection_playlist(const Content *content, const GameSelection *selection);

/* Starts as {0}. */
typedef struct ContentCache {
    struct ContentCacheItem *items;
    size_t count;
    struct CachedAssets *assets;
    size_t asset_count;
} ContentCache;

/* The result of these two is valid until the cache is cleared. NULL if there is none. */
ContentBundle *content_cache_find(ContentCache *content_cache, const Content *content,
                                  const GameSelection *selection);
ContentBundle *content_cache_read(ContentCache *content_cache, Bytes bytes);
/* The MESSAGE_ASSETS of a stage, or NULL if none is kept. Valid until the cache is cleared. */
SharedMessage *content_cache_find_assets(const ContentCache *content_cache, const Stage *stage);
/* Takes the message over, and retains the bundle that the stage is in. */
void content_cache_keep_assets(ContentCache *content_cache, ContentBundle *bundle,
                               const Stage *stage, SharedMessage *message);
/* Call before releasing the content that it was given. */
void content_cache_clear(ContentCache *content_cache);

/* The capabilities that a client needs to play it. */
uint64_t content_bundle_capabilities(const ContentBundle *bundle);
