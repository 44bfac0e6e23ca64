#include "client/net/enet_client.h"

#include "client/net/dialler.h"
#include "client/net/resolver.h"
#include "client/platform/platform.h"
#include "proto/enet_datagrams.h"
#include "proto/enet_tuning.h"
#include "shared/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MTU_BYTES = 1200, /* holds the largest snapshot, and passes through tunnels */
    /* What the largest part of a message comes to, where it is not sent in fragments. */
    FULL_DATAGRAM_BYTES =
        MTU_BYTES - sizeof(ENetProtocolSendFragment) + sizeof(ENetProtocolSendReliable),
    PLAY_QUEUE_MAX = 256, /* as many datagrams as ENet reads at a time */
    TIMEOUT_MS = 8000,
    /* A name's first address has a head start, and all are dialled before a redial is due. */
    HEAD_START_US = 500000,
    NEXT_DIAL_US = 80000,
};

typedef struct EnetClient {
    Dialler *dialler;
    ENetHost
        *host; /* with a peer for each of the dialler's IP addresses; NULL until they are known */
    ENetPeer *server; /* the first of them to answer, or NULL */
    uint32_t connect_data;
    int dialled_count;
    Microseconds next_dial_at;
    ENetPacket *received; /* lent out in the last event, or NULL */
    bool has_read_socket; /* for the events that are being handed out */
    bool has_unsent;
    bool has_had_full_datagram;

    const PacketCipher *sending, *receiving; /* NULL until protocol 2's handshake is done */
    int play_count, play_taken;
    ENetPacket *play[PLAY_QUEUE_MAX]; /* that went round ENet */
} EnetClient;

static void *open_dialler(const Address *address)
{
    return dialler_open(address);
}

static void close_dialler(void *dialler)
{
    dialler_close(dialler);
}

static void queue_play(EnetClient *client, Bytes bytes)
{
    ENetPacket *packet =
        client->play_count < PLAY_QUEUE_MAX ? enet_packet_create(bytes.data, bytes.size, 0) : NULL;

    if (packet != NULL) {
        client->play[client->play_count++] = packet;
    }
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event)
{
    EnetClient *client = host->peers->data;
    Bytes datagram = {host->receivedData, host->receivedDataLength};

    (void)event;
    client->has_had_full_datagram |= datagram.size >= FULL_DATAGRAM_BYTES;
    if (client->receiving == NULL) {
        return 0;
    }
    if (!peer_is_sender(client->server)) {
        return 1;
    }
    if (datagram_is_play(datagram)) {
        queue_play(client, datagram_play_packet(datagram));
        return 1;
    }
    if (datagram_is_safe(client->server, client->receiving, SEQUENCE_OFFSET, datagram)) {
        return 0;
    }
    queue_play(client, (Bytes){0}); /* which the session rejects, and counts */
    return 1;
}

static bool open_host(EnetClient *client)
{
    const Dialler *dialler = client->dialler;
    ENetAddress local = {.host = address_local_ip(&dialler->address)};
    size_t peer_count = (size_t)address_ip_count(&dialler->address);
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(&local, peer_count, CHANNEL_COUNT, 0, 0) : NULL;

    if (host == NULL) {
        return false;
    }
    host->mtu = dialler->is_narrow ? ENET_PROTOCOL_MINIMUM_MTU : MTU_BYTES;
    for (size_t i = 0; i < peer_count; i++) {
        enet_peer_reset(&host->peers[i]); /* which is where ENet 1.3.17 copies the MTU */
    }
    host->maximumPacketSize = SERVER_PACKET_MAX;
    host->intercept = intercept;
    host->peers->data = client;
    client->host = host;
    return true;
}

/* A new socket each time, since a router may have forgotten the old one's port. */
static void *dial(void *dialler, const Address *address, uint32_t connect_data,
                  char problem[static SENTENCE_BYTES])
{
    EnetClient *client = allocate(1, sizeof *client);

    (void)address;
    client->dialler = dialler;
    client->connect_data = connect_data;
    dialler_refresh(dialler);
    if (dialler_is_resolved(dialler) && !open_host(client)) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot open a UDP socket: %s.", strerror(errno));
        free(client);
        return NULL;
    }
    return client;
}

