/* admission.h: checks a hello, and finds or opens the room that it asks for. */
#pragma once

#include "server/rooms/lobby_internal.h"

#define ADMITTED DISCONNECT_LOST

/*
 * Puts the connection in a room, starts its query, or holds it for the fleet's directory. Otherwise
 * gives the reason to drop it.
 */
DisconnectReason admission_decide(Lobby *lobby, Connection *connection, const Hello *hello);
