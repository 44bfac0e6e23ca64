#include "server/net/websocket_transport.h"

#include "proto/websocket.h"
#include "server/net/websocket_stream.h"
#include "shared/log.h"
#include "shared/memory.h"
#include "shared/prefetch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <uv.h>

enum {
    SPARE_SOCKETS = 64, /* for refusals, queries and players who redial */
    EVENT_BATCH = 256,
    RECEIVE_BUDGET_NS = 5000000, /* a flood must leave some of the tick for the game */
    /* Reliable packets past this wait in a queue, where a disconnect can discard them. */
    BUFFERED_BYTES_MAX = 32 << 10,
    WRITES_PER_FLUSH_MAX = 8, /* to one peer, so that a download cannot take the tick */
    /* Only unread pongs can fill the buffer this far. */
    FLOODED_BYTES = 4 * BUFFERED_BYTES_MAX,
    /* A proxy's buffers hide a slow reader from TCP, but not from a ping. */
    PONG_OVERDUE_MS = 1500,
};

typedef struct QueuedPacket {
    STAILQ_ENTRY(QueuedPacket) link;
    size_t size;
    uint8_t bytes[];
} QueuedPacket;

typedef struct WebSocketPeer {
    WebSocketStream *stream;
    bool is_new; /* the edge has yet to admit it */
    bool is_in_flush_list, awaits_pong, has_round_trip;
    uint64_t pinged_ms;
    STAILQ_HEAD(, QueuedPacket) queue;
    LIST_ENTRY(WebSocketPeer) flush_link;
    Peer peer;
    int socket, round_trip_ms;
    uint16_t version;
    IpAddress address;
    LIST_ENTRY(WebSocketPeer) link;
} WebSocketPeer;

typedef struct WebSocketTransport {
    Transport transport; /* its wake_fd is an epoll set of the peers */
    int peer_count, peer_max;
    uint64_t now_ms;
    WebSocketTraffic traffic;
    uint64_t received_packets, sent_packets, skipped_packets;
    LIST_HEAD(, WebSocketPeer) peers, flush_list;
} WebSocketTransport;

static WebSocketTransport *owner_of(const WebSocketPeer *ws)
{
    return (WebSocketTransport *)ws->peer.transport;
}

static void request_flush(WebSocketPeer *ws)
{
    if (!ws->is_in_flush_list) {
        ws->is_in_flush_list = true;
        LIST_INSERT_HEAD(&owner_of(ws)->flush_list, ws, flush_link);
    }
}

static void cancel_flush(WebSocketPeer *ws)
{
    if (ws->is_in_flush_list) {
        ws->is_in_flush_list = false;
        LIST_REMOVE(ws, flush_link);
    }
}

static void discard_queue(WebSocketPeer *ws)
{
    for (QueuedPacket *packet = STAILQ_FIRST(&ws->queue), *next; packet != NULL; packet = next) {
        next = STAILQ_NEXT(packet, link);
        free(packet);
    }
    STAILQ_INIT(&ws->queue);
}

static void free_peer(WebSocketPeer *ws)
{
    /* Closing would not do it while the HTTP server still has its copy of the socket. */
    (void)epoll_ctl(owner_of(ws)->transport.wake_fd, EPOLL_CTL_DEL, ws->socket, NULL);
    owner_of(ws)->peer_count--;
    LIST_REMOVE(ws, link);
    cancel_flush(ws);
    discard_queue(ws);
    websocket_stream_destroy(ws->stream);
    free(ws);
}

static void buffer_packet(WebSocketPeer *ws, Channel channel, Bytes packet)
{
    websocket_stream_send(ws->stream, channel, packet);
    owner_of(ws)->sent_packets++;
    if (channel == CHANNEL_CONTROL) {
        edge_peer_delivered(&ws->peer, packet.size);
    }
}

/* A browser cannot time a ping, so it is told. */
static void tell_round_trip(WebSocketPeer *ws)
{
    int told = ws->round_trip_ms < UINT16_MAX ? ws->round_trip_ms : UINT16_MAX;
    uint8_t bytes[] = {(uint8_t)told, (uint8_t)(told >> 8)};

    websocket_stream_send(ws->stream, WEBSOCKET_CHANNEL_ROUND_TRIP, (Bytes){bytes, sizeof bytes});
}

static void ping_if_due(WebSocketPeer *ws, uint64_t interval_ms)
{
    if (ws->awaits_pong || owner_of(ws)->now_ms - ws->pinged_ms < interval_ms) {
        return;
    }
    ws->awaits_pong = true;
    ws->pinged_ms = owner_of(ws)->now_ms;
    if (ws->has_round_trip) {
        tell_round_trip(ws);
    }
    websocket_stream_ping(ws->stream);
    request_flush(ws);
}

static bool has_buffer_space(const WebSocketPeer *ws)
{
    return websocket_stream_buffered(ws->stream) < BUFFERED_BYTES_MAX;
}

