/* admission.h: decides where a hello leads. */
#pragma once

#include "server/rooms/lobby_internal.h"

#define ADMITTED DISCONNECT_LOST

/* Shows the connection into a room, or puts its question. Otherwise gives the reason to drop it. */
DisconnectReason admission_decide(Lobby *lobby, Connection *connection, const Hello *hello);
