/* gate.h: the game port. It carries a lobby's packets over ENet, and answers status queries. */
#pragma once

#include "proto/status_query.h"
#include "server/rooms/lobby.h"

typedef struct Gate Gate;

typedef struct GateDef {
    const char *bind; /* an IPv4 address */
    uint16_t port;    /* 0 for any that is free */
    int max_clients;
    void *context;
    /* Writes the JSON for a status reply. */
    void (*describe)(void *context, char json[static STATUS_DATAGRAM_BYTES]);
} GateDef;

/* Totals of whole datagrams, without their IP and UDP headers. */
typedef struct GateTraffic {
    uint64_t received_bytes, received_packets;
    uint64_t sent_bytes, sent_packets;
} GateTraffic;

/* NULL after logging the cause. */
Gate *gate_open(const GateDef *def);
/* Call after lobby_destroy(). Waits, briefly, until the dropped players have heard why. */
void gate_close(Gate *gate);

Transport gate_transport(Gate *gate);
uint16_t gate_port(const Gate *gate);
GateTraffic gate_traffic(const Gate *gate);
/* To wait on while idle. */
int gate_socket(const Gate *gate);
/* No connection is open, opening or closing. */
bool gate_is_idle(const Gate *gate);

/* Once a tick, before the lobby's: hands it all that has arrived. */
void gate_receive(Gate *gate, Lobby *lobby);
/* Once a tick, after the lobby's. */
void gate_flush(Gate *gate);
