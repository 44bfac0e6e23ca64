/* transports.h: the list of the server's transports. */
#pragma once

#include "proto/status_query.h"
#include "server/edge/transport.h"

typedef struct TransportDef {
    const char *bind; /* an IPv4 address */
    uint16_t port;    /* 0 for any that is free */
    int max_clients;
    void *context;
    /* Writes the JSON for a status reply. */
    void (*write_status)(void *context, char json[static STATUS_DATAGRAM_BYTES]);
} TransportDef;

/* One X(...) for each transport: a function that opens it, or gives NULL after logging why not. */
#define TRANSPORT_OPENERS(X) X(udp_transport_open) X(websocket_transport_open)

#define DECLARE_OPENER(open) Transport *open(const TransportDef *def);
TRANSPORT_OPENERS(DECLARE_OPENER)

/* Adds each to the edge, in the list's order. False if one could not be opened. */
bool transports_open(Edge *edge, const TransportDef *def);
