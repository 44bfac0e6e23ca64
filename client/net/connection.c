#include "client/net/connection.h"

#include "shared/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_DEADLINE_US = 4000000,
    /* Snapshots come 30 times a second, so this long without any means that the way is shut. */
    SILENCE_US = 3000000,
    REDIAL_US = 2000000,
    RECONNECT_SECONDS = 5 * 60, /* as long as a server keeps an empty room */
    MTU_BYTES = 1200,           /* holds the largest snapshot, and passes through tunnels */
    CONNECT_RETRY_MS = 200,     /* doubles each time; ENet's 500 would try only four times */
    TIMEOUT_MIN_MS = 4000,
    TIMEOUT_MAX_MS = 8000,
};

struct Connection {
    ConnectionState state;
    ENetHost *host;   /* NULL between one try and the next */
    bool is_answered; /* on this host */
    bool was_ever_answered;
    bool has_unsent;
    Microseconds dialled_at, heard_at, cut_off_at;
    Client *client; /* NULL if the JoinDef had a problem */
    uint64_t reconnects;
    uint32_t farewell;
    Address address;
    char sentence[SENTENCE_BYTES];
};

static void hang_up(Connection *connection, uint32_t farewell)
{
    if (connection->host != NULL) {
        enet_peer_disconnect_now(connection->host->peers, farewell);
        enet_host_destroy(connection->host);
    }
    connection->host = NULL;
    connection->is_answered = false;
}

static void end(Connection *connection, uint32_t farewell, const char *sentence)
{
    hang_up(connection, farewell);
    connection->state = CONNECTION_ENDED;
    connection->farewell = farewell;
    (void)snprintf(connection->sentence, sizeof connection->sentence, "%s", sentence);
}

/* A new socket each time, since a router may have forgotten the old one's port. */
static bool dial(Connection *connection, Microseconds now)
{
    ENetAddress local = {.host = address_local_ip(&connection->address)};
    ENetAddress remote = {.host = connection->address.ip, .port = connection->address.port};

    connection->dialled_at = now;
    ENetHost *host = connection->host = enet_host_create(&local, 1, CHANNEL_COUNT, 0, 0);
    if (host == NULL) {
        return false;
    }
    host->mtu = MTU_BYTES;
    enet_peer_reset(host->peers); /* which is where ENet 1.3.17 copies the MTU */
    host->maximumPacketSize = SERVER_PACKET_MAX;
    if (enet_host_connect(host, &remote, CHANNEL_COUNT, CONNECT_DATA) == NULL) {
        return false;
    }
    host->peers->roundTripTime = CONNECT_RETRY_MS;
    return true;
}

