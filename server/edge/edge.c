#include "server/edge/edge.h"

#include "proto/control.h"
#include "server/edge/transport.h"
#include "server/rooms/address_counts.h"
#include "server/rooms/throttle.h"
#include "shared/log.h"
#include "shared/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { REFUSAL_LOG_INTERVAL_MS = 60000 };

struct Edge {
    Lobby *lobby; /* NULL once stopped */
    uint64_t input_packets, handshakes, rejected_packets;
    NoiseKeyPair key;
    int min_protocol;
    int handshakes_left; /* in this tick */
    TAILQ_HEAD(, Peer) handshake_queue;
    uint64_t next_refusal_log_ms;
    uint64_t now_ns, swept_ms;
    LIST_HEAD(, Peer) peers; /* all that are not PEER_CLOSED */
    int transport_count;
    Transport *transports[TRANSPORT_MAX];
    Throttle connects;
};

static uint64_t now_ms_of(const Edge *edge)
{
    return edge->now_ns / 1000000;
}

static void set_phase(Peer *peer, PeerPhase phase)
{
    Edge *edge = peer->transport->edge;

    if (peer->phase == PHASE_QUEUED) {
        TAILQ_REMOVE(&edge->handshake_queue, peer, queue);
    }
    if (phase == PHASE_QUEUED) {
        TAILQ_INSERT_TAIL(&edge->handshake_queue, peer, queue);
    }
    peer->phase = phase;
    peer->phase_ms = now_ms_of(edge);
}

static void set_state(Peer *peer, PeerState state)
{
    set_phase(peer, PHASE_PLAIN);
    if (peer->state == PEER_CLOSED && state != PEER_CLOSED) {
        LIST_INSERT_HEAD(&peer->transport->edge->peers, peer, siblings);
        peer->dialled_ms = peer->phase_ms;
    } else if (peer->state != PEER_CLOSED && state == PEER_CLOSED) {
        LIST_REMOVE(peer, siblings);
    }
    peer->state = state;
    peer->connection = NULL;
    peer->has_progressed = true;
}

static void send_as_is(Peer *peer, Channel channel, Bytes packet)
{

    if (channel == CHANNEL_CONTROL && !peer->has_overflowed) {
        peer->has_overflowed = peer->backlog_bytes + packet.size > BACKLOG_BYTES_MAX;
        peer->backlog_bytes += peer->has_overflowed ? 0 : packet.size;
    }
    /* The lobby may not be called back from here, so the next sweep drops the peer. */
    if (!peer->has_overflowed && !peer->transport->ops->send(peer, channel, packet)) {
        peer->has_overflowed = true;
    }
}

static void send_encrypted(void *context, Channel channel, Bytes packet)
{
    Peer *peer = context;
    uint8_t buffer[SERVER_PACKET_MAX];

    assert(packet.size + ENCRYPTION_OVERHEAD_BYTES <= sizeof buffer);
    send_as_is(peer, channel, packet_encrypt(&peer->sending, channel, packet, buffer));
}

static void send_plain(void *context, Channel channel, Bytes packet)
{
    send_as_is(context, channel, packet);
}

/* Anybody can forge a transport's disconnect, so a final reason is first sent encrypted. */
static void disconnect_peer(void *context, DisconnectReason reason)
{
    Peer *peer = context;

    if (peer->phase == PHASE_ENCRYPTED && !disconnect_is_temporary(reason)) {
        const uint8_t goodbye[] = {PART_GOODBYE, (uint8_t)reason};

        set_phase(peer, PHASE_SAYING_GOODBYE);
        peer->connection = NULL;
        peer->goodbye = reason;
        send_encrypted(peer, CHANNEL_CONTROL, (Bytes){goodbye, sizeof goodbye});
    } else {
        set_state(peer, PEER_CLOSING);
        peer->transport->ops->disconnect(peer, reason);
    }
}

static PeerFacts describe_peer(void *context)
{
    const Peer *peer = context;
    return (PeerFacts){peer->address, peer->transport->ops->round_trip_ms(peer),
                       peer->backlog_bytes};
}

static const PeerOps plain_ops = {send_plain, disconnect_peer, describe_peer};
static const PeerOps encrypted_ops = {send_encrypted, disconnect_peer, describe_peer};

