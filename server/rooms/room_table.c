#include "server/rooms/room_table.h"

#include "proto/names.h"
#include "server/rooms/admission.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/eviction.h"
#include "server/rooms/seats.h"
#include "server/rooms/standing_rooms.h"
#include "server/rooms/visit_log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PUBLIC_PREFIX "public-"

enum {
    PUBLIC_NUMBER_LIMIT = 1000000000, /* keeps "public-N" within a name's length */
    EMPTY_ROOM_TICKS = 5 * 60 * TICKS_PER_SECOND,
};

bool game_selection_equal(const GameSelection *a, const GameSelection *b)
{
    return a->mode == b->mode && a->is_daily == b->is_daily && strcasecmp(a->level, b->level) == 0;
}

Room *room_table_find(const RoomTable *table, const char *name)
{
    Key digest = name_digest(name);
    return room_index_find(&table->by_name, &digest);
}

Room *room_table_find_holder(const RoomTable *table, const Key *identity)
{
    return room_index_find(&table->context->rooms_by_holder, identity);
}

static bool is_open_to_strangers(const Room *room)
{
    return room->config.is_public && room->claim != CLAIM_DUPLICATE;
}

/* Never an empty room: a stranger should get a fresh run, not the end of somebody else's. */
Room *room_table_find_public_seat(const RoomTable *table, const GameSelection *selection,
                                  const Key *identity)
{
    for (int i = 0; i < table->count; i++) {
        Room *room = table->rooms[i];
        if (room->player_count > 0 && is_open_to_strangers(room) && seats_free_count(room) > 0 &&
            game_selection_equal(&room->config.selection, selection) &&
            moderation_refusal(room, identity) == ADMITTED) {
            return room;
        }
    }
    return NULL;
}

Room *room_table_find_busiest_public(const RoomTable *table)
{
    Room *busiest = NULL;

    for (int i = 0; i < table->count; i++) {
        Room *room = table->rooms[i];
        if (is_open_to_strangers(room) && room->spectator_count < SPECTATOR_MAX &&
            room->player_count > (busiest == NULL ? 0 : busiest->player_count)) {
            busiest = room;
        }
    }
    return busiest;
}

bool room_table_is_reserved_name(const char *name)
{
    if (strncasecmp(name, PUBLIC_PREFIX, strlen(PUBLIC_PREFIX)) != 0) {
        return false;
    }
    const char *number = name + strlen(PUBLIC_PREFIX);
    return number[0] != '\0' && number[strspn(number, "0123456789")] == '\0';
}

static int room_limit(const RoomTable *table)
{
    return table->context->def.max_clients + table->context->def.standing_room_count;
}

void room_table_add(RoomTable *table, Room *room)
{
    table->rooms = reallocate(table->rooms, (size_t)table->count + 1, sizeof(Room *));
    table->rooms[table->count++] = room;
    room_index_add(&table->by_name, &room->name_digest, room);
    lobby_context_tell_fleet(table->context);
}

static uint32_t next_public_number(RoomTable *table)
{
    const FleetLink *fleet = table->context->fleet;
    return fleet != NULL ? fleet->next_public_number(fleet->context) : ++table->public_rooms_opened;
}

Room *room_table_open(RoomTable *table, RoomConfig config)
{
    if (config.is_public) {
        do {
            (void)snprintf(config.name, sizeof config.name, PUBLIC_PREFIX "%u",
                           next_public_number(table) % PUBLIC_NUMBER_LIMIT);
        } while (room_table_find(table, config.name) != NULL);
    }
    Room *room = room_create(table->context, &config);
    room_begin_run(room);
    room_table_add(table, room);
    return room;
}

/* There are never more rooms than clients may connect, so past that limit one of them is empty. */
static void keep_within_limits(RoomTable *table, const Room *joined)
{
    if (table->people > table->context->def.max_clients) {
        room_table_drop(table, eviction_choose_connection(table), DISCONNECT_SERVER_FULL);
    }
    Room *room = table->count > room_limit(table) ? eviction_choose_room(table) : NULL;
    if (room != NULL && room != joined) {
        room_table_close(table, room);
    }
}

void room_table_join(RoomTable *table, Connection *connection, Room *room, bool as_spectator)
{
    const char *greeting = table->context->def.greeting;
    bool is_returning = seats_find(room, &connection->identity) != NO_SEAT;

    LIST_REMOVE(connection, siblings);
    free(connection->held_hello);
    connection->held_hello = NULL;
    table->people++;
    address_counts_add(&table->places, connection->address, 1);
    room->is_restored = false;
    if (as_spectator) {
        seats_add_spectator(room, connection);
    } else {
        standing_room_prepare(room);
        seats_add_player(room, connection);
    }
    visit_log_join(table->context, connection);
    if (greeting != NULL && !is_returning) {
        broadcast_announcement(room, connection, greeting);
    }
    keep_within_limits(table, room);
    lobby_context_tell_fleet(table->context);
}

