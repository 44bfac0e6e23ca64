/* udp_transport.c: carries packets over ENet, and answers status queries on the same port. */
#include "proto/enet_datagrams.h"
#include "proto/enet_tuning.h"
#include "server/net/batching.h"
#include "server/net/transports.h"
#include "server/net/udp_port.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/prefetch.h"

#include <poll.h>
#include <stdlib.h>
#include <uv.h>

enum { RECEIVE_BUDGET_NS = 10000000 }; /* a flood must leave some of the tick for the game */

typedef struct UdpPeer {
    Peer peer;           /* its handle is the ENetPeer, whose `data` points back here */
    uint32_t dialled_ip; /* the address of this machine that it sends to, or 0 if unknown */
                         /* As of the last poll. */
    uint32_t connect_id, receive_time;
} UdpPeer;

typedef struct UdpTransport {
    Transport transport;
    TransportDef def;
    ENetHost *host;
    size_t slot_count;
    TransportStats stats; /* without what the host has counted since the last poll */

    UdpPeer peers[]; /* one for each of the host's */
} UdpTransport;

static IpAddress ip_of(ENetAddress address)
{
    return ip_address_from_v4(ENET_NET_TO_HOST_32(address.host));
}

static void on_packet_freed(ENetPacket *packet)
{
    edge_peer_delivered(packet->userData, packet->dataLength);
}

static bool send_packet(Peer *peer, Channel channel, Bytes bytes)
{
    bool reliable = channel == CHANNEL_CONTROL;

    if (!reliable && peer->phase != PHASE_PLAIN) {
        peer_send_play(peer->handle, bytes);
        return true;
    }
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet == NULL) {
        return false;
    }
    if (reliable) {
        packet->userData = peer;
        packet->freeCallback = on_packet_freed;
    }
    if (enet_peer_send(peer->handle, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    return true;
}

static void disconnect(Peer *peer, DisconnectReason reason)
{
    enet_peer_disconnect(peer->handle, disconnect_seal(&peer->sending, reason));
}

static void abort_peer(Peer *peer)
{
    enet_peer_reset(peer->handle);
}

static int round_trip_ms(const Peer *peer)
{
    return (int)((const ENetPeer *)peer->handle)->roundTripTime;
}

static void answer_status(UdpTransport *udp, Bytes request)
{
    char json[STATUS_DATAGRAM_BYTES];
    uint8_t reply[STATUS_DATAGRAM_BYTES];
    uint32_t token = 0;

    if (!edge_is_stopped(udp->transport.edge) && status_request_read(request, &token)) {
        udp->def.write_status(udp->def.context, json);
        ENetBuffer buffer = {.data = reply, .dataLength = status_reply_write(reply, token, json)};
        (void)enet_socket_send(udp->host->socket, &udp->host->receivedAddress, &buffer, 1);
        udp->host->totalSentData += (enet_uint32)buffer.dataLength;
        udp->host->totalSentPackets++;
    }
}

static size_t peer_id_of(Bytes datagram)
{
    return datagram_header(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

static bool is_connect(Bytes datagram)
{
    return datagram.size >= sizeof(ENetProtocolConnect) &&
           peer_id_of(datagram) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/* ENet raises no event when a handshake begins. */
static void report_opening(UdpPeer *udp_peer)
{
    Peer *peer = &udp_peer->peer;
    const ENetPeer *enet_peer = peer->handle;

    if (enet_peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
        (peer->state != PEER_OPENING || enet_peer->connectID != udp_peer->connect_id)) {
        udp_peer->connect_id = enet_peer->connectID;
        edge_peer_opening(peer, ip_of(enet_peer->address));
    }
}

static void free_a_slot(UdpTransport *udp)
{
    ENetHost *host = udp->host;

    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state == ENET_PEER_STATE_DISCONNECTED) {
            return;
        }
    }
    for (size_t i = 0; i < host->peerCount; i++) {
        report_opening(&udp->peers[i]);
    }
    (void)edge_free_slot(&udp->transport, ip_of(host->receivedAddress));
}

static void resend_now(ENetPeer *half_open)
{
    if (!enet_list_empty(&half_open->sentReliableCommands)) {
        ENetOutgoingCommand *answer = enet_list_front(&half_open->sentReliableCommands);
        half_open->nextTimeout = half_open->host->serviceTime;
        answer->sentTime = half_open->nextTimeout - answer->roundTripTimeout;
        answer->roundTripTimeout /= 2; /* ENet will double it */
    }
}

/*
 * ENet gives a new peer the first free slot. It ignores a connect that is repeated, though that
 * shows that its answer was lost. One more answer for each amplifies nothing.
 */
static void prepare_for_connect(UdpTransport *udp)
{
    ENetHost *host = udp->host;
    bool has_found_slot = false, has_resent = false;

    for (size_t i = 0; i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED && !has_found_slot) {
            udp->peers[i].dialled_ip = batching_dialled_ip();
            has_found_slot = true;
        } else if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && !has_resent &&
                   peer->address.host == host->receivedAddress.host &&
                   peer->address.port == host->receivedAddress.port) {
            resend_now(peer);
            has_resent = true;
        }
    }
}

