#include "server/net/slot.h"

#include "shared/prefetch.h"

enum { SILENCE_MIN_MS = 5000, SILENCE_MAX_MS = 10000 };

size_t slot_begin(Slot *slot)
{
    slot->overflowed = false;
    /* With no deceleration, ENet never discards a snapshot because the round trip has grown. */
    enet_peer_throttle_configure(slot->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(slot->peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    enet_peer_ping_interval(slot->peer, PING_INTERVAL_MS);

    /* ENet would send anything larger reliably, in fragments. */
    size_t room = slot->peer->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
    return room < SNAPSHOT_BYTES_MAX ? room : SNAPSHOT_BYTES_MAX;
}

void slot_warm_up(const Slot *slot)
{
    if (slot->guest != NULL) {
        prefetch(slot->peer->channels, slot->peer->channelCount * sizeof(ENetChannel));
        lobby_warm_up_guest(slot->guest);
    }
}

static void leave_backlog(ENetPacket *packet)
{
    Slot *slot = packet->userData;
    slot->backlog_bytes -= packet->dataLength;
    slot->progressed = true;
}

void slot_send(Slot *slot, Channel channel, Bytes bytes)
{
    bool reliable = channel == CHANNEL_CONTROL;

    if (reliable && slot->backlog_bytes + bytes.size > BACKLOG_BYTES_MAX) {
        slot->overflowed = true;
    }
    if (slot->overflowed) {
        return;
    }
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (packet == NULL) {
        slot->overflowed = true;
        return;
    }
    if (reliable) {
        slot->backlog_bytes += bytes.size;
        packet->userData = slot;
        packet->freeCallback = leave_backlog;
    }
    if (enet_peer_send(slot->peer, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void slot_end(Slot *slot, Farewell farewell)
{
    slot->guest = NULL;
    enet_peer_disconnect(slot->peer, farewell);
}

bool slot_is_stuck(Slot *slot, uint64_t now_ms)
{
    const ENetPeer *peer = slot->peer;
    bool is_open = peer->state == ENET_PEER_STATE_CONNECTED;
    bool is_waiting =
        is_open ? slot->backlog_bytes > 0 : peer->state != ENET_PEER_STATE_DISCONNECTED;

    if (!is_waiting || slot->progressed || peer->state != slot->seen_state ||
        peer->connectID != slot->seen_connect_id) {
        slot->progress_ms = now_ms;
    }
    slot->progressed = false;
    slot->seen_state = peer->state;
    slot->seen_connect_id = peer->connectID;
    return (is_open && slot->overflowed) ||
           now_ms - slot->progress_ms >= (is_open ? BACKLOG_STALL_MS : HANDSHAKE_MS);
}
