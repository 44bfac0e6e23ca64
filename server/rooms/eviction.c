#include "server/rooms/eviction.h"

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

static bool can_close(const Room *room)
{
    return room->player_count == 0 && room->standing == NULL;
}

typedef struct RoomRank {
    bool has_score;
    int sharers; /* empty rooms that the same address left */
    uint32_t played_ticks;
} RoomRank;

static bool closes_before(RoomRank a, RoomRank b)
{
    if (a.has_score != b.has_score) {
        return b.has_score;
    }
    return a.sharers != b.sharers ? a.sharers > b.sharers : a.played_ticks < b.played_ticks;
}

/* The score counts before the address, which a player may share with whoever opens the rooms. */
Room *eviction_choose_room(const RoomTable *table)
{
    AddressCounts left = {0};
    Room *chosen = NULL;
    RoomRank chosen_rank = {0};

    for (int i = 0; i < table->count; i++) {
        const Room *room = table->rooms[i];
        if (can_close(room) && ip_address_is_set(room->left_by)) {
            address_counts_add(&left, room->left_by, 1);
        }
    }
    for (int i = 0; i < table->count; i++) {
        Room *room = table->rooms[i];
        RoomRank rank = {room->was_left_with_score || room->is_restored,
                         address_counts_of(&left, room->left_by), room->run.ticks};

        if (can_close(room) && (chosen == NULL || closes_before(rank, chosen_rank))) {
            chosen = room;
            chosen_rank = rank;
        }
    }
    address_counts_clear(&left);
    return chosen;
}
