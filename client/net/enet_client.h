/* enet_client.h: the client's ENet transport, with a UDP socket for each connection. */
#pragma once

#include "client/session/client_transport.h"

/* It dials addresses that have been through address_resolve(), and looks up a redirect's itself. */
extern const ClientTransport enet_client_transport;
