/* query.h: one question to a server's public API, put over its game port. No call waits. */
#pragma once

#include "client/core/client.h"
#include "client/session/client_transport.h"

typedef struct Query Query;

typedef struct QueryReply {
    int status;           /* HTTP's, or 0 if the server gave none */
    Bytes body;           /* followed by a zero byte */
    const char *sentence; /* with no status: why, for the player */
    uint32_t reason;
    Key server_key;
} QueryReply;

/* `ask` has a `question`, like "/api/v1/rooms", and may have a password and an identity. Never
 * NULL. */
Query *query_open(const ClientTransport *transport, const Address *address, const JoinDef *ask,
                  Microseconds now);
/* Takes NULL. */
void query_close(Query *query);
/* Call at least 30 times a second. NULL while it waits; the reply lasts until the close. */
const QueryReply *query_update(Query *query, Microseconds now);
/* See session_trust_server(). */
void query_trust_server(Query *query);
