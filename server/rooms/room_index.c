#include "server/rooms/room_index.h"

#include "shared/log.h"
#include "shared/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    Key key;
    Room *room; /* in a search, NULL matches any */
} Entry;

static int compare(const void *wanted, const void *other)
{
    const Entry *a = wanted, *b = other;
    int order = memcmp(&a->key, &b->key, sizeof a->key);

    if (order != 0 || a->room == NULL || a->room == b->room) {
        return order;
    }
    return (uintptr_t)a->room < (uintptr_t)b->room ? -1 : 1;
}

static Entry *find(const RoomIndex *index, const Key *key, Room *room)
{
    Entry **found = tfind(&(Entry){*key, room}, &index->root, compare);
    return found == NULL ? NULL : *found;
}

void room_index_add(RoomIndex *index, const Key *key, Room *room)
{
    Entry *entry = allocate(1, sizeof *entry);

    *entry = (Entry){*key, room};
    Entry **kept = tsearch(entry, &index->root, compare);
    if (kept == NULL) {
        log_abort("out of memory");
    }
    if (*kept != entry) {
        free(entry);
    }
}

void room_index_remove(RoomIndex *index, const Key *key, Room *room)
{
    Entry *entry = find(index, key, room);

    if (entry != NULL) {
        (void)tdelete(entry, &index->root, compare);
        free(entry);
    }
}

Room *room_index_find(const RoomIndex *index, const Key *key)
{
    const Entry *entry = find(index, key, NULL);
    return entry == NULL ? NULL : entry->room;
}
