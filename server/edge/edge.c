#include "server/edge/edge.h"

#include "server/edge/transport.h"
#include "server/rooms/throttle.h"
#include "shared/memory.h"

#include <assert.h>
#include <stdlib.h>

struct Edge {
    Lobby *lobby; /* NULL once stopped */
    uint64_t input_packets;
    uint64_t now_ns, swept_ms;
    LIST_HEAD(, Peer) peers; /* all that are not PEER_CLOSED */
    int transport_count;
    Transport *transports[TRANSPORT_MAX];
    Throttle connects;
};

static void set_state(Peer *peer, PeerState state)
{
    if (peer->state == PEER_CLOSED && state != PEER_CLOSED) {
        LIST_INSERT_HEAD(&peer->transport->edge->peers, peer, siblings);
    } else if (peer->state != PEER_CLOSED && state == PEER_CLOSED) {
        LIST_REMOVE(peer, siblings);
    }
    peer->state = state;
    peer->connection = NULL;
    peer->has_progressed = true;
}

static void send_to_peer(void *context, Channel channel, Bytes packet)
{
    Peer *peer = context;

    if (channel == CHANNEL_CONTROL && !peer->has_overflowed) {
        peer->has_overflowed = peer->backlog_bytes + packet.size > BACKLOG_BYTES_MAX;
        peer->backlog_bytes += peer->has_overflowed ? 0 : packet.size;
    }
    /* The lobby may not be called back from here, so the next sweep drops the peer. */
    if (!peer->has_overflowed && !peer->transport->ops->send(peer, channel, packet)) {
        peer->has_overflowed = true;
    }
}

static void disconnect_peer(void *context, DisconnectReason reason)
{
    Peer *peer = context;

    set_state(peer, PEER_CLOSING);
    peer->transport->ops->disconnect(peer, reason);
}

static PeerFacts describe_peer(void *context)
{
    const Peer *peer = context;
    return (PeerFacts){peer->address, peer->transport->ops->round_trip_ms(peer)};
}

static const PeerOps peer_ops = {send_to_peer, disconnect_peer, describe_peer};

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
    Lobby *lobby = peer->transport->edge->lobby;

    set_state(peer, PEER_OPEN);
    peer->address = address;
    peer->backlog_bytes = 0;
    peer->has_overflowed = false;
    peer->silent_sweeps = 0;
    if (lobby == NULL) {
        disconnect_peer(peer, DISCONNECT_SERVER_STOPPING);
    } else {
        peer->connection = lobby_connect(lobby, &peer_ops, peer, connect_data, snapshot_bytes);
    }
}

void edge_peer_received(Peer *peer, unsigned channel, Bytes packet)
{
    Edge *edge = peer->transport->edge;

    peer->silent_sweeps = 0;
    if (packet.size > CLIENT_PACKET_MAX) {
        edge_peer_drop(peer, DISCONNECT_BAD_PACKET);
    } else if (peer->connection != NULL) {
        edge->input_packets += channel == CHANNEL_PLAY;
        lobby_receive(edge->lobby, peer->connection, channel, packet);
    }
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

    if (connection != NULL) {
        disconnect_peer(peer, reason);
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
    TransportStats sum = {.input_packets = edge->input_packets};

    for (int i = 0; i < edge->transport_count; i++) {
        if (edge->transports[i]->ops->add_stats != NULL) {
            edge->transports[i]->ops->add_stats(edge->transports[i], &sum);
        }
    }
    return sum;
}

Edge *edge_create(Lobby *lobby)
{
    Edge *edge = allocate(1, sizeof *edge);

    edge->lobby = lobby;
    throttle_start(&edge->connects, 1000000000 / CONNECTS_PER_SECOND, CONNECTS_PER_SECOND);
    return edge;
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
    edge->lobby = NULL;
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