static void shake_hands(Edge *edge, Peer *peer)
{
    Bytes request = {peer->handshake_request, NOISE_REQUEST_BYTES};
    uint8_t reply[NOISE_REPLY_BYTES];
    NoiseResult result;

    edge->handshakes_left--;
    if (!noise_write_reply(encryption_start_handshake(), &edge->key, request, (Bytes){0}, reply,
                           &result)) {
        edge->rejected_packets++;
        disconnect_peer(peer, DISCONNECT_BAD_PACKET);
        return;
    }
    edge->handshakes++;
    set_phase(peer, PHASE_ENCRYPTED);
    peer->receiving = (PacketCipher){.key = result.receive_key};
    peer->sending = (PacketCipher){.key = result.send_key};
    send_as_is(peer, CHANNEL_CONTROL, (Bytes){reply, sizeof reply});
    peer->connection = lobby_connect(edge->lobby, &encrypted_ops, peer, &result.hash,
                                     peer->snapshot_bytes - ENCRYPTION_OVERHEAD_BYTES);
}

static void serve_handshake_queue(Edge *edge)
{
    while (edge->handshakes_left > 0 && !TAILQ_EMPTY(&edge->handshake_queue)) {
        shake_hands(edge, TAILQ_FIRST(&edge->handshake_queue));
    }
}

static void refuse_version(Edge *edge, Peer *peer, uint32_t connect_data)
{
    int version = (uint16_t)connect_data;
    bool is_old = version < edge->min_protocol;

    if (connect_data >> 16 == PROTOCOL_MAGIC && now_ms_of(edge) >= edge->next_refusal_log_ms) {
        edge->next_refusal_log_ms = now_ms_of(edge) + REFUSAL_LOG_INTERVAL_MS;
        log_line(LOG_INFO,
                 "refused a client that speaks protocol %d, as the %s that is served is protocol "
                 "%d: update the %s",
                 version, is_old ? "oldest" : "newest",
                 is_old ? edge->min_protocol : PROTOCOL_NEWEST, is_old ? "client" : "server");
    }
    lobby_count_refusal(edge->lobby, peer->address, DISCONNECT_WRONG_VERSION);
    disconnect_peer(peer, DISCONNECT_WRONG_VERSION);
}

bool edge_admit(Edge *edge, IpAddress address)
{
    if (!throttle_allows(&edge->connects, address, edge->now_ns)) {
        return false;
    }
    throttle_charge(&edge->connects, address, edge->now_ns);
    return true;
}

void edge_peer_opening(Peer *peer, IpAddress address)
{
    set_state(peer, PEER_OPENING);
    peer->address = address;
}

void edge_peer_opened(Peer *peer, IpAddress address, uint32_t connect_data, size_t snapshot_bytes)
{
    Edge *edge = peer->transport->edge;

    set_state(peer, PEER_OPEN);
    peer->address = address;
    peer->backlog_bytes = 0;
    peer->has_overflowed = peer->is_leaving = false;
    peer->silent_sweeps = 0;
    peer->snapshot_bytes = snapshot_bytes;
    peer->receiving = peer->sending = (PacketCipher){0};
    if (edge->lobby == NULL) {
        disconnect_peer(peer, DISCONNECT_SERVER_STOPPING);
    } else if (connect_data == CONNECT_DATA_V2) {
        set_phase(peer, PHASE_AWAITING_REQUEST);
    } else if (connect_data == CONNECT_DATA_V1 && edge->min_protocol == PROTOCOL_PLAIN) {
        peer->connection = lobby_connect(edge->lobby, &plain_ops, peer, NULL, snapshot_bytes);
    } else {
        refuse_version(edge, peer, connect_data);
    }
}

static void pass_to_lobby(Edge *edge, Peer *peer, unsigned channel, Bytes packet)
{
    peer->silent_sweeps = 0;
    if (channel == CHANNEL_CONTROL && peer->phase != PHASE_PLAIN && packet.size > 0 &&
        packet.data[0] == MESSAGE_LEAVE) {
        peer->is_leaving = true;
    } else if (peer->connection != NULL) {
        edge->input_packets += channel == CHANNEL_PLAY;
        lobby_receive(edge->lobby, peer->connection, channel, packet);
    }
}

static void receive_encrypted(Edge *edge, Peer *peer, unsigned channel, Bytes packet)
{
    uint8_t buffer[CLIENT_PACKET_MAX];
    Decryption outcome = packet_decrypt(&peer->receiving, channel, &packet, buffer, sizeof buffer);

    if (outcome == DECRYPTION_FAILED) {
        edge->rejected_packets++;
    } else if (outcome != DECRYPTION_OVERTAKEN) {
        pass_to_lobby(edge, peer, channel, packet);
    }
}

