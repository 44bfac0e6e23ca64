/* visit_log.h: tells the list of visitors what becomes of a connection. */
#pragma once

#include "server/rooms/room.h"

/* Keeps the names that it asks for, in case it is refused. */
void visit_log_note_hello(Connection *connection, const Hello *hello);
void visit_log_join(const LobbyContext *context, const Connection *connection);
/* Before it is taken out of its room, if it has one. */
void visit_log_end(const LobbyContext *context, const Connection *connection,
                   DisconnectReason reason);
