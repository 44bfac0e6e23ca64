#include "client/net/session.h"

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

struct Session {
    SessionState state;
    ENetHost *host;   /* NULL between one try and the next */
    bool is_answered; /* on this host */
    bool was_ever_answered;
    bool has_unsent;
    Microseconds dialled_at, heard_at, cut_off_at;
    Client *client; /* NULL if the JoinDef had a problem */
    uint64_t reconnects;
    uint32_t reason;
    Address address;
    char sentence[SENTENCE_BYTES];
};

static void hang_up(Session *session, uint32_t reason)
{
    if (session->host != NULL) {
        enet_peer_disconnect_now(session->host->peers, reason);
        enet_host_destroy(session->host);
    }
    session->host = NULL;
    session->is_answered = false;
}

static void end(Session *session, uint32_t reason, const char *sentence)
{
    hang_up(session, reason);
    session->state = SESSION_ENDED;
    session->reason = reason;
    (void)snprintf(session->sentence, sizeof session->sentence, "%s", sentence);
}

/* A new socket each time, since a router may have forgotten the old one's port. */
static bool dial(Session *session, Microseconds now)
{
    ENetAddress local = {.host = address_local_ip(&session->address)};
    ENetAddress remote = {.host = session->address.ip, .port = session->address.port};

    session->dialled_at = now;
    ENetHost *host = session->host = enet_host_create(&local, 1, CHANNEL_COUNT, 0, 0);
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
    Session *session = context;
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0);

    if (packet != NULL && enet_peer_send(session->host->peers, (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
    session->has_unsent = true;
}

Session *session_open(const Address *address, const JoinDef *join, Microseconds now)
{
    Session *session = allocate(1, sizeof *session);
    const char *problem = join_problem(join);

    session->address = *address;
    if (problem != NULL) {
        end(session, DISCONNECT_LOST, problem);
        return session;
    }
    session->client = client_create(join, (Uplink){session, send_packet});
    if (enet_initialize() != 0 || !dial(session, now)) {
        char sentence[SENTENCE_BYTES];
        (void)snprintf(sentence, sizeof sentence, "Cannot open a UDP socket: %s.", strerror(errno));
        end(session, DISCONNECT_LOST, sentence);
    }
    return session;
}

void session_close(Session *session)
{
    if (session != NULL) {
        hang_up(session, DISCONNECT_LEFT);
        client_destroy(session->client);
        free(session);
    }
}

static bool may_pass(uint32_t reason)
{
    return reason == DISCONNECT_LOST || reason == DISCONNECT_SERVER_STOPPING ||
           reason == DISCONNECT_TOO_SLOW || reason == DISCONNECT_NO_HELLO ||
           reason == DISCONNECT_SERVER_FULL || reason == DISCONNECT_DRAINING ||
           reason == DISCONNECT_TOO_MANY_TRIES;
}

static void on_loss(Session *session, uint32_t reason, Microseconds now)
{
    SessionState state = session->state;
    bool has_lost_room = reason == DISCONNECT_ROOM_FULL || reason == DISCONNECT_NO_SUCH_ROOM;

    if (state == SESSION_RECONNECTING &&
        (may_pass(reason) || (has_lost_room && client_give_up_room(session->client)))) {
        hang_up(session, DISCONNECT_LOST);
        return;
    }
    end(session, reason, disconnect_sentence(reason));
    if (state == SESSION_PLAYING && may_pass(reason)) {
        session->state = SESSION_RECONNECTING;
        session->cut_off_at = now;
    } else if (state == SESSION_CONNECTING && reason == DISCONNECT_LOST) {
        address_explain_silence(&session->address, session->sentence);
    }
}

static void on_answer(Session *session)
{
    ENetPeer *peer = session->host->peers;

    /* With no deceleration, ENet never discards input because the round trip has grown. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MIN_MS, TIMEOUT_MAX_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
    client_restart(session->client);
    session->is_answered = session->was_ever_answered = true;
    if (session->state == SESSION_CONNECTING) {
        session->state = SESSION_JOINING;
    }
}

static void on_packet(Session *session, const ENetEvent *event, Microseconds now)
{
    Bytes packet = {event->packet->data, event->packet->dataLength};
    bool is_good = client_receive(session->client, event->channelID, packet, now);

    enet_packet_destroy(event->packet);
    if (!is_good) {
        end(session, DISCONNECT_BAD_PACKET, "The server sent something this client cannot read.");
    } else if (client_answer(session->client).status != 0) {
        end(session, DISCONNECT_LEFT, "");
    }
}

static void receive(Session *session, Microseconds now)
{
    ENetEvent event;

    /* A failure here is one bad datagram, or a network that may come back: never the end. */
    (void)enet_host_service(session->host, NULL, 0);
    while (session->host != NULL && enet_host_check_events(session->host, &event) > 0) {
        session->heard_at = now;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            on_answer(session);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            on_packet(session, &event, now);
        } else {
            on_loss(session, event.data, now);
        }
    }
}

static void watch_the_time(Session *session, Microseconds now)
{
    SessionState state = session->state;

    if ((state == SESSION_CONNECTING && now - session->dialled_at >= ANSWER_DEADLINE_US) ||
        (state == SESSION_PLAYING && now - session->heard_at >= SILENCE_US)) {
        on_loss(session, DISCONNECT_LOST, now);
    } else if (state == SESSION_RECONNECTING && !session->is_answered) {
        if ((now - session->cut_off_at) / 1000000 >= RECONNECT_SECONDS) {
            end(session, session->reason, disconnect_sentence(session->reason));
        } else if (now - session->dialled_at >= REDIAL_US) {
            hang_up(session, DISCONNECT_LOST);
            (void)dial(session, now);
        }
    }
}

void session_update(Session *session, Pilot pilot, Microseconds now)
{
    if (session->host != NULL) {
        receive(session, now);
    }
    watch_the_time(session, now);
    if (!session->is_answered) {
        return;
    }
    client_update(session->client, pilot, now);
    if (client_view(session->client) != NULL) {
        session->reconnects += session->state == SESSION_RECONNECTING;
        session->state = SESSION_PLAYING;
    }
    if (session->has_unsent) {
        enet_host_flush(session->host);
        session->has_unsent = false;
    }
}

SessionState session_state(const Session *session)
{
    return session->state;
}

const Client *session_client(const Session *session)
{
    return session->was_ever_answered ? session->client : NULL;
}

const char *session_sentence(const Session *session)
{
    return session->sentence;
}

uint32_t session_disconnect_reason(const Session *session)
{
    return session->reason;
}

int session_round_trip_ms(const Session *session)
{
    return session->is_answered ? (int)session->host->peers->roundTripTime : 0;
}

uint64_t session_reconnects(const Session *session)
{
    return session->reconnects;
}
