#include "server/net/udp_peer.h"

#include "shared/prefetch.h"

enum { SILENCE_MIN_MS = 5000, SILENCE_MAX_MS = 10000 };

size_t udp_peer_begin(UdpPeer *udp_peer)
{
    udp_peer->overflowed = false;
    /* With no deceleration, ENet never discards a snapshot because the round trip has grown. */
    enet_peer_throttle_configure(udp_peer->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(udp_peer->peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    enet_peer_ping_interval(udp_peer->peer, PING_INTERVAL_MS);

    /* ENet would send anything larger reliably, in fragments. */
    size_t room =
        udp_peer->peer->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
    return room < SNAPSHOT_BYTES_MAX ? room : SNAPSHOT_BYTES_MAX;
}

void udp_peer_prefetch(const UdpPeer *udp_peer)
{
    if (udp_peer->connection != NULL) {
        prefetch(udp_peer->peer->channels, udp_peer->peer->channelCount * sizeof(ENetChannel));
        lobby_prefetch_connection(udp_peer->connection);
    }
}

static void leave_backlog(ENetPacket *packet)
{
    UdpPeer *udp_peer = packet->userData;
    udp_peer->backlog_bytes -= packet->dataLength;
    udp_peer->progressed = true;
}

void udp_peer_send(UdpPeer *udp_peer, Channel channel, Bytes bytes)
{
    bool reliable = channel == CHANNEL_CONTROL;

    if (reliable && udp_peer->backlog_bytes + bytes.size > BACKLOG_BYTES_MAX) {
        udp_peer->overflowed = true;
    }
    if (udp_peer->overflowed) {
        return;
    }
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (packet == NULL) {
        udp_peer->overflowed = true;
        return;
    }
    if (reliable) {
        udp_peer->backlog_bytes += bytes.size;
        packet->userData = udp_peer;
        packet->freeCallback = leave_backlog;
    }
    if (enet_peer_send(udp_peer->peer, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void udp_peer_end(UdpPeer *udp_peer, DisconnectReason reason)
{
    udp_peer->connection = NULL;
    enet_peer_disconnect(udp_peer->peer, reason);
}

bool udp_peer_is_stuck(UdpPeer *udp_peer, uint64_t now_ms)
{
    const ENetPeer *peer = udp_peer->peer;
    bool is_open = peer->state == ENET_PEER_STATE_CONNECTED;
    bool is_waiting =
        is_open ? udp_peer->backlog_bytes > 0 : peer->state != ENET_PEER_STATE_DISCONNECTED;

    if (!is_waiting || udp_peer->progressed || peer->state != udp_peer->seen_state ||
        peer->connectID != udp_peer->seen_connect_id) {
        udp_peer->progress_ms = now_ms;
    }
    udp_peer->progressed = false;
    udp_peer->seen_state = peer->state;
    udp_peer->seen_connect_id = peer->connectID;
    return (is_open && udp_peer->overflowed) ||
           now_ms - udp_peer->progress_ms >= (is_open ? BACKLOG_STALL_MS : HANDSHAKE_MS);
}