static bool admits_connect(UdpTransport *udp)
{
    if (!edge_admit(udp->transport.edge, ip_of(udp->host->receivedAddress))) {
        return false;
    }
    free_a_slot(udp);
    prepare_for_connect(udp);
    return true;
}

static void on_connect(ENetPeer *peer, uint32_t connect_data)
{
    /* With no deceleration, ENet never discards a snapshot because the round trip has grown. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    /* ENet takes only acknowledgements as signs of life, so the edge judges silence in its place.
     */
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
    peer_apply_narrow_mtu(peer);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);

    /* ENet would send anything larger reliably, in fragments. */
    size_t unreliable_bytes =
        peer->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
    edge_peer_opened(peer->data, ip_of(peer->address), connect_data, unreliable_bytes);
}

static void dispatch(const ENetEvent *event)
{
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        edge_peer_received(event->peer->data, event->channelID,
                           (Bytes){event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(event->peer, event->data);
    } else if (disconnect_reason_of(event->data) == DISCONNECT_LEFT) {
        edge_peer_left(event->peer->data);
    } else {
        edge_peer_closed(event->peer->data);
    }
}

static void dispatch_waiting(UdpTransport *udp)
{
    for (ENetEvent event; enet_host_check_events(udp->host, &event) > 0;) {
        dispatch(&event);
    }
}

static bool names_a_peer(const UdpTransport *udp, Bytes datagram)
{
    return datagram.size >= sizeof(uint16_t) && peer_id_of(datagram) < udp->host->peerCount;
}

/* NULL unless a datagram that far ahead has been read, and names a peer. */
static const Peer *coming_sender(const UdpTransport *udp, int ahead)
{
    Bytes datagram = batching_peek(ahead);
    return names_a_peer(udp, datagram) ? &udp->peers[peer_id_of(datagram)].peer : NULL;
}

/* Each of a peer, its connection and its room is found through the one before. */
static void prefetch_senders(const UdpTransport *udp)
{
    const Peer *third = coming_sender(udp, 2), *second = coming_sender(udp, 1),
               *first = coming_sender(udp, 0);

    if (third != NULL) {
        prefetch(third, offsetof(Peer, backlog_bytes));
        prefetch(&udp->host->peers[(const UdpPeer *)third - udp->peers],
                 offsetof(ENetPeer, channelCount));
    }
    if (second != NULL && second->connection != NULL) {
        edge_peer_prefetch(second);
    }
    if (first != NULL && first->connection != NULL) {
        lobby_prefetch_room(first->connection);
    }
}

/* Each fragment of a hello took a sequence number. All that ENet has delivered is decrypted by now.
 */
static uint16_t sequence_offset_of(const Peer *peer)
{
    const ENetChannel *control = &((const ENetPeer *)peer->handle)->channels[CHANNEL_CONTROL];

    return (uint16_t)(control->incomingReliableSequenceNumber + 1U -
                      peer->receiving.next_number[CHANNEL_CONTROL]);
}

/* True to keep the datagram from ENet. */
static bool takes_from_peer(Peer *peer, Bytes datagram)
{
    bool has_keys = peer->phase >= PHASE_ENCRYPTED;

    if (has_keys && datagram_is_play(datagram)) {
        edge_peer_received(peer, CHANNEL_PLAY, datagram_play_packet(datagram));
        return true;
    }
    unsigned command = first_command_of(datagram_commands(datagram));
    bool is_fragment = command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
                       command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT;

    /* ENet would ignore a very large packet in silence. Its first fragment fills a datagram. */
    if (is_fragment && datagram.size > CLIENT_PACKET_MAX) {
        edge_peer_oversized(peer);
        return true;
    }
    /* A narrow path may split a hello, and fragments cannot be checked one by one. */
    bool awaits_hello = peer->receiving.next_number[CHANNEL_CONTROL] == 0;
    if (!has_keys || (is_fragment && awaits_hello) ||
        datagram_is_safe(peer->handle, &peer->receiving, sequence_offset_of(peer), datagram)) {
        return false;
    }
    edge_peer_rejected(peer);
    return true;
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event)
{
    UdpTransport *udp = (UdpTransport *)((Peer *)host->peers[0].data)->transport;
    Bytes datagram = {host->receivedData, host->receivedDataLength};

    (void)event;
    host->peerCount = udp->slot_count; /* see receive() */
    prefetch_senders(udp);
    /* The last datagram's events go first, as play must not overtake them. */
    dispatch_waiting(udp);
    if (host->receivedAddress.port == 0) {
        return 1; /* a reply would fail, and with it the rest of that pass over the peers */
    }
    if (status_query_claims(datagram)) {
        answer_status(udp, datagram);
        return 1;
    }
    if (is_connect(datagram)) {
        return !admits_connect(udp);
    }
    if (!names_a_peer(udp, datagram) || !peer_is_sender(&host->peers[peer_id_of(datagram)])) {
        return 0;
    }
    return takes_from_peer(&udp->peers[peer_id_of(datagram)].peer, datagram);
}

/*
 * A service call walks every peer, so the other events are collected without it. It is still
 * offered an event: a connection then opens at once, and the hello behind it is not lost. A
 * failure only means that it has stopped reading.
 */
static void service(UdpTransport *udp)
{
    ENetEvent event;
    int result = enet_host_service(udp->host, &event, 0);

    udp->host->peerCount = udp->slot_count;
    if (result > 0) {
        dispatch(&event);
    }
    dispatch_waiting(udp);
}

static bool has_unread(const UdpTransport *udp)
{
    struct pollfd readable = {.fd = udp->host->socket, .events = POLLIN};
    return batching_peek(0).data != NULL || poll(&readable, 1, 0) > 0;
}

static void receive(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    uint64_t start_ns = uv_hrtime();

    service(udp);
    while (has_unread(udp) && uv_hrtime() - start_ns < RECEIVE_BUDGET_NS) {
        /* ENet reads 256 datagrams a call, and walks its peers first. Once a tick is enough. */
        udp->host->peerCount = 0;
        service(udp);
    }
    batching_flush(udp->host->socket);
}

static void flush(Transport *transport)
{
    ENetHost *host = ((UdpTransport *)transport)->host;

    enet_host_flush(host);
    batching_flush(host->socket);
}

/* ENet raises no event when a handshake is given up, or when a ping is answered. */
static void poll_peer(UdpPeer *udp_peer)
{
    Peer *peer = &udp_peer->peer;
    ENetPeer *enet_peer = peer->handle;

    /* A half-open peer that has sent nothing since its connect may be a forged address. */
    if (enet_peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
        enet_peer->incomingDataTotal > 0) {
        peer_limit_backoff(enet_peer);
    }
    if (peer->state == PEER_OPEN) {
        if (enet_peer->lastReceiveTime != udp_peer->receive_time) {
            udp_peer->receive_time = enet_peer->lastReceiveTime;
            edge_peer_heard(peer);
            edge_peer_delivered(peer, 0); /* a fragment is progress too */
        }
    } else if (enet_peer->state == ENET_PEER_STATE_DISCONNECTED) {
        if (peer->state != PEER_CLOSED) {
            edge_peer_closed(peer);
        }
    } else {
        report_opening(udp_peer);
    }
}

static void add_host_traffic(const ENetHost *host, TransportStats *sum)
{
    sum->received_bytes += host->totalReceivedData;
    sum->received_packets += host->totalReceivedPackets;
    sum->sent_bytes += host->totalSentData;
    sum->sent_packets += host->totalSentPackets;
}

static void poll_peers(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;
    ENetHost *host = udp->host;

    for (size_t i = 0; i < host->peerCount; i++) {
        poll_peer(&udp->peers[i]);
    }
    /* ENet's own totals have 32 bits, which a busy server fills within the hour. */
    add_host_traffic(host, &udp->stats);
    host->totalReceivedData = host->totalReceivedPackets = 0;
    host->totalSentData = host->totalSentPackets = 0;
}

static void add_stats(const Transport *transport, TransportStats *sum)
{
    const UdpTransport *udp = (const UdpTransport *)transport;

    sum->received_bytes += udp->stats.received_bytes;
    sum->received_packets += udp->stats.received_packets;
    sum->sent_bytes += udp->stats.sent_bytes;
    sum->sent_packets += udp->stats.sent_packets;
    sum->is_udp_batched = udp->stats.is_udp_batched;
    add_host_traffic(udp->host, sum);
}

static void destroy(Transport *transport)
{
    UdpTransport *udp = (UdpTransport *)transport;

    /* The edge lists them beside other transports' peers. */
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        if (udp->peers[i].peer.state != PEER_CLOSED) {
            edge_peer_closed(&udp->peers[i].peer);
        }
    }
    enet_host_destroy(udp->host);
    free(udp);
}

