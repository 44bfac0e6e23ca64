#include "server/rooms/content_cache.h"

#include "shared/log.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct ContentCacheItem {
    const Stage *source; /* NULL if it was read from bytes */
    ContentBundle *bundle;
} ContentCacheItem;

typedef struct CachedAssets {
    ContentBundle *bundle;
    const Stage *stage;
    SharedMessage *message;
} CachedAssets;

Playlist game_selection_playlist(const Content *content, const GameSelection *selection)
{
    Playlist chosen = content_chosen_level(content);

    if (selection->level[0] == '\0') {
        return content_mode(content, selection->mode);
    }
    return chosen.count != 0 && strcasecmp(chosen.stages->id, selection->level) == 0
               ? chosen
               : content_level(content, selection->level);
}

static ContentBundle *keep(ContentCache *content_cache, const Stage *source, ContentBundle *bundle)
{
    if (bundle != NULL) {
        content_cache->items =
            reallocate(content_cache->items, content_cache->count + 1, sizeof(ContentCacheItem));
        content_cache->items[content_cache->count++] = (ContentCacheItem){source, bundle};
    }
    return bundle;
}

ContentBundle *content_cache_find(ContentCache *content_cache, const Content *content,
                                  const GameSelection *selection)
{
    Playlist playlist = game_selection_playlist(content, selection);

    if (playlist.count == 0) {
        return NULL;
    }
    for (size_t i = 0; i < content_cache->count; i++) {
        const ContentCacheItem *item = &content_cache->items[i];
        if (item->source == playlist.stages && item->bundle->stage_count == playlist.count) {
            return item->bundle;
        }
    }
    ContentBundle *bundle = content_bundle_from_stages(playlist.stages, playlist.count);
    if (bundle == NULL) {
        log_line(LOG_ERROR, "%s is too large to journal, and cannot be played",
                 playlist.stages->id);
    }
    return keep(content_cache, playlist.stages, bundle);
}

ContentBundle *content_cache_read(ContentCache *content_cache, Bytes bytes)
{
    for (size_t i = 0; i < content_cache->count; i++) {
        Bytes known = content_cache->items[i].bundle->bytes;
        if (known.size == bytes.size && memcmp(known.data, bytes.data, bytes.size) == 0) {
            return content_cache->items[i].bundle;
        }
    }
    return keep(content_cache, NULL, content_bundle_from_bytes(bytes));
}

SharedMessage *content_cache_find_assets(const ContentCache *content_cache, const Stage *stage)
{
    for (size_t i = 0; i < content_cache->asset_count; i++) {
        if (content_cache->assets[i].stage == stage) {
            return content_cache->assets[i].message;
        }
    }
    return NULL;
}

void content_cache_keep_assets(ContentCache *content_cache, ContentBundle *bundle,
                               const Stage *stage, SharedMessage *message)
{
    content_cache->assets =
        reallocate(content_cache->assets, content_cache->asset_count + 1, sizeof(CachedAssets));
    content_cache->assets[content_cache->asset_count++] =
        (CachedAssets){content_bundle_retain(bundle), stage, message};
}

void content_cache_clear(ContentCache *content_cache)
{
    for (size_t i = 0; i < content_cache->asset_count; i++) {
        shared_message_release(content_cache->assets[i].message);
        content_bundle_release(content_cache->assets[i].bundle);
    }
    free(content_cache->assets);
    for (size_t i = 0; i < content_cache->count; i++) {
        content_bundle_release(content_cache->items[i].bundle);
    }
    free(content_cache->items);
    *content_cache = (ContentCache){0};
}

uint64_t content_bundle_capabilities(const ContentBundle *bundle)
{
    uint64_t needs = 0;

    for (uint32_t i = 0; i < bundle->stage_count; i++) {
        const Assets *assets = &bundle->stages[i].assets;
        needs |= assets->map_count != 0 ? CAPABILITY_TERRAIN : 0;
        needs |= assets->free_aim ? CAPABILITY_FREE_AIM : 0;
        for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
            needs |= assets->shop[item].level_count != 0 ? CAPABILITY_SHOP : 0;
        }
    }
    return needs;
}
