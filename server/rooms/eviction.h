/* eviction.h: who gives way when places or rooms run short. Until then an address has no limit. */
#pragma once

#include "server/rooms/room_table.h"

/* A full server has a place for a player if another address has at least two more than theirs. */
bool eviction_has_place(const RoomTable *table, IpAddress address, Intent intent);
/* Of the address that has the most places: a spectator if it has one, and the last to come. */
Connection *eviction_choose_connection(const RoomTable *table);
/* One with no player, or NULL. */
Room *eviction_choose_room(const RoomTable *table);
