/* http_connections.h: makes room for a new HTTP connection by ending an old one. */
#pragma once

#include "server/rooms/ip_address.h"

#include <sys/queue.h>

typedef struct HttpConnection HttpConnection;

typedef struct HttpConnections {
    int count, count_max;
    TAILQ_HEAD(, HttpConnection) by_age; /* of their latest request */
} HttpConnections;

void http_connections_start(HttpConnections *connections, int count_max);
/*
 * Past the limit, this shuts down the stalest connection of the address that has the most. So
 * stalled readers keep nobody out, and one address cannot push out the others.
 */
HttpConnection *http_connections_add(HttpConnections *connections, int socket, IpAddress address);
/* A request has begun on it. */
void http_connections_touch(HttpConnections *connections, HttpConnection *connection);
/* Call before its socket is closed. */
void http_connections_remove(HttpConnections *connections, HttpConnection *connection);
