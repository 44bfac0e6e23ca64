#include "tests/support/memory_network.h"

#include "server/rooms/connection.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct QueuedEvent {
    STAILQ_ENTRY(QueuedEvent) queue;
    ClientEvent event;
    uint8_t data[];
} QueuedEvent;

struct MemoryConnection {
    MemoryNetwork *network;
    Peer peer; /* PEER_CLOSED if unanswered */
    STAILQ_HEAD(, QueuedEvent) events;
    QueuedEvent *received;
};

static void queue_event(MemoryConnection *connection, ClientEvent event)
{
    if (connection->network->is_down) {
        return;
    }
    QueuedEvent *queued = allocate(1, sizeof *queued + event.packet.size);

    queued->event = event;
    if (event.packet.size > 0) {
        queued->event.packet.data = memcpy(queued->data, event.packet.data, event.packet.size);
    }
    STAILQ_INSERT_TAIL(&connection->events, queued, queue);
}

/* It has just been queued, after the event of connecting. */
static void unmark_challenge(MemoryConnection *connection)
{
    QueuedEvent *challenge = STAILQ_NEXT(STAILQ_FIRST(&connection->events), queue);

    challenge->data[challenge->event.packet.size - KEY_BYTES] ^= 1;
    connection->peer.connection->challenge.value.bytes[0] ^= 1;
}

/* Gives a copy to free(), or NULL if the packet is lost. */
static uint8_t *carry(const MemoryNetwork *network, bool is_to_server, Channel channel,
                      Bytes packet)
{
    PacketFilter filter = network->filter;
    uint8_t *copy = memcpy(allocate(packet.size, 1), packet.data, packet.size);

    if (network->is_down || (filter.passes != NULL && !filter.passes(filter.context, is_to_server,
                                                                     channel, copy, packet.size))) {
        free(copy);
        return NULL;
    }
    return copy;
}

static bool server_send(Peer *peer, Channel channel, Bytes packet)
{
    MemoryConnection *connection = peer->handle;
    uint8_t *copy = carry(connection->network, false, channel, packet);

    if (copy != NULL) {
        queue_event(connection, (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                                              .channel = channel,
                                              .packet = {copy, packet.size}});
    }
    if (channel == CHANNEL_CONTROL) {
        edge_peer_delivered(peer, packet.size);
    }
    free(copy);
    return true;
}

static void server_disconnect(Peer *peer, DisconnectReason reason)
{
    queue_event(peer->handle, (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED, .reason = reason});
}

static void server_abort(Peer *peer)
{
    (void)peer;
}

static int server_round_trip_ms(const Peer *peer)
{
    (void)peer;
    return 0;
}

static void server_receive(Transport *transport)
{
    (void)transport;
}

static const TransportOps server_ops = {.send = server_send,
                                        .disconnect = server_disconnect,
                                        .abort = server_abort,
                                        .round_trip_ms = server_round_trip_ms,
                                        .receive = server_receive};

static void *dial(void *context, const Address *address, uint32_t connect_data,
                  char problem[static SENTENCE_BYTES])
{
    MemoryNetwork *network = context;

    network = address->is_redirect ? network->redirected : network;
    network->dials++;
    if (network->dial_fails) {
        (void)snprintf(problem, SENTENCE_BYTES, "Cannot dial %s.", address->host);
        return NULL;
    }
    MemoryConnection *connection = network->newest = allocate(1, sizeof *connection);

    network->open_connections++;
    connection->network = network;
    STAILQ_INIT(&connection->events);
    if (network->lobby != NULL && !network->is_down) {
        queue_event(connection, (ClientEvent){.kind = CLIENT_EVENT_CONNECTED});
        connection->peer = (Peer){.transport = &network->server_transport, .handle = connection};
        bool is_unknown = network->is_old_server && connect_data != CONNECT_DATA_V1;
        edge_peer_opened(&connection->peer, (IpAddress){0}, is_unknown ? 0 : connect_data,
                         SNAPSHOT_BYTES_MAX);
        if (network->is_old_server && !is_unknown && !network->passes_challenges_on) {
            unmark_challenge(connection);
        }
    }
    return connection;
}

static bool receive(void *handle, ClientEvent *event)
{
    MemoryConnection *connection = handle;

    free(connection->received);
    connection->received = STAILQ_FIRST(&connection->events);
    if (connection->received == NULL) {
        return false;
    }
    STAILQ_REMOVE_HEAD(&connection->events, queue);
    *event = connection->received->event;
    return true;
}

static void close_connection(void *handle, uint32_t reason)
{
    MemoryConnection *connection = handle;
    MemoryNetwork *network = connection->network;

    if (connection->peer.state == PEER_OPEN && reason == DISCONNECT_LEFT) {
        edge_peer_left(&connection->peer);
    } else if (connection->peer.state != PEER_CLOSED) {
        edge_peer_closed(&connection->peer);
    }
    for (ClientEvent unread; receive(connection, &unread);) {
    }
    network->open_connections--;
    network->close_reason = reason;
    network->newest = network->newest == connection ? NULL : network->newest;
    free(connection);
}

static void send_packet(void *handle, Channel channel, Bytes packet)
{
    MemoryConnection *connection = handle;

    uint8_t *copy = carry(connection->network, true, channel, packet);

    if (copy != NULL && connection->peer.state == PEER_OPEN) {
        edge_peer_received(&connection->peer, channel, (Bytes){copy, packet.size});
    }
    free(copy);
}

static void flush(void *handle)
{
    (void)handle;
}

static int round_trip_ms(const void *handle)
{
    (void)handle;
    return 0;
}

static void explain_silence(const Address *address, char sentence[static SENTENCE_BYTES])
{
    (void)snprintf(sentence, SENTENCE_BYTES, "%s is silent.", address->host);
}

void memory_network_init(MemoryNetwork *network)
{
    *network = (MemoryNetwork){
        .transport = {.context = network,
                      .dial = dial,
                      .close = close_connection,
                      .receive = receive,
                      .send = send_packet,
                      .flush = flush,
                      .round_trip_ms = round_trip_ms,
                      .explain_silence = explain_silence},
        .server_transport = {.ops = &server_ops},
        .edge_def = {.secret_key = key_random()},
    };
}

void memory_network_start_server(MemoryNetwork *network, LobbyDef def)
{
    network->lobby = lobby_create(&def);
    network->edge = edge_create(network->lobby, network->edge_def);
    edge_add_transport(network->edge, &network->server_transport);
}

static void receive_tick(MemoryNetwork *network)
{
    edge_receive(network->edge, ++network->ticks * 1000000000 / TICKS_PER_SECOND);
}

void memory_network_stop_server(MemoryNetwork *network)
{
    if (network->lobby != NULL) {
        lobby_destroy(network->lobby);
        edge_stop(network->edge);
        while (!edge_is_idle(network->edge)) {
            receive_tick(network);
        }
        edge_destroy(network->edge);
    }
    network->lobby = NULL;
}

void memory_network_tick(MemoryNetwork *network)
{
    if (network->lobby != NULL) {
        receive_tick(network);
        lobby_tick(network->lobby);
    }
}

void memory_network_forge_leaving(MemoryNetwork *network)
{
    edge_peer_left(&network->newest->peer);
}

void memory_network_inject_to_server(MemoryNetwork *network, unsigned channel, Bytes packet)
{
    edge_peer_received(&network->newest->peer, channel, packet);
}

void memory_network_inject(MemoryNetwork *network, ClientEvent event)
{
    queue_event(network->newest, event);
}
