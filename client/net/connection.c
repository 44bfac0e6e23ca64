#include "client/net/connection.h"

#include "shared/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_DEADLINE_US = 4000000,
    MTU_BYTES = 1200,       /* holds the largest snapshot, and passes through tunnels */
    CONNECT_RETRY_MS = 200, /* doubles each time; ENet's 500 would try only four times */
    SILENCE_MIN_MS = 4000,
    SILENCE_MAX_MS = 8000,
};

struct Connection {
    ConnectionState state;
    ENetHost *host;
    ENetPeer *peer;
    Client *client;
    bool has_unsent;
    Microseconds answer_deadline;
    uint32_t farewell;
    JoinDef join;
    char name[NAME_BYTES_MAX + 1], room[NAME_BYTES_MAX + 1], mode[NAME_BYTES_MAX + 1];
    char level[LEVEL_NAME_BYTES_MAX + 1];
    Address address;
    char sentence[SENTENCE_BYTES];
};

static void end(Connection *connection, uint32_t farewell, const char *sentence)
{
    if (connection->peer != NULL) {
        enet_peer_disconnect_now(connection->peer, farewell);
    }
    connection->state = CONNECTION_ENDED;
    connection->farewell = farewell;
    (void)snprintf(connection->sentence, sizeof connection->sentence, "%s", sentence);
}

static void end_unanswered(Connection *connection)
{
    end(connection, FAREWELL_LOST, "");
    address_explain_silence(&connection->address, connection->sentence);
}

static const char *keep_text(char *copy, size_t size, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    (void)snprintf(copy, size, "%s", text);
    return copy;
}

static void keep_join(Connection *connection, const JoinDef *join)
{
    connection->join = *join;
    connection->join.name = keep_text(connection->name, sizeof connection->name, join->name);
    connection->join.room = keep_text(connection->room, sizeof connection->room, join->room);
    connection->join.mode = keep_text(connection->mode, sizeof connection->mode, join->mode);
    connection->join.level = keep_text(connection->level, sizeof connection->level, join->level);
}

static bool dial(Connection *connection)
{
    ENetAddress local = {.host = address_local_ip(&connection->address)};
    ENetAddress remote = {.host = connection->address.ip, .port = connection->address.port};

    connection->host = enet_host_create(&local, 1, CHANNEL_COUNT, 0, 0);
    if (connection->host == NULL) {
        return false;
    }
    connection->host->mtu = MTU_BYTES;
    enet_peer_reset(connection->host->peers); /* which is where ENet 1.3.17 copies the MTU */
    connection->host->maximumPacketSize = SERVER_PACKET_MAX;
    connection->peer = enet_host_connect(connection->host, &remote, CHANNEL_COUNT, CONNECT_DATA);
    if (connection->peer == NULL) {
        return false;
    }
    connection->peer->roundTripTime = CONNECT_RETRY_MS;
    return true;
}

Connection *connection_open(const Address *address, const JoinDef *join, Microseconds now)
{
    Connection *connection = allocate(1, sizeof *connection);
    const char *problem = join_problem(join);

    connection->address = *address;
    connection->answer_deadline = now + ANSWER_DEADLINE_US;
    keep_join(connection, join);
    if (problem != NULL) {
        end(connection, FAREWELL_LOST, problem);
    } else if (enet_initialize() != 0 || !dial(connection)) {
        char sentence[SENTENCE_BYTES];
        (void)snprintf(sentence, sizeof sentence, "Cannot open a UDP socket: %s.", strerror(errno));
        end(connection, FAREWELL_LOST, sentence);
    }
    return connection;
}

void connection_close(Connection *connection)
{
    if (connection == NULL) {
        return;
    }
    if (connection->state != CONNECTION_ENDED) {
        enet_peer_disconnect_now(connection->peer, FAREWELL_LEFT);
    }
    if (connection->client != NULL) {
        client_destroy(connection->client);
    }
    enet_host_destroy(connection->host);
    free(connection);
}

static void send_packet(void *context, Channel channel, Bytes bytes)
{
    Connection *connection = context;
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet != NULL && enet_peer_send(connection->peer, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    connection->has_unsent = true;
}

static void on_answer(Connection *connection, Microseconds now)
{
    /* With no deceleration, ENet never discards input because the round trip has grown. */
    enet_peer_throttle_configure(connection->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(connection->peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    connection->state = CONNECTION_JOINING;
    connection->client = client_create(&connection->join, (Uplink){connection, send_packet}, now);
}

static void on_packet(Connection *connection, const ENetEvent *event, Microseconds now)
{
    Bytes packet = {event->packet->data, event->packet->dataLength};
    if (!client_receive(connection->client, event->channelID, packet, now)) {
        end(connection, FAREWELL_BAD_PACKET, "The server sent something this client cannot read.");
    }
    enet_packet_destroy(event->packet);
}

static void receive(Connection *connection, Microseconds now)
{
    ENetEvent event;

    /* A failure here is one bad datagram, or a network that may come back: never the end. */
    (void)enet_host_service(connection->host, NULL, 0);
    while (connection->state != CONNECTION_ENDED &&
           enet_host_check_events(connection->host, &event) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            on_answer(connection, now);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            on_packet(connection, &event, now);
        } else if (connection->state == CONNECTION_CONNECTING && event.data == FAREWELL_LOST) {
            end_unanswered(connection);
        } else {
            end(connection, event.data, farewell_sentence(event.data));
        }
    }
}

void connection_update(Connection *connection, Pilot pilot, Microseconds now)
{
    if (connection->state != CONNECTION_ENDED) {
        receive(connection, now);
    }
    if (connection->state == CONNECTION_CONNECTING && now >= connection->answer_deadline) {
        end_unanswered(connection);
    }
    if (connection->state == CONNECTION_CONNECTING || connection->state == CONNECTION_ENDED) {
        return;
    }
    client_update(connection->client, pilot, now);
    if (client_view(connection->client) != NULL) {
        connection->state = CONNECTION_PLAYING;
    }
    if (connection->has_unsent) {
        enet_host_flush(connection->host);
        connection->has_unsent = false;
    }
}

ConnectionState connection_state(const Connection *connection)
{
    return connection->state;
}

const Client *connection_client(const Connection *connection)
{
    return connection->client;
}

const char *connection_sentence(const Connection *connection)
{
    return connection->sentence;
}

uint32_t connection_farewell(const Connection *connection)
{
    return connection->farewell;
}

int connection_round_trip_ms(const Connection *connection)
{
    return connection->client == NULL ? 0 : (int)connection->peer->roundTripTime;
}
