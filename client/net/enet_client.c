#include "client/net/enet_client.h"

#include "client/net/resolver.h"
#include "shared/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MTU_BYTES = 1200,       /* holds the largest snapshot, and passes through tunnels */
    CONNECT_RETRY_MS = 200, /* doubles each time; ENet's 500 would try only four times */
    TIMEOUT_MIN_MS = 4000,
    TIMEOUT_MAX_MS = 8000,
};

typedef struct EnetClient {
    ENetHost *host;       /* its one peer is the server */
    ENetPacket *received; /* lent out in the last event, or NULL */
    bool has_read_socket; /* for the events that are being handed out */
    bool has_unsent;
} EnetClient;

static ENetHost *open_host(const Address *address)
{
    ENetAddress local = {.host = address_local_ip(address)};
    ENetAddress remote = {.host = address->ip, .port = address->port};
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(&local, 1, CHANNEL_COUNT, 0, 0) : NULL;

    if (host == NULL) {
        return NULL;
    }
    host->mtu = MTU_BYTES;
    enet_peer_reset(host->peers); /* which is where ENet 1.3.17 copies the MTU */
    host->maximumPacketSize = SERVER_PACKET_MAX;
    if (enet_host_connect(host, &remote, CHANNEL_COUNT, CONNECT_DATA) == NULL) {
        enet_host_destroy(host);
        return NULL;
    }
    host->peers->roundTripTime = CONNECT_RETRY_MS;
    return host;
}

/* A new socket each time, since a router may have forgotten the old one's port. */
static void *dial(void *context, const Address *address, char problem[static SENTENCE_BYTES])
{
    (void)context;
    ENetHost *host = open_host(address);

    if (host == NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot open a UDP socket: %s.", strerror(errno));
        return NULL;
    }
    EnetClient *client = allocate(1, sizeof *client);
    client->host = host;
    return client;
}

static void release_received(EnetClient *client)
{
    if (client->received != NULL) {
        enet_packet_destroy(client->received);
        client->received = NULL;
    }
}

static void close_connection(void *connection, uint32_t reason)
{
    EnetClient *client = connection;

    release_received(client);
    enet_peer_disconnect_now(client->host->peers, reason);
    enet_host_destroy(client->host);
    free(client);
}

static void configure_peer(ENetPeer *peer)
{
    /* With no deceleration, ENet never discards input because the round trip has grown. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MIN_MS, TIMEOUT_MAX_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
}

static bool receive(void *connection, ClientEvent *event)
{
    EnetClient *client = connection;
    ENetEvent next;

    release_received(client);
    if (!client->has_read_socket) {
        /* A failure here is one bad datagram, or a network that may come back: never the end. */
        (void)enet_host_service(client->host, NULL, 0);
    }
    client->has_read_socket = enet_host_check_events(client->host, &next) > 0;
    if (!client->has_read_socket) {
        return false;
    }
    if (next.type == ENET_EVENT_TYPE_CONNECT) {
        configure_peer(next.peer);
        *event = (ClientEvent){.kind = CLIENT_EVENT_CONNECTED};
    } else if (next.type == ENET_EVENT_TYPE_RECEIVE) {
        client->received = next.packet;
        *event = (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                               .channel = next.channelID,
                               .packet = {next.packet->data, next.packet->dataLength}};
    } else {
        *event = (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED, .reason = next.data};
    }
    return true;
}

static void send_packet(void *connection, Channel channel, Bytes bytes)
{
    EnetClient *client = connection;
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet != NULL && enet_peer_send(client->host->peers, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    client->has_unsent = true;
}

static void flush(void *connection)
{
    EnetClient *client = connection;

    if (client->has_unsent) {
        enet_host_flush(client->host);
        client->has_unsent = false;
    }
}

static int round_trip_ms(const void *connection)
{
    const EnetClient *client = connection;
    return (int)client->host->peers->roundTripTime;
}

const ClientTransport enet_client_transport = {
    .dial = dial,
    .close = close_connection,
    .receive = receive,
    .send = send_packet,
    .flush = flush,
    .round_trip_ms = round_trip_ms,
    .explain_silence = address_explain_silence,
};
