/* memory_network.h: a ClientTransport that reaches an edge in this process, with no delay. */
#pragma once

#include "client/session/client_transport.h"
#include "server/edge/transport.h"

typedef struct MemoryConnection MemoryConnection;

/* Sees each packet on its way, and may change it. False loses it. */
typedef struct PacketFilter {
    void *context;
    bool (*passes)(void *context, bool is_to_server, Channel channel, uint8_t *data, size_t size);
} PacketFilter;

typedef struct MemoryNetwork {
    ClientTransport transport;
    Transport server_transport;
    EdgeDef edge_def; /* for the next server. Its key is set, and the same for each. */
    Lobby *lobby;     /* NULL while no server runs */
    Edge *edge;
    uint64_t ticks;
    bool is_down;              /* every packet is lost, and no dial is answered */
    bool dial_fails;           /* as when there is no socket to be had */
    bool is_old_server;        /* it does not know protocol 2 */
    bool passes_challenges_on; /* that old server stands in front of a new one */
    PacketFilter filter;
    struct MemoryNetwork *redirected; /* where a redirect leads, whatever its address */
    int dials, open_connections;
    uint32_t close_reason;    /* the last that a client gave */
    MemoryConnection *newest; /* NULL once it is closed */
} MemoryNetwork;

/* With no server yet. `network` has to stay where it is. */
void memory_network_init(MemoryNetwork *network);
void memory_network_start_server(MemoryNetwork *network, LobbyDef def);
void memory_network_stop_server(MemoryNetwork *network);
/* One tick of the server, if one runs. */
void memory_network_tick(MemoryNetwork *network);
/* As if the server's transport had sent it on the newest connection. */
void memory_network_inject(MemoryNetwork *network, ClientEvent event);
/* The same the other way. */
void memory_network_inject_to_server(MemoryNetwork *network, unsigned channel, Bytes packet);
/* As if the newest connection's transport had been told that its client has left. */
void memory_network_forge_leaving(MemoryNetwork *network);