static bool check_batching(void)
{
    BatchingState state = batching_probe();

    if (state == BATCHING_IGNORED) {
        log_line(LOG_WARNING, "UDP batching has no effect, so each player costs more CPU: this "
                              "libenet keeps its own socket calls, as one linked with "
                              "-Bsymbolic-functions does");
    }
    return state == BATCHING_ACTIVE;
}

/* Clients ignore a datagram from any address but the one that they dialled. */
static uint32_t source_for(void *context, const ENetAddress *to)
{
    const UdpTransport *udp = context;

    if (to == &udp->host->receivedAddress) {
        return batching_dialled_ip();
    }
    /* ENet passes a peer's own field. */
    size_t index = ((uintptr_t)to - (uintptr_t)udp->host->peers) / sizeof(ENetPeer);
    return index < udp->host->peerCount ? udp->peers[index].dialled_ip : 0;
}

Transport *udp_transport_open(const TransportDef *def)
{
    static const TransportOps ops = {
        .send = send_packet,
        .disconnect = disconnect,
        .abort = abort_peer,
        .round_trip_ms = round_trip_ms,
        .receive = receive,
        .flush = flush,
        .poll_peers = poll_peers,
        .add_stats = add_stats,
        .destroy = destroy,
    };
    ENetHost *host = udp_port_open(def->bind, def->port, def->max_clients);

    if (host == NULL) {
        return NULL;
    }
    UdpTransport *udp = allocate(1, sizeof *udp + host->peerCount * sizeof(UdpPeer));
    udp->transport = (Transport){.ops = &ops, .wake_fd = host->socket, .port = host->address.port};
    udp->def = *def;
    udp->host = host;
    udp->slot_count = host->peerCount;
    udp->stats.is_udp_batched = check_batching();
    for (size_t i = 0; i < host->peerCount; i++) {
        udp->peers[i].peer = (Peer){.transport = &udp->transport, .handle = &host->peers[i]};
        host->peers[i].data = &udp->peers[i].peer;
    }
    host->intercept = intercept;
    if (host->address.host == ENET_HOST_ANY &&
        !batching_choose_sources(host->socket, source_for, udp)) {
        udp_port_warn_of_several_addresses();
    }
    return &udp->transport;
}