static bool is_slow(WebSocketPeer *ws)
{
    return !STAILQ_EMPTY(&ws->queue) || websocket_stream_is_behind(ws->stream) ||
           (ws->awaits_pong && owner_of(ws)->now_ms - ws->pinged_ms > PONG_OVERDUE_MS);
}

static bool send_packet(Peer *peer, Channel channel, Bytes packet)
{
    WebSocketPeer *ws = peer->handle;

    if (channel != CHANNEL_CONTROL && is_slow(ws)) {
        owner_of(ws)->skipped_packets++;
        return true;
    }
    ping_if_due(ws, PING_INTERVAL_MS); /* here it shares the packet's segment */
    if (STAILQ_EMPTY(&ws->queue) && has_buffer_space(ws)) {
        buffer_packet(ws, channel, packet);
    } else {
        QueuedPacket *queued = allocate(1, sizeof *queued + packet.size);
        queued->size = packet.size;
        memcpy(queued->bytes, packet.data, packet.size);
        STAILQ_INSERT_TAIL(&ws->queue, queued, link);
    }
    request_flush(ws);
    return true;
}

static void disconnect(Peer *peer, DisconnectReason reason)
{
    WebSocketPeer *ws = peer->handle;

    discard_queue(ws);
    websocket_stream_close(ws->stream, reason);
    request_flush(ws);
}

static void abort_peer(Peer *peer)
{
    free_peer(peer->handle);
}

static int round_trip_ms(const Peer *peer)
{
    return ((const WebSocketPeer *)peer->handle)->round_trip_ms;
}

/* True if nothing is left. */
static bool flush_peer(WebSocketPeer *ws)
{
    for (int i = 0; i < WRITES_PER_FLUSH_MAX; i++) {
        while (!STAILQ_EMPTY(&ws->queue) && has_buffer_space(ws)) {
            QueuedPacket *packet = STAILQ_FIRST(&ws->queue);
            STAILQ_REMOVE_HEAD(&ws->queue, link);
            buffer_packet(ws, CHANNEL_CONTROL, (Bytes){packet->bytes, packet->size});
            free(packet);
        }
        if (!websocket_stream_write(ws->stream)) {
            return false;
        }
        if (STAILQ_EMPTY(&ws->queue)) {
            return true;
        }
    }
    return false;
}

static void flush(Transport *transport)
{
    WebSocketTransport *owner = (WebSocketTransport *)transport;

    for (WebSocketPeer *ws = LIST_FIRST(&owner->flush_list), *next; ws != NULL; ws = next) {
        next = LIST_NEXT(ws, flush_link);
        if (flush_peer(ws)) {
            cancel_flush(ws);
        }
    }
}

static void on_packet(void *context, unsigned channel, Bytes packet)
{
    WebSocketPeer *ws = context;

    owner_of(ws)->received_packets++;
    edge_peer_received(&ws->peer, channel, packet);
}

static void on_pong(void *context)
{
    WebSocketPeer *ws = context;

    if (!ws->awaits_pong) {
        return;
    }
    int sample = (int)(owner_of(ws)->now_ms - ws->pinged_ms);
    ws->round_trip_ms = ws->has_round_trip ? (3 * ws->round_trip_ms + sample + 2) / 4 : sample;
    ws->awaits_pong = false;
    edge_peer_heard(&ws->peer);
    if (!ws->has_round_trip) {
        ws->has_round_trip = true;
        tell_round_trip(ws);
    }
}

static bool watch(WebSocketPeer *ws, int operation, uint32_t events)
{
    struct epoll_event event = {.events = events, .data.ptr = ws};
    return epoll_ctl(owner_of(ws)->transport.wake_fd, operation, ws->socket, &event) == 0;
}

static void open_peer(WebSocketPeer *ws)
{
    ws->is_new = false;
    if (!edge_admit(ws->peer.transport->edge, ws->address) || !watch(ws, EPOLL_CTL_MOD, EPOLLIN)) {
        edge_peer_closed(&ws->peer);
        free_peer(ws);
        return;
    }
    ping_if_due(ws, 0);
    edge_peer_opened(&ws->peer, ws->address, (uint32_t)PROTOCOL_MAGIC << 16 | ws->version,
                     SERVER_PACKET_MAX);
}

static void read_peer(WebSocketPeer *ws)
{
    WebSocketState state = websocket_stream_read(ws->stream, 1);
    size_t buffered = websocket_stream_buffered(ws->stream);

    if (state == WEBSOCKET_ENDED || buffered > FLOODED_BYTES) {
        (void)websocket_stream_write(ws->stream);
        if (websocket_stream_reason(ws->stream) == DISCONNECT_LEFT) {
            edge_peer_left(&ws->peer);
        } else {
            edge_peer_closed(&ws->peer);
        }
        free_peer(ws);
    } else if (state == WEBSOCKET_FAULTY) {
        edge_peer_drop(&ws->peer, DISCONNECT_BAD_PACKET);
    } else if (buffered > 0) {
        request_flush(ws);
    }
}

