/* lobby_internal.h: the inside of a Lobby, shared by admission, the tick and admin. */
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
    uint64_t last_query_id;
    Throttle wrong_passwords;
};

/* After one of its packets: drops the connection, unless the reason is ADMITTED. */
void lobby_conclude(Lobby *lobby, Connection *connection, DisconnectReason reason);
