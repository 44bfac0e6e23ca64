#include "client/net/query.h"

#include "client/net/connection.h"
#include "shared/memory.h"

#include <stdlib.h>

struct Query {
    Connection *connection;
    Reply reply;
};

Query *query_open(const Address *address, const char *path, const char *password, Microseconds now)
{
    Query *query = allocate(1, sizeof *query);

    query->connection =
        connection_open(address, &(JoinDef){.question = path, .password = password}, now);
    return query;
}

void query_close(Query *query)
{
    if (query != NULL) {
        connection_close(query->connection);
        free(query);
    }
}

const Reply *query_update(Query *query, Microseconds now)
{
    Connection *connection = query->connection;

    connection_update(connection, (Pilot){0}, now);
    if (connection_state(connection) != CONNECTION_ENDED) {
        return NULL;
    }
    const Client *client = connection_client(connection);
    Answer answer = client == NULL ? (Answer){0} : client_answer(client);

    query->reply = (Reply){answer.status, answer.body, connection_sentence(connection),
                           connection_farewell(connection)};
    return &query->reply;
}