/* Prefetches the peer of the event after next, and what the next one's peer points to. */
static void prefetch_senders(const struct epoll_event *events, int count)
{
    if (count > 1) {
        prefetch(events[1].data.ptr, offsetof(WebSocketPeer, peer.backlog_bytes));
    }
    const WebSocketPeer *next = count > 0 ? events[0].data.ptr : NULL;
    if (next != NULL && next->peer.connection != NULL) {
        websocket_stream_prefetch(next->stream);
        edge_peer_prefetch(&next->peer);
    }
}

static void receive(Transport *transport)
{
    WebSocketTransport *owner = (WebSocketTransport *)transport;
    uint64_t start_ns = uv_hrtime();
    struct epoll_event events[EVENT_BATCH];

    owner->now_ms = start_ns / 1000000;
    /* epoll takes ready sockets in turn, so those left over come first in the next tick. */
    for (int left = owner->peer_count; left > 0 && uv_hrtime() - start_ns < RECEIVE_BUDGET_NS;) {
        int count = epoll_wait(transport->wake_fd, events, EVENT_BATCH, 0);
        for (int i = 0; i < count; i++) {
            WebSocketPeer *ws = events[i].data.ptr;
            prefetch_senders(events + i + 1, count - i - 1);
            (ws->is_new ? open_peer : read_peer)(ws);
        }
        left = count == EVENT_BATCH ? left - count : 0;
    }
    if (edge_is_stopped(transport->edge)) {
        flush(transport); /* no tick follows */
    }
}

static void poll_peers(Transport *transport)
{
    WebSocketTransport *owner = (WebSocketTransport *)transport;
    WebSocketPeer *ws = NULL;

    LIST_FOREACH (ws, &owner->peers, link) {
        if (ws->peer.state == PEER_OPEN) {
            ping_if_due(ws, PING_INTERVAL_MS + SWEEP_INTERVAL_MS);
        }
    }
}

static void add_stats(const Transport *transport, TransportStats *sum)
{
    const WebSocketTransport *owner = (const WebSocketTransport *)transport;

    sum->received_bytes += owner->traffic.received_bytes;
    sum->received_packets += owner->received_packets;
    sum->sent_bytes += owner->traffic.sent_bytes;
    sum->sent_packets += owner->sent_packets;
    sum->websockets += (uint64_t)owner->peer_count;
    sum->skipped_snapshots += owner->skipped_packets;
}

static void destroy(Transport *transport)
{
    WebSocketTransport *owner = (WebSocketTransport *)transport;

    for (WebSocketPeer *ws = LIST_FIRST(&owner->peers), *next; ws != NULL; ws = next) {
        next = LIST_NEXT(ws, link);
        edge_peer_closed(&ws->peer);
        free_peer(ws);
    }
    (void)close(transport->wake_fd);
    free(owner);
}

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

int websocket_transport_capacity(int max_clients)
{
    return max_clients + SPARE_SOCKETS;
}

Transport *websocket_transport_open(const TransportDef *def)
{
    int epoll = epoll_create1(EPOLL_CLOEXEC);

    if (epoll < 0) {
        log_line(LOG_ERROR, "cannot watch WebSockets: %s", strerror(errno));
        return NULL;
    }
    WebSocketTransport *owner = allocate(1, sizeof *owner);
    owner->transport = (Transport){.ops = &ops, .wake_fd = epoll};
    owner->peer_max = websocket_transport_capacity(def->max_clients);
    return &owner->transport;
}

Transport *websocket_transport_of(const Edge *edge)
{
    int index = 0;

    while (edge_transport(edge, index)->ops != &ops) {
        index++;
    }
    return edge_transport(edge, index);
}

void websocket_transport_adopt(Transport *transport, int socket, IpAddress address,
                               uint16_t version)
{
    WebSocketTransport *owner = (WebSocketTransport *)transport;
    WebSocketPeer *ws = allocate(1, sizeof *ws);
    WebSocketStreamDef def = {
        .socket = socket,
        .packet_bytes_max = CLIENT_PACKET_MAX,
        .context = ws,
        .on_packet = on_packet,
        .on_pong = on_pong,
    };

    *ws = (WebSocketPeer){
        .stream = websocket_stream_create(&def, &owner->traffic),
        .is_new = true,
        .peer = {.transport = transport, .handle = ws},
        .socket = socket,
        .version = version,
        .address = address,
    };
    STAILQ_INIT(&ws->queue);
    LIST_INSERT_HEAD(&owner->peers, ws, link);
    /* It is writable at once, which wakes a sleeping server. receive() then opens it. */
    if ((++owner->peer_count > owner->peer_max && !edge_free_slot(transport, address)) ||
        !watch(ws, EPOLL_CTL_ADD, EPOLLOUT)) {
        websocket_stream_close(ws->stream, DISCONNECT_SERVER_FULL);
        (void)websocket_stream_write(ws->stream);
        free_peer(ws);
        return;
    }
    edge_peer_opening(&ws->peer, address);
}
