#include "server/net/udp_server.h"

#include "server/net/batching.h"
#include "server/net/udp_peer.h"
#include "server/net/udp_port.h"
#include "server/rooms/throttle.h"
#include "shared/memory.h"
#include "shared/prefetch.h"

#include <stdlib.h>
#include <uv.h>

enum {
    RECEIVE_BUDGET_MS = 10, /* a flood must leave some of the tick for the game */
    SWEEP_INTERVAL_MS = 250,
    CLOSE_DEADLINE_MS = 1000,
    CLOSE_STEP_MS = 10,
    /* From one address. Twice the 200 joins a second that are promised, as tries get repeated. */
    CONNECTS_PER_SECOND = 400,
};

struct UdpServer {
    UdpServerDef def;
    ENetHost *host;
    Lobby *lobby; /* NULL while closing */
    uint64_t swept_ms;
    UdpServerTraffic traffic;
    size_t last_evicted;
    Throttle connects;
    UdpPeer udp_peers[]; /* one for each of the host's peers, whose `data` points here for good */
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

/* For an end that the lobby did not ask for. */
static void expel(UdpPeer *udp_peer, DisconnectReason reason)
{
    Connection *connection = udp_peer->connection;
    udp_peer_end(udp_peer, reason);
    if (connection != NULL) {
        lobby_disconnect(udp_peer->udp_server->lobby, connection);
    }
}

static void answer_status(UdpServer *udp_server, Bytes request)
{
    char json[STATUS_DATAGRAM_BYTES];
    uint8_t reply[STATUS_DATAGRAM_BYTES];
    uint32_t token = 0;

    if (udp_server->lobby != NULL && status_request_read(request, &token)) {
        udp_server->def.describe(udp_server->def.context, json);
        ENetBuffer buffer = {.data = reply, .dataLength = status_reply_write(reply, token, json)};
        (void)enet_socket_send(udp_server->host->socket, &udp_server->host->receivedAddress,
                               &buffer, 1);
        udp_server->host->totalSentData += (enet_uint32)buffer.dataLength;
        udp_server->host->totalSentPackets++;
    }
}

static unsigned header_of(Bytes datagram)
{
    return (unsigned)datagram.data[0] << 8 | datagram.data[1];
}

static size_t peer_id_of(Bytes datagram)
{
    return header_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/*
 * No client's packet is large enough to be split, and ENet would ignore a very large one in
 * silence. Every fragment but the last fills a datagram, so the first command tells.
 */
static UdpPeer *sender_of_fragment(UdpServer *udp_server, Bytes datagram)
{
    if (datagram.size <= CLIENT_PACKET_MAX) {
        return NULL;
    }
    size_t peer_id = peer_id_of(datagram);
    size_t header_size = (header_of(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0
                             ? sizeof(ENetProtocolHeader)
                             : offsetof(ENetProtocolHeader, sentTime);
    unsigned command = datagram.data[header_size] & ENET_PROTOCOL_COMMAND_MASK;

    if (peer_id >= udp_server->host->peerCount ||
        (command != ENET_PROTOCOL_COMMAND_SEND_FRAGMENT &&
         command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)) {
        return NULL;
    }
    const ENetPeer *peer = &udp_server->host->peers[peer_id];
    const ENetAddress *from = &udp_server->host->receivedAddress;
    bool is_genuine = peer->state == ENET_PEER_STATE_CONNECTED &&
                      peer->address.host == from->host && peer->address.port == from->port;
    return is_genuine ? peer->data : NULL;
}

static bool is_connect(Bytes datagram)
{
    return datagram.size >= sizeof(ENetProtocolConnect) &&
           peer_id_of(datagram) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/* With every slot taken, the half-open give way in turn, so that they cannot keep players out. */
static void free_a_slot(UdpServer *udp_server)
{
    ENetHost *host = udp_server->host;
    ENetPeer *evicted = NULL;

    for (size_t i = 1; i <= host->peerCount; i++) {
        ENetPeer *peer = &host->peers[(udp_server->last_evicted + i) % host->peerCount];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            return;
        }
        if (evicted == NULL && peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            evicted = peer;
        }
    }
    if (evicted != NULL) {
        udp_server->last_evicted = (size_t)(evicted - host->peers);
        enet_peer_reset(evicted);
    }
}

static bool admits_connect(UdpServer *udp_server)
{
    uint32_t address = udp_server->host->receivedAddress.host;
    uint64_t now_ns = uv_hrtime();

    if (!throttle_allows(&udp_server->connects, address, now_ns)) {
        return false;
    }
    throttle_charge(&udp_server->connects, address, now_ns);
    free_a_slot(udp_server);
    return true;
}

static void on_connect(UdpServer *udp_server, UdpPeer *udp_peer, uint32_t connect_data)
{
    if (udp_server->lobby == NULL) {
        udp_peer_end(udp_peer, DISCONNECT_SERVER_STOPPING);
    } else {
        udp_peer->connection =
            lobby_connect(udp_server->lobby, udp_peer, connect_data, udp_peer_begin(udp_peer));
    }
}

static void on_packet(UdpServer *udp_server, UdpPeer *udp_peer, unsigned channel,
                      ENetPacket *packet)
{
    if (packet->dataLength > CLIENT_PACKET_MAX) {
        expel(udp_peer, DISCONNECT_BAD_PACKET);
    } else if (udp_peer->connection != NULL) {
        lobby_receive(udp_server->lobby, udp_peer->connection, channel,
                      (Bytes){packet->data, packet->dataLength});
    }
    enet_packet_destroy(packet);
}

static void dispatch(UdpServer *udp_server, const ENetEvent *event)
{
    UdpPeer *udp_peer = event->peer->data;

    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        on_packet(udp_server, udp_peer, event->channelID, event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(udp_server, udp_peer, event->data);
    } else {
        expel(udp_peer, DISCONNECT_LEFT); /* ENet has reset the peer, so nothing is sent */
    }
}

static void dispatch_waiting(UdpServer *udp_server)
{
    for (ENetEvent event; enet_host_check_events(udp_server->host, &event) > 0;) {
        dispatch(udp_server, &event);
    }
}

static bool names_a_peer(const UdpServer *udp_server, Bytes datagram)
{
    return datagram.size >= sizeof(uint16_t) && peer_id_of(datagram) < udp_server->host->peerCount;
}

/* Senders come in no order, so their memory is asked for ahead, a pointer further each time. */
static void warm_up_senders(const UdpServer *udp_server)
{
    Bytes next = batching_peek(0), later = batching_peek(1);

    if (names_a_peer(udp_server, later)) {
        prefetch(&udp_server->udp_peers[peer_id_of(later)], sizeof(UdpPeer));
        prefetch(&udp_server->host->peers[peer_id_of(later)], sizeof(ENetPeer));
    }
    if (names_a_peer(udp_server, next)) {
        udp_peer_prefetch(&udp_server->udp_peers[peer_id_of(next)]);
    }
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event)
{
    UdpServer *udp_server = ((UdpPeer *)host->peers[0].data)->udp_server;
    Bytes datagram = {host->receivedData, host->receivedDataLength};

    (void)event;
    warm_up_senders(udp_server);
    /* Those of the last datagram, while its memory is warm and can serve for this one. */
    dispatch_waiting(udp_server);
    if (host->receivedAddress.port == 0) {
        return 1; /* a reply would fail, and with it the rest of that pass over the peers */
    }
    if (status_query_claims(datagram)) {
        answer_status(udp_server, datagram);
        return 1;
    }
    if (is_connect(datagram)) {
        return !admits_connect(udp_server);
    }
    UdpPeer *offender = sender_of_fragment(udp_server, datagram);
    if (offender != NULL) {
        expel(offender, DISCONNECT_BAD_PACKET);
    }
    return offender != NULL;
}

/*
 * A service call walks every peer, so the other events are collected without it. It is still
 * offered an event: a connection then opens at once, and the hello behind it is not lost. A
 * failure only means that it has stopped reading.
 */
static void service(UdpServer *udp_server)
{
    ENetEvent event;

    if (enet_host_service(udp_server->host, &event, 0) > 0) {
        dispatch(udp_server, &event);
    }
    dispatch_waiting(udp_server);
}

static void sweep(UdpServer *udp_server)
{
    for (UdpPeer *udp_peer = udp_server->udp_peers;
         udp_peer < udp_server->udp_peers + udp_server->host->peerCount; udp_peer++) {
        if (!udp_peer_is_stuck(udp_peer, udp_server->swept_ms)) {
            continue;
        }
        if (udp_peer->connection != NULL) {
            expel(udp_peer, DISCONNECT_TOO_SLOW);
        } else {
            enet_peer_reset(udp_peer->peer);
        }
    }
}

/* ENet's own totals have 32 bits, which a busy server fills within the hour. */
static void collect_traffic(UdpServer *udp_server)
{
    ENetHost *host = udp_server->host;

    udp_server->traffic = udp_server_traffic(udp_server);
    host->totalReceivedData = host->totalReceivedPackets = 0;
    host->totalSentData = host->totalSentPackets = 0;
}

void udp_server_receive(UdpServer *udp_server, Lobby *lobby)
{
    uint64_t start_ms = now_ms();

    udp_server->lobby = lobby;
    do {
        service(udp_server);
    } while (batching_has_unread(udp_server_socket(udp_server)) &&
             now_ms() - start_ms < RECEIVE_BUDGET_MS);

    if (start_ms - udp_server->swept_ms >= SWEEP_INTERVAL_MS) {
        udp_server->swept_ms = start_ms;
        sweep(udp_server);
        collect_traffic(udp_server);
    }
    batching_flush(udp_server_socket(udp_server));
}

void udp_server_flush(UdpServer *udp_server)
{
    enet_host_flush(udp_server->host);
    batching_flush(udp_server_socket(udp_server));
}

UdpServer *udp_server_open(const UdpServerDef *def)
{
    ENetHost *host = udp_port_open(def->bind, def->port, def->max_clients);
    if (host == NULL) {
        return NULL;
    }
    UdpServer *udp_server = allocate(1, sizeof *udp_server + host->peerCount * sizeof(UdpPeer));
    udp_server->def = *def;
    udp_server->host = host;
    for (size_t i = 0; i < host->peerCount; i++) {
        udp_server->udp_peers[i] = (UdpPeer){.udp_server = udp_server, .peer = &host->peers[i]};
        host->peers[i].data = &udp_server->udp_peers[i];
    }
    throttle_start(&udp_server->connects, 1000000000 / CONNECTS_PER_SECOND, CONNECTS_PER_SECOND);
    host->intercept = intercept;
    return udp_server;
}

void udp_server_close(UdpServer *udp_server)
{
    uint64_t start_ms = now_ms();

    udp_server->lobby = NULL;
    udp_server_flush(udp_server);
    while (!udp_server_is_idle(udp_server) && now_ms() - start_ms < CLOSE_DEADLINE_MS) {
        uv_sleep(CLOSE_STEP_MS);
        udp_server_receive(udp_server, NULL);
    }
    enet_host_destroy(udp_server->host);
    free(udp_server);
}

static void transport_send(void *context, void *udp_peer, Channel channel, Bytes packet)
{
    (void)context;
    udp_peer_send(udp_peer, channel, packet);
}

static void transport_drop(void *context, void *udp_peer, DisconnectReason reason)
{
    (void)context;
    udp_peer_end(udp_peer, reason);
}

static PeerFacts transport_describe(void *context, void *udp_peer)
{
    const ENetPeer *peer = ((UdpPeer *)udp_peer)->peer;

    (void)context;
    return (PeerFacts){peer->address.host, (int)peer->roundTripTime};
}

Transport udp_server_transport(UdpServer *udp_server)
{
    return (Transport){udp_server, transport_send, transport_drop, transport_describe};
}

uint16_t udp_server_port(const UdpServer *udp_server)
{
    return udp_server->host->address.port;
}

UdpServerTraffic udp_server_traffic(const UdpServer *udp_server)
{
    UdpServerTraffic traffic = udp_server->traffic;

    traffic.received_bytes += udp_server->host->totalReceivedData;
    traffic.received_packets += udp_server->host->totalReceivedPackets;
    traffic.sent_bytes += udp_server->host->totalSentData;
    traffic.sent_packets += udp_server->host->totalSentPackets;
    return traffic;
}

int udp_server_socket(const UdpServer *udp_server)
{
    return udp_server->host->socket;
}

bool udp_server_is_idle(const UdpServer *udp_server)
{
    for (size_t i = 0; i < udp_server->host->peerCount; i++) {
        if (udp_server->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
            return false;
        }
    }
    return true;
}