void edge_peer_received(Peer *peer, unsigned channel, Bytes packet)
{
    Edge *edge = peer->transport->edge;

    if (packet.size > CLIENT_PACKET_MAX) {
        edge_peer_oversized(peer);
    } else if (peer->phase == PHASE_PLAIN) {
        pass_to_lobby(edge, peer, channel, packet);
    } else if (peer->phase >= PHASE_ENCRYPTED) {
        receive_encrypted(edge, peer, channel, packet);
    } else if (peer->phase == PHASE_AWAITING_REQUEST && channel == CHANNEL_CONTROL &&
               packet.size == NOISE_REQUEST_BYTES) {
        memcpy(peer->handshake_request, packet.data, packet.size);
        set_phase(peer, PHASE_QUEUED);
        serve_handshake_queue(edge);
    } else {
        edge->rejected_packets++;
    }
}

void edge_peer_oversized(Peer *peer)
{
    if (peer->phase == PHASE_PLAIN) {
        edge_peer_drop(peer, DISCONNECT_BAD_PACKET);
    } else {
        edge_peer_rejected(peer);
    }
}

void edge_peer_rejected(Peer *peer)
{
    peer->transport->edge->rejected_packets++;
}

void edge_peer_heard(Peer *peer)
{
    peer->silent_sweeps = 0;
}

void edge_peer_delivered(Peer *peer, size_t bytes)
{
    peer->backlog_bytes -= bytes;
    peer->has_progressed = true;
}

void edge_peer_drop(Peer *peer, DisconnectReason reason)
{
    Connection *connection = peer->connection;
    Lobby *lobby = peer->transport->edge->lobby;

    if (peer->state == PEER_OPEN) {
        disconnect_peer(peer, peer->phase == PHASE_SAYING_GOODBYE ? peer->goodbye : reason);
    }
    if (connection != NULL) {
        lobby_disconnect(lobby, connection);
    }
}

void edge_peer_closed(Peer *peer)
{
    Connection *connection = peer->connection;

    set_state(peer, PEER_CLOSED);
    if (connection != NULL) {
        lobby_disconnect(peer->transport->edge->lobby, connection);
    }
}

void edge_peer_left(Peer *peer)
{
    Connection *connection = peer->connection;

    /* A forged disconnect must not cost a player their seat. */
    if (peer->phase != PHASE_PLAIN && !peer->is_leaving) {
        edge_peer_closed(peer);
        return;
    }

    set_state(peer, PEER_CLOSED);
    if (connection != NULL) {
        lobby_leave(peer->transport->edge->lobby, connection);
    }
}

static void abort_peer(Peer *peer)
{
    edge_peer_closed(peer);
    peer->transport->ops->abort(peer);
}

static bool is_in_no_room(const Peer *peer, const Transport *transport)
{
    return peer->transport == transport &&
           (peer->connection == NULL || !lobby_is_in_room(peer->connection));
}

bool edge_free_slot(Transport *transport, IpAddress newcomer)
{
    Edge *edge = transport->edge;
    AddressCounts counts = {0};
    Peer *peer = NULL, *chosen = NULL;

    LIST_FOREACH (peer, &edge->peers, siblings) {
        if (is_in_no_room(peer, transport)) {
            address_counts_add(&counts, peer->address, 1);
        }
    }
    int most = address_counts_max(&counts);
    bool is_owed = most > address_counts_of(&counts, newcomer) + 1;

    /* The list has the oldest last. Among single peers a half-open one goes, as it may be forged.
     */
    LIST_FOREACH (peer, &edge->peers, siblings) {
        if (is_in_no_room(peer, transport) && address_counts_of(&counts, peer->address) == most &&
            (chosen == NULL || most > 1 || peer->state == PEER_OPENING ||
             chosen->state != PEER_OPENING)) {
            chosen = peer;
        }
    }
    address_counts_clear(&counts);
    if (chosen == NULL || !(is_owed || chosen->state != PEER_OPEN ||
                            now_ms_of(edge) - chosen->dialled_ms >= SLOT_KEPT_MS)) {
        return false;
    }
    abort_peer(chosen);
    return true;
}

static void apply_timeouts(Peer *peer, uint64_t now_ms)
{
    bool is_open = peer->state == PEER_OPEN;

    if (peer->has_progressed || (is_open && peer->backlog_bytes == 0)) {
        peer->progress_ms = now_ms;
    }
    peer->has_progressed = false;

    uint64_t stalled_ms = now_ms - peer->progress_ms;
    if (!is_open) {
        if (stalled_ms >= HANDSHAKE_MS) {
            abort_peer(peer);
        }
    } else if (peer->phase == PHASE_SAYING_GOODBYE) {
        if (peer->backlog_bytes == 0 || now_ms - peer->phase_ms >= HANDSHAKE_MS) {
            disconnect_peer(peer, peer->goodbye);
        }
    } else if (peer->phase == PHASE_AWAITING_REQUEST &&
               now_ms - peer->phase_ms >= HANDSHAKE_REQUEST_MS) {
        disconnect_peer(peer, DISCONNECT_NO_HELLO);
    } else if (peer->has_overflowed || stalled_ms >= BACKLOG_STALL_MS) {
        edge_peer_drop(peer, DISCONNECT_TOO_SLOW);
    } else if (peer->silent_sweeps++ > SILENCE_MAX_MS / SWEEP_INTERVAL_MS) {
        /* Counted in sweeps, so that a stall of the server's own is not held against a peer. */
        abort_peer(peer);
    }
}

