/* server_trust.h: which key a server is expected to have. The first that is seen is trusted. */
#pragma once

#include "client/session/address.h"
#include "proto/identity.h"

enum { SERVER_NAME_SIZE = HOST_BYTES_MAX + sizeof ":65535" };

/* Where keys are kept from one visit to the next. A name is HOST:PORT in lower case. */
typedef struct KnownServers {
    void *context;
    bool (*find)(void *context, const char *name, Key *key);
    /* Replaces any key that the name had. */
    void (*remember)(void *context, const char *name, const Key *key);
} KnownServers;

typedef struct ServerTrust {
    const KnownServers *known; /* NULL if nothing is kept */
    bool is_loopback;
    Key key; /* unset until the server has been seen to speak protocol 2 */
    char name[SERVER_NAME_SIZE];
} ServerTrust;

/* Borrows `known`, which may be NULL. */
ServerTrust server_trust_load(const KnownServers *known, const Address *address);
/* False if another key is expected. On loopback any will do, and none is kept. */
bool server_trust_check(ServerTrust *trust, const Key *key);
void server_trust_replace(ServerTrust *trust, const Key *key);
