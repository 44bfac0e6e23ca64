#include "server/net/gate.h"

#include "server/net/batching.h"
#include "server/net/port.h"
#include "server/net/slot.h"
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

struct Gate {
    GateDef def;
    ENetHost *host;
    Lobby *lobby; /* NULL while closing */
    uint64_t swept_ms;
    GateTraffic traffic;
    size_t last_evicted;
    Throttle connects;
    Slot slots[]; /* one for each of the host's peers, whose `data` points here for good */
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

/* For an end that the lobby did not ask for. */
static void expel(Slot *slot, Farewell farewell)
{
    Guest *guest = slot->guest;
    slot_end(slot, farewell);
    if (guest != NULL) {
        lobby_disconnect(slot->gate->lobby, guest);
    }
}

static void answer_status(Gate *gate, Bytes request)
{
    char json[STATUS_DATAGRAM_BYTES];
    uint8_t reply[STATUS_DATAGRAM_BYTES];
    uint32_t token = 0;

    if (gate->lobby != NULL && status_request_read(request, &token)) {
        gate->def.describe(gate->def.context, json);
        ENetBuffer buffer = {.data = reply, .dataLength = status_reply_write(reply, token, json)};
        (void)enet_socket_send(gate->host->socket, &gate->host->receivedAddress, &buffer, 1);
        gate->host->totalSentData += (enet_uint32)buffer.dataLength;
        gate->host->totalSentPackets++;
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
static Slot *sender_of_fragment(Gate *gate, Bytes datagram)
{
    if (datagram.size <= CLIENT_PACKET_MAX) {
        return NULL;
    }
    size_t peer_id = peer_id_of(datagram);
    size_t header_size = (header_of(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0
                             ? sizeof(ENetProtocolHeader)
                             : offsetof(ENetProtocolHeader, sentTime);
    unsigned command = datagram.data[header_size] & ENET_PROTOCOL_COMMAND_MASK;

    if (peer_id >= gate->host->peerCount ||
        (command != ENET_PROTOCOL_COMMAND_SEND_FRAGMENT &&
         command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)) {
        return NULL;
    }
    const ENetPeer *peer = &gate->host->peers[peer_id];
    const ENetAddress *from = &gate->host->receivedAddress;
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
static void free_a_slot(Gate *gate)
{
    ENetHost *host = gate->host;
    ENetPeer *evicted = NULL;

    for (size_t i = 1; i <= host->peerCount; i++) {
        ENetPeer *peer = &host->peers[(gate->last_evicted + i) % host->peerCount];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            return;
        }
        if (evicted == NULL && peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            evicted = peer;
        }
    }
    if (evicted != NULL) {
        gate->last_evicted = (size_t)(evicted - host->peers);
        enet_peer_reset(evicted);
    }
}

static bool admits_connect(Gate *gate)
{
    uint32_t address = gate->host->receivedAddress.host;
    uint64_t now_ns = uv_hrtime();

    if (!throttle_allows(&gate->connects, address, now_ns)) {
        return false;
    }
    throttle_charge(&gate->connects, address, now_ns);
    free_a_slot(gate);
    return true;
}

static void on_connect(Gate *gate, Slot *slot, uint32_t connect_data)
{
    if (gate->lobby == NULL) {
        slot_end(slot, FAREWELL_SERVER_STOPPING);
    } else {
        slot->guest = lobby_connect(gate->lobby, slot, connect_data, slot_begin(slot));
    }
}

static void on_packet(Gate *gate, Slot *slot, unsigned channel, ENetPacket *packet)
{
    if (packet->dataLength > CLIENT_PACKET_MAX) {
        expel(slot, FAREWELL_BAD_PACKET);
    } else if (slot->guest != NULL) {
        lobby_receive(gate->lobby, slot->guest, channel, (Bytes){packet->data, packet->dataLength});
    }
    enet_packet_destroy(packet);
}

static void dispatch(Gate *gate, const ENetEvent *event)
{
    Slot *slot = event->peer->data;

    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        on_packet(gate, slot, event->channelID, event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(gate, slot, event->data);
    } else {
        expel(slot, FAREWELL_LEFT); /* ENet has reset the peer, so nothing is sent */
    }
}

static void dispatch_waiting(Gate *gate)
{
    for (ENetEvent event; enet_host_check_events(gate->host, &event) > 0;) {
        dispatch(gate, &event);
    }
}

static bool names_a_peer(const Gate *gate, Bytes datagram)
{
    return datagram.size >= sizeof(uint16_t) && peer_id_of(datagram) < gate->host->peerCount;
}

/* Senders come in no order, so their memory is asked for ahead, a pointer further each time. */
static void warm_up_senders(const Gate *gate)
{
    Bytes next = batching_peek(0), later = batching_peek(1);

    if (names_a_peer(gate, later)) {
        prefetch(&gate->slots[peer_id_of(later)], sizeof(Slot));
        prefetch(&gate->host->peers[peer_id_of(later)], sizeof(ENetPeer));
    }
    if (names_a_peer(gate, next)) {
        slot_warm_up(&gate->slots[peer_id_of(next)]);
    }
}

/* Sees each datagram before ENet does, and returns 1 to keep it from ENet. */
static int intercept(ENetHost *host, ENetEvent *event)
{
    Gate *gate = ((Slot *)host->peers[0].data)->gate;
    Bytes datagram = {host->receivedData, host->receivedDataLength};

    (void)event;
    warm_up_senders(gate);
    /* Those of the last datagram, while its memory is warm and can serve for this one. */
    dispatch_waiting(gate);
    if (host->receivedAddress.port == 0) {
        return 1; /* a reply would fail, and with it the rest of that pass over the peers */
    }
    if (status_query_claims(datagram)) {
        answer_status(gate, datagram);
        return 1;
    }
    if (is_connect(datagram)) {
        return !admits_connect(gate);
    }
    Slot *offender = sender_of_fragment(gate, datagram);
    if (offender != NULL) {
        expel(offender, FAREWELL_BAD_PACKET);
    }
    return offender != NULL;
}

/*
 * A service call walks every peer, so the other events are collected without it. It is still
 * offered an event: a connection then opens at once, and the hello behind it is not lost. A
 * failure only means that it has stopped reading.
 */
static void service(Gate *gate)
{
    ENetEvent event;

    if (enet_host_service(gate->host, &event, 0) > 0) {
        dispatch(gate, &event);
    }
    dispatch_waiting(gate);
}

static void sweep(Gate *gate)
{
    for (Slot *slot = gate->slots; slot < gate->slots + gate->host->peerCount; slot++) {
        if (!slot_is_stuck(slot, gate->swept_ms)) {
            continue;
        }
        if (slot->guest != NULL) {
            expel(slot, FAREWELL_TOO_SLOW);
        } else {
            enet_peer_reset(slot->peer);
        }
    }
}

/* ENet's own totals have 32 bits, which a busy server fills within the hour. */
static void collect_traffic(Gate *gate)
{
    ENetHost *host = gate->host;

    gate->traffic = gate_traffic(gate);
    host->totalReceivedData = host->totalReceivedPackets = 0;
    host->totalSentData = host->totalSentPackets = 0;
}

void gate_receive(Gate *gate, Lobby *lobby)
{
    uint64_t start_ms = now_ms();

    gate->lobby = lobby;
    do {
        service(gate);
    } while (batching_has_unread(gate_socket(gate)) && now_ms() - start_ms < RECEIVE_BUDGET_MS);

    if (start_ms - gate->swept_ms >= SWEEP_INTERVAL_MS) {
        gate->swept_ms = start_ms;
        sweep(gate);
        collect_traffic(gate);
    }
    batching_flush(gate_socket(gate));
}

void gate_flush(Gate *gate)
{
    enet_host_flush(gate->host);
    batching_flush(gate_socket(gate));
}

Gate *gate_open(const GateDef *def)
{
    ENetHost *host = port_open(def->bind, def->port, def->max_clients);
    if (host == NULL) {
        return NULL;
    }
    Gate *gate = allocate(1, sizeof *gate + host->peerCount * sizeof(Slot));
    gate->def = *def;
    gate->host = host;
    for (size_t i = 0; i < host->peerCount; i++) {
        gate->slots[i] = (Slot){.gate = gate, .peer = &host->peers[i]};
        host->peers[i].data = &gate->slots[i];
    }
    throttle_start(&gate->connects, 1000000000 / CONNECTS_PER_SECOND, CONNECTS_PER_SECOND);
    host->intercept = intercept;
    return gate;
}

void gate_close(Gate *gate)
{
    uint64_t start_ms = now_ms();

    gate->lobby = NULL;
    gate_flush(gate);
    while (!gate_is_idle(gate) && now_ms() - start_ms < CLOSE_DEADLINE_MS) {
        uv_sleep(CLOSE_STEP_MS);
        gate_receive(gate, NULL);
    }
    enet_host_destroy(gate->host);
    free(gate);
}

static void transport_send(void *context, void *slot, Channel channel, Bytes packet)
{
    (void)context;
    slot_send(slot, channel, packet);
}

static void transport_drop(void *context, void *slot, Farewell farewell)
{
    (void)context;
    slot_end(slot, farewell);
}

static PeerFacts transport_describe(void *context, void *slot)
{
    const ENetPeer *peer = ((Slot *)slot)->peer;

    (void)context;
    return (PeerFacts){peer->address.host, (int)peer->roundTripTime};
}

Transport gate_transport(Gate *gate)
{
    return (Transport){gate, transport_send, transport_drop, transport_describe};
}

uint16_t gate_port(const Gate *gate)
{
    return gate->host->address.port;
}

GateTraffic gate_traffic(const Gate *gate)
{
    GateTraffic traffic = gate->traffic;

    traffic.received_bytes += gate->host->totalReceivedData;
    traffic.received_packets += gate->host->totalReceivedPackets;
    traffic.sent_bytes += gate->host->totalSentData;
    traffic.sent_packets += gate->host->totalSentPackets;
    return traffic;
}

int gate_socket(const Gate *gate)
{
    return gate->host->socket;
}

bool gate_is_idle(const Gate *gate)
{
    for (size_t i = 0; i < gate->host->peerCount; i++) {
        if (gate->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
            return false;
        }
    }
    return true;
}
