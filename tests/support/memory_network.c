#include "tests/support/memory_network.h"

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
    Connection *server_end; /* NULL if unanswered, or dropped by the server */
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

static void server_send(void *peer, Channel channel, Bytes packet)
{
    queue_event(peer,
                (ClientEvent){.kind = CLIENT_EVENT_PACKET, .channel = channel, .packet = packet});
}

static void server_drop(void *peer, DisconnectReason reason)
{
    MemoryConnection *connection = peer;

    connection->server_end = NULL;
    queue_event(connection, (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED, .reason = reason});
}

static PeerFacts server_describe(void *peer)
{
    (void)peer;
    return (PeerFacts){0};
}

static const PeerOps server_ops = {server_send, server_drop, server_describe};

static void *dial(void *context, const Address *address, char problem[static SENTENCE_BYTES])
{
    MemoryNetwork *network = context;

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
        connection->server_end = lobby_connect(network->lobby, &server_ops, connection,
                                               CONNECT_DATA, SNAPSHOT_BYTES_MAX);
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

    if (connection->server_end != NULL) {
        lobby_disconnect(network->lobby, connection->server_end);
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

    if (connection->server_end != NULL && !connection->network->is_down) {
        lobby_receive(connection->network->lobby, connection->server_end, channel, packet);
    }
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
    *network = (MemoryNetwork){.transport = {network, dial, close_connection, receive, send_packet,
                                             flush, round_trip_ms, explain_silence}};
}

void memory_network_start_server(MemoryNetwork *network, LobbyDef def)
{
    network->lobby = lobby_create(&def);
}

void memory_network_stop_server(MemoryNetwork *network)
{
    if (network->lobby != NULL) {
        lobby_destroy(network->lobby);
    }
    network->lobby = NULL;
}

void memory_network_inject(MemoryNetwork *network, ClientEvent event)
{
    queue_event(network->newest, event);
}
