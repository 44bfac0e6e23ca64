/* room_table.h: the open rooms, and where every connection is. */
#pragma once

#include "server/rooms/address_counts.h"
#include "server/rooms/room.h"

/* Starts with only `context` set. */
typedef struct RoomTable {
    LobbyContext *context;
    Room **rooms; /* oldest first */
    int count;
    RoomIndex by_name;
    ConnectionList pending_connections; /* yet to say hello, or making a query */
    int people;                         /* in rooms */
    AddressCounts places;               /* of those people */
    uint32_t public_rooms_opened;
} RoomTable;

/* Each of these gives NULL if there is none. */
Room *room_table_find(const RoomTable *table, const char *name);
Room *room_table_find_holder(const RoomTable *table, const Key *identity);
Room *room_table_find_public_seat(const RoomTable *table, const GameSelection *selection,
                                  const Key *identity);
Room *room_table_find_busiest_public(const RoomTable *table);

/* True for the names that public rooms are given. */
bool room_table_is_reserved_name(const char *name);
/* The lobby's content must have the selected game. A public room is given its name here. */
Room *room_table_open(RoomTable *table, RoomConfig config);
/* Takes it over. Its name must be free. */
void room_table_add(RoomTable *table, Room *room);
/*
 * A room of its name gives way, or at the limit an empty one. False, leaving it the caller's, if
 * there is none that could, or that one has itself just been restored.
 */
bool room_table_add_restored(RoomTable *table, Room *room);
/* Drops its connections, and closes its run. */
void room_table_close(RoomTable *table, Room *room);

/* From the pending list. If that makes too many people or rooms, another gives way. */
void room_table_join(RoomTable *table, Connection *connection, Room *room, bool as_spectator);
/* Both free the connection. The second also disconnects its peer. */
void room_table_remove_connection(RoomTable *table, Connection *connection);
void room_table_drop(RoomTable *table, Connection *connection, DisconnectReason reason);

/* Once a second: ends whatever has waited too long. */
void room_table_sweep(RoomTable *table);
/* Drops everyone, and leaves the runs open for the next start. */
void room_table_free(RoomTable *table);

bool game_selection_equal(const GameSelection *a, const GameSelection *b);
