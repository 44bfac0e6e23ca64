#include "server/rooms/shelf.h"

#include "shared/log.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct ShelfItem {
    const Stage *source; /* NULL if it was read from bytes */
    Repertoire *repertoire;
} ShelfItem;

static Playlist playlist_of(const Content *content, const Programme *programme)
{
    Playlist chosen = content_chosen_level(content);

    if (programme->level[0] == '\0') {
        return content_mode(content, programme->mode);
    }
    return chosen.count != 0 && strcasecmp(chosen.stages->id, programme->level) == 0
               ? chosen
               : content_level(content, programme->level);
}

static Repertoire *keep(Shelf *shelf, const Stage *source, Repertoire *repertoire)
{
    if (repertoire != NULL) {
        shelf->items = reallocate(shelf->items, shelf->count + 1, sizeof(ShelfItem));
        shelf->items[shelf->count++] = (ShelfItem){source, repertoire};
    }
    return repertoire;
}

Repertoire *shelf_find(Shelf *shelf, const Content *content, const Programme *programme)
{
    Playlist playlist = playlist_of(content, programme);

    if (playlist.count == 0) {
        return NULL;
    }
    for (size_t i = 0; i < shelf->count; i++) {
        const ShelfItem *item = &shelf->items[i];
        if (item->source == playlist.stages && item->repertoire->stage_count == playlist.count) {
            return item->repertoire;
        }
    }
    Repertoire *repertoire = repertoire_from_stages(playlist.stages, playlist.count);
    if (repertoire == NULL) {
        log_line(LOG_ERROR, "%s is too large to journal, and cannot be played",
                 playlist.stages->id);
    }
    return keep(shelf, playlist.stages, repertoire);
}

Repertoire *shelf_read(Shelf *shelf, Bytes bytes)
{
    for (size_t i = 0; i < shelf->count; i++) {
        Bytes known = shelf->items[i].repertoire->bytes;
        if (known.size == bytes.size && memcmp(known.data, bytes.data, bytes.size) == 0) {
            return shelf->items[i].repertoire;
        }
    }
    return keep(shelf, NULL, repertoire_from_bytes(bytes));
}

void shelf_clear(Shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++) {
        repertoire_release(shelf->items[i].repertoire);
    }
    free(shelf->items);
    *shelf = (Shelf){0};
}

uint64_t repertoire_needs(const Repertoire *repertoire)
{
    uint64_t needs = 0;

    for (uint32_t i = 0; i < repertoire->stage_count; i++) {
        const Assets *assets = &repertoire->stages[i].assets;
        needs |= assets->map_count != 0 ? CAPABILITY_TERRAIN : 0;
        needs |= assets->free_aim ? CAPABILITY_FREE_AIM : 0;
        for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
            needs |= assets->shop[item].level_count != 0 ? CAPABILITY_SHOP : 0;
        }
    }
    return needs;
}
