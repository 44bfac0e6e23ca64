#include "server/rooms/queries.h"

#include <string.h>

enum {
    ANSWER_TICKS = 60 * TICKS_PER_SECOND,
    /* Hours of replay, and well within what a connection may have queued. */
    ANSWER_BYTES_MAX = 16 << 20,
    HTTP_TOO_LARGE = 413,
};

static bool is_being_served(const Connection *connection)
{
    return connection->query_id != 0 &&
           (!connection->is_answered || !outbox_is_empty(connection->outbox) ||
            connection_peer_info(connection).backlog_bytes > 0);
}

static bool make_room(Lobby *lobby, IpAddress newcomer)
{
    AddressCounts counts = {0};
    Connection *served[QUERY_MAX];
    Connection *connection = NULL;
    int count = 0;

    LIST_FOREACH (connection, &lobby->table.pending_connections, siblings) {
        if (count < QUERY_MAX && is_being_served(connection)) {
            served[count++] = connection;
            address_counts_add(&counts, connection->address, 1);
        }
    }
    int most = address_counts_max(&counts);
    bool is_owed = most > address_counts_of(&counts, newcomer) + 1;
    Connection *oldest = NULL;

    for (int i = 0; i < count; i++) {
        if (address_counts_of(&counts, served[i]->address) == most &&
            (oldest == NULL || served[i]->query_id < oldest->query_id)) {
            oldest = served[i];
        }
    }
    address_counts_clear(&counts);
    if (count == QUERY_MAX && oldest != NULL &&
        (is_owed || lobby->context.ticks - oldest->connected_ticks >= QUERY_KEPT_TICKS)) {
        room_table_drop(&lobby->table, oldest, DISCONNECT_SERVER_FULL);
        return true;
    }
    return count < QUERY_MAX;
}

DisconnectReason query_start(Lobby *lobby, Connection *connection, const Hello *hello)
{
    if (!make_room(lobby, connection->address)) {
        return DISCONNECT_SERVER_FULL;
    }
    connection->query_id = ++lobby->last_query_id;
    connection->deadline_ticks = lobby->context.ticks + ANSWER_TICKS;
    if (lobby->query_handler.ask == NULL) {
        lobby_answer(lobby, connection->query_id, 404, (Bytes){0});
    } else {
        uint64_t unusable = connection_follows_redirects(connection) ? 0 : CAPABILITY_REDIRECT;

        lobby->query_handler.ask(lobby->query_handler.context, connection->query_id,
                                 hello->question, hello->capabilities & ~unusable);
    }
    return ADMITTED;
}

static Connection *find_asker(const Lobby *lobby, uint64_t query_id)
{
    Connection *connection = LIST_FIRST(&lobby->table.pending_connections);

    while (connection != NULL && connection->query_id != query_id) {
        connection = LIST_NEXT(connection, siblings);
    }
    return connection;
}

IpAddress lobby_asker_address(const Lobby *lobby, uint64_t query_id)
{
    const Connection *connection = find_asker(lobby, query_id);
    return connection == NULL ? (IpAddress){0} : connection->address;
}

Key lobby_asker_identity(const Lobby *lobby, uint64_t query_id)
{
    const Connection *connection = find_asker(lobby, query_id);
    return connection == NULL ? (Key){0} : connection->identity;
}

void lobby_set_query_handler(Lobby *lobby, QueryHandler query_handler)
{
    lobby->query_handler = query_handler;
}

void lobby_answer(Lobby *lobby, uint64_t query_id, int status, Bytes body)
{
    static const char too_large[] = "{\"error\":\"That is over 16 MiB. Fetch it over HTTP.\"}";
    Answer answer = {status, body};
    Connection *connection = find_asker(lobby, query_id);

    if (connection == NULL) {
        return;
    }
    if (body.size > ANSWER_BYTES_MAX) {
        answer = (Answer){HTTP_TOO_LARGE, {(const uint8_t *)too_large, strlen(too_large)}};
    }
    connection->is_answered = true;
    Wire message = message_begin(MESSAGE_ANSWER);
    wire_answer(&message, &answer);
    connection_send_message(connection, &message);
    wire_free(&message);
}
