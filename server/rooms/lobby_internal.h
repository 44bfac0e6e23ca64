/* lobby_internal.h: the inside of a Lobby, shared by its door, its clock and its overseer. */
#pragma once

#include "server/rooms/room_table.h"
#include "server/rooms/throttle.h"

struct Lobby {
    LobbyContext context;
    RoomTable table;
    Key password; /* its public key; unset for none */
    bool is_draining;
    Ban *bans;
    size_t ban_count;
    QueryHandler query_handler;
    uint64_t tickets_given;
    Throttle wrong_passwords;
};

/* An unset identity or an address of 0 matches nobody. */
bool ban_covers(const Ban *ban, const Key *identity, uint32_t address);