void room_table_remove_connection(RoomTable *table, Connection *connection)
{
    if (connection->room != NULL) {
        table->people--;
        address_counts_add(&table->places, connection->address, -1);
        if (connection->seat != NO_SEAT) {
            connection->room->left_by = connection->address;
            connection->room->was_left_with_score = recorder_has_score(connection->room);
        }
        seats_remove(connection->room, connection);
        lobby_context_tell_fleet(table->context);
    } else {
        LIST_REMOVE(connection, siblings);
    }
    outbox_destroy(connection->outbox);
    free(connection->held_hello);
    free(connection);
}

void room_table_drop(RoomTable *table, Connection *connection, DisconnectReason reason)
{
    table->context->counters.redirects += reason == DISCONNECT_REDIRECTED;
    visit_log_end(table->context, connection, reason);
    connection->ops->drop(connection->peer,
                          disconnect_reason_for(reason, connection->capabilities));
    room_table_remove_connection(table, connection);
}

static void drop_all(RoomTable *table, ConnectionList *connections, DisconnectReason reason)
{
    for (Connection *connection = LIST_FIRST(connections), *next; connection != NULL;
         connection = next) {
        next = LIST_NEXT(connection, siblings);
        room_table_drop(table, connection, reason);
    }
}

void room_table_close(RoomTable *table, Room *room)
{
    const FleetLink *fleet = table->context->fleet;
    int index = 0;

    if (fleet != NULL) {
        fleet->release_name(fleet->context, &room->name_digest);
    }
    recorder_close(room);
    drop_all(table, &room->connections, DISCONNECT_ROOM_CLOSED);
    while (table->rooms[index] != room) {
        index++;
    }
    table->count--;
    memmove(&table->rooms[index], &table->rooms[index + 1],
            (size_t)(table->count - index) * sizeof(Room *));
    room_index_remove(&table->by_name, &room->name_digest, room);
    room_destroy(room);
}

/* A namesake is a standing room with no run, or was opened while the database was slow to answer.
 */
bool room_table_add_restored(RoomTable *table, Room *room)
{
    Room *displaced = room_table_find(table, room->config.name);

    if (displaced == NULL && table->count < room_limit(table)) {
        room_table_add(table, room);
        return true;
    }
    displaced = displaced != NULL ? displaced : eviction_choose_room(table);
    if (displaced == NULL || displaced->is_restored) {
        return false;
    }
    drop_all(table, &displaced->connections, DISCONNECT_SERVER_STOPPING); /* they redial */
    room_table_close(table, displaced);
    room_table_add(table, room);
    return true;
}

void room_table_sweep(RoomTable *table)
{
    uint64_t now = table->context->ticks;

    for (Connection *connection = LIST_FIRST(&table->pending_connections), *next;
         connection != NULL; connection = next) {
        next = LIST_NEXT(connection, siblings);
        if (now >= connection->deadline_ticks) {
            room_table_drop(table, connection,
                            connection->query_id == 0 ? DISCONNECT_NO_HELLO : DISCONNECT_TOO_SLOW);
        }
    }
    for (int i = table->count - 1; i >= 0; i--) {
        Room *room = table->rooms[i];
        if (room->standing == NULL && room->player_count == 0 &&
            now - room->emptied_at_ticks > EMPTY_ROOM_TICKS) {
            room_table_close(table, room);
        } else {
            seats_release_expired(room);
            moderation_sweep(table, room);
            standing_room_end_abandoned_run(room);
        }
    }
    visitors_report_skipped(table->context->visitors);
}

void room_table_free(RoomTable *table)
{
    drop_all(table, &table->pending_connections, DISCONNECT_SERVER_STOPPING);
    for (int i = 0; i < table->count; i++) {
        Room *room = table->rooms[i];

        /* An empty room is not saved: its only news would be that a restored crew left. */
        if (!LIST_EMPTY(&room->connections)) {
            recorder_flush(room);
            recorder_suspend(room);
            drop_all(table, &room->connections, DISCONNECT_SERVER_STOPPING);
        }
        room_index_remove(&table->by_name, &room->name_digest, room);
        room_destroy(room);
    }
    free(table->rooms);
}
