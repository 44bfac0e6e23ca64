/* udp_server.h: the game port. It carries a lobby's packets over ENet, and answers status queries.
 */
#pragma once

#include "proto/status_query.h"
#include "server/rooms/lobby.h"

typedef struct UdpServer UdpServer;

typedef struct UdpServerDef {
    const char *bind; /* an IPv4 address */
    uint16_t port;    /* 0 for any that is free */
    int max_clients;
    void *context;
    /* Writes the JSON for a status reply. */
    void (*describe)(void *context, char json[static STATUS_DATAGRAM_BYTES]);
} UdpServerDef;

/* Totals of whole datagrams, without their IP and UDP headers. */
typedef struct UdpServerTraffic {
    uint64_t received_bytes, received_packets;
    uint64_t sent_bytes, sent_packets;
} UdpServerTraffic;

/* NULL after logging the cause. */
UdpServer *udp_server_open(const UdpServerDef *def);
/* Call after lobby_destroy(). Waits, briefly, until the dropped players have heard why. */
void udp_server_close(UdpServer *udp_server);

Transport udp_server_transport(UdpServer *udp_server);
uint16_t udp_server_port(const UdpServer *udp_server);
UdpServerTraffic udp_server_traffic(const UdpServer *udp_server);
/* To wait on while idle. */
int udp_server_socket(const UdpServer *udp_server);
/* No connection is open, opening or closing. */
bool udp_server_is_idle(const UdpServer *udp_server);

/* Once a tick, before the lobby's: hands it all that has arrived. */
void udp_server_receive(UdpServer *udp_server, Lobby *lobby);
/* Once a tick, after the lobby's. */
void udp_server_flush(UdpServer *udp_server);
