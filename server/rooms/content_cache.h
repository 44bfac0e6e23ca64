/* content_cache.h: the content bundles in use, so that rooms with the same content share one. */
#pragma once

#include "server/content/content.h"
#include "server/journal/content_bundle.h"

/* What a room plays. */
typedef struct GameSelection {
    Mode mode;
    char level[LEVEL_NAME_BYTES_MAX + 1]; /* one level again and again, or "" for the whole mode */
    bool is_daily;                        /* each run has its day's seed */
} GameSelection;

/* Starts as {0}. */
typedef struct ContentCache {
    struct ContentCacheItem *items;
    size_t count;
} ContentCache;

/* The result of these two is valid until the cache is cleared. NULL if there is none. */
ContentBundle *content_cache_find(ContentCache *content_cache, const Content *content,
                                  const GameSelection *selection);
ContentBundle *content_cache_read(ContentCache *content_cache, Bytes bytes);
/* Call before releasing the content that it was given. */
void content_cache_clear(ContentCache *content_cache);

/* The capabilities that a client needs to play it. */
uint64_t content_bundle_capabilities(const ContentBundle *bundle);