static void dial_next_ip_if_due(EnetClient *client)
{
    const Address *address = &client->dialler->address;

    if (client->dialled_count < address_ip_count(address) && clock_now() >= client->next_dial_at) {
        ENetAddress remote = {address_ip(address, client->dialled_count), address->port};
        (void)enet_host_connect(client->host, &remote, CHANNEL_COUNT, client->connect_data);
        client->next_dial_at =
            clock_now() + (client->dialled_count++ == 0 ? HEAD_START_US : NEXT_DIAL_US);
    }
}

static void hang_up_all_but(ENetHost *host, const ENetPeer *kept, uint32_t reason)
{
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer != kept) {
            enet_peer_disconnect_now(peer, reason);
        }
    }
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
    while (client->play_taken < client->play_count) {
        enet_packet_destroy(client->play[client->play_taken++]);
    }
    if (client->sending != NULL) {
        reason = disconnect_seal(client->sending, reason);
    }
    if (client->host != NULL) {
        hang_up_all_but(client->host, NULL, reason);
        enet_host_destroy(client->host);
    }
    free(client);
}

static void configure_peer(ENetPeer *peer)
{
    /* With no deceleration, ENet never discards input because the round trip has grown. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
    peer_apply_narrow_mtu(peer);
}

static void service(EnetClient *client)
{
    if (client->server == NULL) {
        dial_next_ip_if_due(client);
    }
    for (size_t i = 0; i < client->host->peerCount; i++) {
        peer_limit_backoff(&client->host->peers[i]);
    }
    /* A failure here is one bad datagram, or a network that may come back: never the end. */
    (void)enet_host_service(client->host, NULL, 0);
}

static bool take_play(EnetClient *client, ENetEvent *event)
{
    if (client->play_taken == client->play_count) {
        client->play_taken = client->play_count = 0;
        return false;
    }
    *event = (ENetEvent){ENET_EVENT_TYPE_RECEIVE, client->server, CHANNEL_PLAY,
                         .packet = client->play[client->play_taken++]};
    return true;
}

static bool receive(void *connection, ClientEvent *event)
{
    EnetClient *client = connection;
    ENetEvent next;

    release_received(client);
    if (client->host == NULL && !(dialler_is_resolved(client->dialler) && open_host(client))) {
        return false;
    }
    if (!client->has_read_socket) {
        service(client);
    }
    client->has_read_socket = enet_host_check_events(client->host, &next) > 0 ||
                              (client->server != NULL && take_play(client, &next));
    if (!client->has_read_socket) {
        return false;
    }
    if (client->server == NULL) {
        client->server = next.peer;
        dialler_note_answer(client->dialler, next.peer->address.host);
        hang_up_all_but(client->host, next.peer, DISCONNECT_LEFT);
    }
    if (next.type == ENET_EVENT_TYPE_CONNECT) {
        configure_peer(next.peer);
        *event = (ClientEvent){.kind = CLIENT_EVENT_CONNECTED};
    } else if (next.type == ENET_EVENT_TYPE_RECEIVE) {
        next.peer->earliestTimeout = 0; /* ENet takes only acknowledgements as signs of life */
        client->received = next.packet;
        *event = (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                               .channel = next.channelID,
                               .packet = {next.packet->data, next.packet->dataLength}};
    } else {
        *event = (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED,
                               .reason = disconnect_reason_of(next.data)};
    }
    return true;
}

static void send_packet(void *connection, Channel channel, Bytes bytes)
{
    EnetClient *client = connection;

    if (channel == CHANNEL_PLAY && client->sending != NULL) {
        peer_send_play(client->server, bytes);
        return;
    }
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet != NULL && enet_peer_send(client->server, (uint8_t)channel, packet) != 0) {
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
    return (int)client->server->roundTripTime;
}

/* Every long message begins with full datagrams, so a path that passes them has shown it. */
static bool shrink_datagrams(void *connection)
{
    EnetClient *client = connection;

    if (client->has_had_full_datagram || client->dialler->is_narrow) {
        return false;
    }
    client->dialler->is_narrow = true;
    return true;
}

static void use_ciphers(void *connection, const PacketCipher *sending,
                        const PacketCipher *receiving)
{
    EnetClient *client = connection;

    client->sending = sending;
    client->receiving = receiving;
}

const ClientTransport enet_client_transport = {
    .dial = dial,
    .close = close_connection,
    .receive = receive,
    .send = send_packet,
    .flush = flush,
    .round_trip_ms = round_trip_ms,
    .explain_silence = address_explain_silence,
    .open_dialler = open_dialler,
    .close_dialler = close_dialler,
    .use_ciphers = use_ciphers,
    .shrink_datagrams = shrink_datagrams,
};
