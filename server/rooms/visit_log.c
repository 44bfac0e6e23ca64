#include "server/rooms/visit_log.h"

#include "proto/names.h"

#include <string.h>

void visit_log_note_hello(Connection *connection, const Hello *hello)
{
    name_normalise(hello->name, connection->name);
    name_normalise(hello->room, connection->asked_room);
    connection->offered_password =
        key_is_set(&hello->password.key) || key_is_set(&hello->room_password.key);
}

static void record(const LobbyContext *context, const Connection *connection, VisitEvent event,
                   const char *reason)
{
    if (context->visitors == NULL) {
        return;
    }
    Visit visit = {event, reason, connection->identity, connection->address,
                   .unix_seconds = lobby_context_unix_seconds(context)};

    memcpy(visit.name, connection->name, sizeof visit.name);
    memcpy(visit.room,
           connection->room != NULL ? connection->room->config.name : connection->asked_room,
           sizeof visit.room);
    visitors_record(context->visitors, &visit, context->ticks);
}

void visit_log_join(const LobbyContext *context, const Connection *connection)
{
    record(context, connection, VISIT_JOIN, connection->seat == NO_SEAT ? "watch" : "play");
}

void visit_log_end(const LobbyContext *context, const Connection *connection,
                   DisconnectReason reason)
{
    /* Every client tries without a password first, and that is no wrong guess. */
    bool needs_password = !connection->offered_password &&
                          (reason == DISCONNECT_PASSWORD || reason == DISCONNECT_ROOM_PASSWORD);

    if (connection->room != NULL) {
        record(context, connection, VISIT_LEAVE, visit_reason_name(reason));
    } else if (connection->query_id == 0 && reason != DISCONNECT_SERVER_STOPPING &&
               reason != DISCONNECT_REDIRECTED) {
        record(context, connection, VISIT_REFUSAL,
               needs_password ? "no_password" : visit_reason_name(reason));
    }
}
