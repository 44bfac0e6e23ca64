/* websocket_transport.h: carries packets over WebSockets that the HTTP server has upgraded. */
#pragma once

#include "server/net/transports.h"

/* The one that transports_open() added. */
Transport *websocket_transport_of(const Edge *edge);
/* Takes the socket over. `version` is the protocol's, as the client gave it. */
void websocket_transport_adopt(Transport *transport, int socket, IpAddress address,
                               uint16_t version);
/* How many sockets it may hold for that many clients. */
int websocket_transport_capacity(int max_clients);