static void send_packet(void *context, Channel channel, Bytes bytes)
{
    Connection *connection = context;
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet != NULL && enet_peer_send(connection->host->peers, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    connection->has_unsent = true;
}

Connection *connection_open(const Address *address, const JoinDef *join, Microseconds now)
{
    Connection *connection = allocate(1, sizeof *connection);
    const char *problem = join_problem(join);

    connection->address = *address;
    if (problem != NULL) {
        end(connection, FAREWELL_LOST, problem);
        return connection;
    }
    connection->client = client_create(join, (Uplink){connection, send_packet});
    if (enet_initialize() != 0 || !dial(connection, now)) {
        char sentence[SENTENCE_BYTES];
        (void)snprintf(sentence, sizeof sentence, "Cannot open a UDP socket: %s.", strerror(errno));
        end(connection, FAREWELL_LOST, sentence);
    }
    return connection;
}

void connection_close(Connection *connection)
{
    if (connection != NULL) {
        hang_up(connection, FAREWELL_LEFT);
        client_destroy(connection->client);
        free(connection);
    }
}

static bool may_pass(uint32_t farewell)
{
    return farewell == FAREWELL_LOST || farewell == FAREWELL_SERVER_STOPPING ||
           farewell == FAREWELL_TOO_SLOW || farewell == FAREWELL_NO_HELLO ||
           farewell == FAREWELL_SERVER_FULL || farewell == FAREWELL_DRAINING ||
           farewell == FAREWELL_TOO_MANY_TRIES;
}

static void on_loss(Connection *connection, uint32_t farewell, Microseconds now)
{
    ConnectionState state = connection->state;
    bool has_lost_room = farewell == FAREWELL_ROOM_FULL || farewell == FAREWELL_NO_SUCH_ROOM;

    if (state == CONNECTION_RECONNECTING &&
        (may_pass(farewell) || (has_lost_room && client_give_up_room(connection->client)))) {
        hang_up(connection, FAREWELL_LOST);
        return;
    }
    end(connection, farewell, farewell_sentence(farewell));
    if (state == CONNECTION_PLAYING && may_pass(farewell)) {
        connection->state = CONNECTION_RECONNECTING;
        connection->cut_off_at = now;
    } else if (state == CONNECTION_CONNECTING && farewell == FAREWELL_LOST) {
        address_explain_silence(&connection->address, connection->sentence);
    }
}

static void on_answer(Connection *connection)
{
    ENetPeer *peer = connection->host->peers;

    /* With no deceleration, ENet never discards input because the round trip has grown. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MIN_MS, TIMEOUT_MAX_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
    client_restart(connection->client);
    connection->is_answered = connection->was_ever_answered = true;
    if (connection->state == CONNECTION_CONNECTING) {
        connection->state = CONNECTION_JOINING;
    }
}

static void on_packet(Connection *connection, const ENetEvent *event, Microseconds now)
{
    Bytes packet = {event->packet->data, event->packet->dataLength};
    bool is_good = client_receive(connection->client, event->channelID, packet, now);

    enet_packet_destroy(event->packet);
    if (!is_good) {
        end(connection, FAREWELL_BAD_PACKET, "The server sent something this client cannot read.");
    } else if (client_answer(connection->client).status != 0) {
        end(connection, FAREWELL_LEFT, "");
    }
}

static void receive(Connection *connection, Microseconds now)
{
    ENetEvent event;

    /* A failure here is one bad datagram, or a network that may come back: never the end. */
    (void)enet_host_service(connection->host, NULL, 0);
    while (connection->host != NULL && enet_host_check_events(connection->host, &event) > 0) {
        connection->heard_at = now;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            on_answer(connection);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            on_packet(connection, &event, now);
        } else {
            on_loss(connection, event.data, now);
        }
    }
}

static void watch_the_time(Connection *connection, Microseconds now)
{
    ConnectionState state = connection->state;

    if ((state == CONNECTION_CONNECTING && now - connection->dialled_at >= ANSWER_DEADLINE_US) ||
        (state == CONNECTION_PLAYING && now - connection->heard_at >= SILENCE_US)) {
        on_loss(connection, FAREWELL_LOST, now);
    } else if (state == CONNECTION_RECONNECTING && !connection->is_answered) {
        if ((now - connection->cut_off_at) / 1000000 >= RECONNECT_SECONDS) {
            end(connection, connection->farewell, farewell_sentence(connection->farewell));
        } else if (now - connection->dialled_at >= REDIAL_US) {
            hang_up(connection, FAREWELL_LOST);
            (void)dial(connection, now);
        }
    }
}

void connection_update(Connection *connection, Pilot pilot, Microseconds now)
{
    if (connection->host != NULL) {
        receive(connection, now);
    }
    watch_the_time(connection, now);
    if (!connection->is_answered) {
        return;
    }
    client_update(connection->client, pilot, now);
    if (client_view(connection->client) != NULL) {
        connection->reconnects += connection->state == CONNECTION_RECONNECTING;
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
    return connection->was_ever_answered ? connection->client : NULL;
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
    return connection->is_answered ? (int)connection->host->peers->roundTripTime : 0;
}

uint64_t connection_reconnects(const Connection *connection)
{
    return connection->reconnects;
}