static void poll_peers(Edge *edge)
{
    for (int i = 0; i < edge->transport_count; i++) {
        if (edge->transports[i]->ops->poll_peers != NULL) {
            edge->transports[i]->ops->poll_peers(edge->transports[i]);
        }
    }
}

void edge_receive(Edge *edge, uint64_t now_ns)
{
    uint64_t now_ms = now_ns / 1000000;

    edge->now_ns = now_ns;
    edge->handshakes_left = HANDSHAKES_PER_TICK;
    serve_handshake_queue(edge);
    for (int i = 0; i < edge->transport_count; i++) {
        edge->transports[i]->ops->receive(edge->transports[i]);
    }
    if (now_ms - edge->swept_ms >= SWEEP_INTERVAL_MS) {
        edge->swept_ms = now_ms;
        poll_peers(edge);
        for (Peer *peer = LIST_FIRST(&edge->peers), *next; peer != NULL; peer = next) {
            next = LIST_NEXT(peer, siblings);
            apply_timeouts(peer, now_ms);
        }
    }
}

void edge_flush(Edge *edge)
{
    for (int i = 0; i < edge->transport_count; i++) {
        if (edge->transports[i]->ops->flush != NULL) {
            edge->transports[i]->ops->flush(edge->transports[i]);
        }
    }
}

bool edge_is_idle(Edge *edge)
{
    poll_peers(edge);
    return LIST_EMPTY(&edge->peers);
}

TransportStats edge_stats(const Edge *edge)
{
    TransportStats sum = {.input_packets = edge->input_packets,
                          .handshakes = edge->handshakes,
                          .rejected_packets = edge->rejected_packets};

    for (int i = 0; i < edge->transport_count; i++) {
        if (edge->transports[i]->ops->add_stats != NULL) {
            edge->transports[i]->ops->add_stats(edge->transports[i], &sum);
        }
    }
    return sum;
}

Edge *edge_create(Lobby *lobby, EdgeDef def)
{
    Edge *edge = allocate(1, sizeof *edge);
    Key secret_key = key_is_set(&def.secret_key) ? def.secret_key : key_random();

    edge->lobby = lobby;
    edge->key = noise_key_pair(&secret_key);
    edge->min_protocol = max_int(def.min_protocol, PROTOCOL_PLAIN);
    edge->handshakes_left = HANDSHAKES_PER_TICK;
    TAILQ_INIT(&edge->handshake_queue);
    throttle_start(&edge->connects, 1000000000 / CONNECTS_PER_SECOND, CONNECTS_PER_SECOND);
    return edge;
}

void edge_set_secret_key(Edge *edge, const Key *secret_key)
{
    uint8_t packet[1 + KEY_BYTES] = {PART_NEW_KEY};
    Peer *peer = NULL;

    edge->key = noise_key_pair(secret_key);
    memcpy(packet + 1, edge->key.public_key.bytes, KEY_BYTES);
    LIST_FOREACH (peer, &edge->peers, siblings) {
        if (peer->phase == PHASE_ENCRYPTED) {
            send_encrypted(peer, CHANNEL_CONTROL, (Bytes){packet, sizeof packet});
        }
    }
}

void edge_add_transport(Edge *edge, Transport *transport)
{
    assert(edge->transport_count < TRANSPORT_MAX);
    transport->edge = edge;
    edge->transports[edge->transport_count++] = transport;
}

Transport *edge_transport(const Edge *edge, int index)
{
    return index < edge->transport_count ? edge->transports[index] : NULL;
}

void edge_stop(Edge *edge)
{
    Peer *peer = NULL;

    edge->lobby = NULL;
    LIST_FOREACH (peer, &edge->peers, siblings) {
        /* A disconnect would discard its last words, which may send it on to its room. */
        if (peer->phase != PHASE_SAYING_GOODBYE) {
            edge_peer_drop(peer, DISCONNECT_SERVER_STOPPING);
        }
    }
}

bool edge_is_stopped(const Edge *edge)
{
    return edge->lobby == NULL;
}

void edge_destroy(Edge *edge)
{
    for (int i = 0; i < edge->transport_count; i++) {
        if (edge->transports[i]->ops->destroy != NULL) {
            edge->transports[i]->ops->destroy(edge->transports[i]);
        }
    }
    free(edge);
}
