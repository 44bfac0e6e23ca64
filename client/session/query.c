#include "client/session/query.h"

#include "client/session/session.h"
#include "shared/memory.h"

#include <stdlib.h>

struct Query {
    Session *session;
    QueryReply reply;
};

Query *query_open(const ClientTransport *transport, const Address *address, const JoinDef *ask,
                  Microseconds now)
{
    Query *query = allocate(1, sizeof *query);

    query->session = session_open(transport, address, ask, now);
    return query;
}

void query_close(Query *query)
{
    if (query != NULL) {
        session_close(query->session);
        free(query);
    }
}

const QueryReply *query_update(Query *query, Microseconds now)
{
    Session *session = query->session;

    session_update(session, (Pilot){0}, now);
    if (session_state(session) != SESSION_ENDED) {
        return NULL;
    }
    const Client *client = session_client(session);
    Answer answer = client == NULL ? (Answer){0} : client_answer(client);

    query->reply = (QueryReply){answer.status, answer.body, session_sentence(session),
                                session_disconnect_reason(session), session_server_key(session)};
    return &query->reply;
}

void query_trust_server(Query *query)
{
    session_trust_server(query->session);
}
