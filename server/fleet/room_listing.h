/* room_listing.h: a server's rooms as bytes, for the other servers' lists of rooms. */
#pragma once

#include "server/rooms/lobby_admin.h"

/*
 * Up to `limit` rooms whose names it holds, first those that a stranger could join. It leaves out
 * identities, addresses, and all that a password hides. wire_free() it.
 */
Wire room_listing_write(const Lobby *lobby, int limit);

/* The report lasts only for the call. */
typedef void RoomVisitor(void *context, RoomReport *room, const char *server_address);

/* Stops at whatever it cannot read, such as a later version. */
void room_listing_read(Bytes listing, const char *server_address, RoomVisitor *visit,
                       void *context);
