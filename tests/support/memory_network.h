/* memory_network.h: a ClientTransport that reaches a lobby in this process, with no delay. */
#pragma once

#include "client/session/client_transport.h"
#include "server/rooms/lobby.h"

typedef struct MemoryConnection MemoryConnection;

typedef struct MemoryNetwork {
    ClientTransport transport;
    Lobby *lobby;    /* NULL while no server runs */
    bool is_down;    /* every packet is lost, and no dial is answered */
    bool dial_fails; /* as when there is no socket to be had */
    int dials, open_connections;
    uint32_t close_reason;    /* the last that a client gave */
    MemoryConnection *newest; /* NULL once it is closed */
} MemoryNetwork;

/* With no server yet. `network` has to stay where it is. */
void memory_network_init(MemoryNetwork *network);
void memory_network_start_server(MemoryNetwork *network, LobbyDef def);
void memory_network_stop_server(MemoryNetwork *network);
/* As if the server had sent it on the newest connection. */
void memory_network_inject(MemoryNetwork *network, ClientEvent event);
