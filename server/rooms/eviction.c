#include "server/rooms/eviction.h"

#include "shared/prefetch.h"

#include <stdlib.h>

enum { PREFETCH_ROOMS = 8 }; /* how far a search of all rooms loads ahead */

bool eviction_has_place(const RoomTable *table, IpAddress address, Intent intent)
{
    return table->people < table->context->def.max_clients ||
           (intent == INTENT_PLAY &&
            address_counts_max(&table->places) > address_counts_of(&table->places, address) + 1);
}

static bool loses_place_before(const Connection *a, const Connection *b)
{
    if ((a->seat == NO_SEAT) != (b->seat == NO_SEAT)) {
        return a->seat == NO_SEAT;
    }
    return a->connected_ticks >= b->connected_ticks;
}

Connection *eviction_choose_connection(const RoomTable *table)
{
    int most = address_counts_max(&table->places);
    Connection *chosen = NULL, *connection = NULL;

    for (int i = 0; i < table->count; i++) {
        LIST_FOREACH (connection, &table->rooms[i]->connections, siblings) {
            if (address_counts_of(&table->places, connection->address) == most &&
                (chosen == NULL || loses_place_before(connection, chosen))) {
                chosen = connection;
            }
        }
    }
    return chosen;
}

typedef struct EmptyRoom {
    Room *room;
    IpAddress left_by;
    bool has_score;
    int sharers; /* empty rooms that the same address left */
    uint32_t played_ticks;
} EmptyRoom;

/* One pass, which loads ahead, since thousands of rooms do not fit in the CPU's cache. */
static int list_empty_rooms(const RoomTable *table, EmptyRoom *empty)
{
    int count = 0;

    for (int i = 0; i < table->count; i++) {
        if (i + PREFETCH_ROOMS < table->count) {
            const Room *ahead = table->rooms[i + PREFETCH_ROOMS];
            prefetch(&ahead->player_count, 1);
            prefetch(&ahead->run.ticks, 1);
            prefetch(&ahead->standing, 1);
            prefetch(&ahead->is_restored, 1);
        }
        Room *room = table->rooms[i];
        if (room->player_count == 0 && room->standing == NULL) {
            empty[count++] =
                (EmptyRoom){room, room->left_by, room->was_left_with_score || room->is_restored,
                            .played_ticks = room->run.ticks};
        }
    }
    return count;
}

static bool closes_before(const EmptyRoom *a, const EmptyRoom *b)
{
    if (a->has_score != b->has_score) {
        return b->has_score;
    }
    return a->sharers != b->sharers ? a->sharers > b->sharers : a->played_ticks < b->played_ticks;
}

/* The score counts before the address, which a player may share with whoever opens the rooms. */
Room *eviction_choose_room(const RoomTable *table)
{
    EmptyRoom *empty = reallocate(NULL, (size_t)table->count, sizeof *empty);
    int count = list_empty_rooms(table, empty);
    AddressCounts left = {0};
    const EmptyRoom *chosen = NULL;

    for (int i = 0; i < count; i++) {
        if (ip_address_is_set(empty[i].left_by)) {
            address_counts_add(&left, empty[i].left_by, 1);
        }
    }
    for (int i = 0; i < count; i++) {
        empty[i].sharers = address_counts_of(&left, empty[i].left_by);
        if (chosen == NULL || closes_before(&empty[i], chosen)) {
            chosen = &empty[i];
        }
    }
    Room *room = chosen == NULL ? NULL : chosen->room;
    address_counts_clear(&left);
    free(empty);
    return room;
}
