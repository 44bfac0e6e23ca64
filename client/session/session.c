#include "client/session/session.h"

#include "client/session/client_encryption.h"
#include "client/session/dial_plan.h"
#include "client/session/protocol_choice.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>

#define UNREADABLE "The server sent something this client cannot read."

enum {
    ANSWER_DEADLINE_US = 4000000,
    SILENCE_US = 3000000, /* snapshots come 30 times a second, so the connection is dead by then */
    REDIAL_US = 2000000,
    JOIN_STALL_US = 3000000,      /* from the answer */
    REJOIN_SILENCE_US = 10000000, /* a WebSocket to a server that hangs would wait for ever */
    JOIN_RETRIES_MAX = 3,
    RECONNECT_SECONDS = 5 * 60,   /* as long as a server keeps an empty room */
    REDIRECTED_JOIN_SECONDS = 15, /* a fleet takes up to 10 to notice that a server has died */
};

struct Session {
    SessionState state;
    const ClientTransport *transport;
    DialPlan plan;
    void *connection; /* the transport's; NULL between one try and the next */
    bool is_answered; /* on this connection */
    bool was_ever_answered;
    bool is_moving; /* sent on in mid-game, and no try has failed since */
    Microseconds dialled_at, answered_at, heard_at, cut_off_at;
    Client *client; /* NULL if the JoinDef had a problem */
    int join_retries;
    ProtocolChoice protocol;

    ServerTrust trust;
    ClientEncryption encryption;
    uint64_t rejected_packets;
    uint64_t reconnects, redirects;
    uint32_t reason;
    char sentence[SENTENCE_BYTES];
};

static void hang_up(Session *session, uint32_t reason)
{
    if (session->is_answered && reason == DISCONNECT_LEFT) {
        client_encryption_leave(&session->encryption);
        session->transport->flush(session->connection);
    }
    if (session->connection != NULL) {
        session->transport->close(session->connection, reason);
    }
    session->connection = NULL;
    session->is_answered = false;
}

static void set_reason(Session *session, uint32_t reason, const char *sentence)
{
    session->reason = reason;
    (void)snprintf(session->sentence, sizeof session->sentence, "%s", sentence);
}

static void end(Session *session, uint32_t reason, const char *sentence)
{
    hang_up(session, reason);
    session->state = SESSION_ENDED;
    set_reason(session, reason, sentence);
}

static bool dial(Session *session, Microseconds now, char problem[static SENTENCE_BYTES])
{
    session->dialled_at = now;
    session->connection = dial_plan_connect(
        &session->plan, PROTOCOL_MAGIC << 16 | (uint32_t)session->protocol.version, problem);
    return session->connection != NULL;
}

static void redial(Session *session, Microseconds now)
{
    char ignored[SENTENCE_BYTES]; /* the network may be back by the next try */

    hang_up(session, DISCONNECT_LOST);
    (void)dial(session, now, ignored);
}

static void send_packet(void *context, Channel channel, Bytes packet)
{
    Session *session = context;
    session->transport->send(session->connection, channel, packet);
}

Session *session_open(const ClientTransport *transport, const Address *address, const JoinDef *join,
                      Microseconds now)
{
    Session *session = allocate(1, sizeof *session);
    const char *problem = join_problem(join);
    char dial_problem[SENTENCE_BYTES];

    session->transport = transport;
    session->cut_off_at = now;
    dial_plan_open(&session->plan, transport, address);
    if (problem != NULL) {
        end(session, DISCONNECT_LOST, problem);
        return session;
    }
    session->trust = server_trust_load(transport->known_servers, address);
    session->protocol = protocol_choice_start(join->protocol);

    JoinDef named = *join;
    named.server_name = session->trust.name;
    session->client = client_create(&named, client_encryption_uplink(&session->encryption));
    if (!dial(session, now, dial_problem)) {
        end(session, DISCONNECT_LOST, dial_problem);
    }
    return session;
}

void session_close(Session *session)
{
    if (session != NULL) {
        hang_up(session, DISCONNECT_LEFT);
        dial_plan_close(&session->plan);
        client_destroy(session->client);
        free(session);
    }
}

void session_close_keeping_seat(Session *session)
{
    hang_up(session, DISCONNECT_LOST);
    session_close(session);
}

void session_signal(Session *session, Signal signal)
{
    if (session->is_answered) {
        client_signal(session->client, signal);
    }
}

void session_command(Session *session, RoomCommand command)
{
    if (session->is_answered) {
        client_command(session->client, command);
    }
}

/* For a server that has answered, before any play. */
static void join_again(Session *session, Microseconds now)
{
    char problem[SENTENCE_BYTES];

    hang_up(session, DISCONNECT_LOST);
    session->state = SESSION_CONNECTING;
    if (!dial(session, now, problem)) {
        end(session, DISCONNECT_LOST, problem);
    }
}

/* `fault` ends a sentence about the server that this client was sent on to. */
static void blame_redirect(Session *session, const char *fault)
{
    const Address *address = dial_plan_address(&session->plan);

    session->reason = DISCONNECT_REDIRECTED;
    (void)snprintf(session->sentence, sizeof session->sentence,
                   "The server sent you on to %s:%u, which %s.", address->host, address->port,
                   fault);
}

/* The player is not asked to trust it: what they trust belongs to the address that they chose. */
static void shun_redirected_server(Session *session, const char *fault)
{
    hang_up(session, DISCONNECT_LOST);
    /* On a redial the address may since have gone to somebody else, and the chosen one is next. */
    if (session->plan.redirects > 0) {
        blame_redirect(session, fault);
        session->state = SESSION_ENDED;
    }
}

static void on_redirect(Session *session, Microseconds now)
{
    char problem[SENTENCE_BYTES];
    Address address;

    if (!address_parse(&address, session->encryption.redirect.address, problem)) {
        end(session, DISCONNECT_BAD_PACKET, UNREADABLE);
        return;
    }
    hang_up(session, DISCONNECT_LOST);
    if (session->state == SESSION_PLAYING) {
        session->state = SESSION_RECONNECTING;
        session->is_moving = true;
        session->cut_off_at = now;
    }
    if (dial_plan_follow(&session->plan, address)) {
        session->redirects++;
        blame_redirect(session, "does not answer");
        redial(session, now);
    } else {
        set_reason(session, DISCONNECT_REDIRECTED,
                   "The servers keep sending you on to one another. Their host should check each "
                   "one's public address.");
    }
}

static void on_wrong_version(Session *session, Microseconds now)
{
    if (session->plan.is_redirected) {
        shun_redirected_server(session, "does not speak the same encrypted protocol");
        return;
    }
    const char *refusal =
        protocol_choice_change(&session->protocol, key_is_set(&session->trust.key));

    if (refusal != NULL) {
        end(session, DISCONNECT_WRONG_VERSION, refusal);
    } else if (session->state == SESSION_RECONNECTING) {
        hang_up(session, DISCONNECT_LOST);
    } else {
        join_again(session, now);
    }
}

static void on_loss(Session *session, uint32_t reason, Microseconds now)
{
    SessionState state = session->state;
    bool has_lost_room = reason == DISCONNECT_ROOM_FULL || reason == DISCONNECT_NO_SUCH_ROOM;

    if (state == SESSION_RECONNECTING &&
        (disconnect_is_temporary(reason) ||
         (has_lost_room && client_give_up_room(session->client)))) {
        hang_up(session, DISCONNECT_LOST);
        return;
    }
    /* A server that it was sent on to may have died, filled or begun to drain a moment before. */
    if (state == SESSION_JOINING && session->plan.is_redirected &&
        disconnect_is_temporary(reason) && reason != DISCONNECT_TOO_MANY_TRIES) {
        hang_up(session, DISCONNECT_LOST);
        if (reason != DISCONNECT_LOST) {
            set_reason(session, reason, disconnect_sentence(reason));
        }
        return;
    }
    if (state == SESSION_JOINING && (reason == DISCONNECT_LOST || reason == DISCONNECT_NO_HELLO) &&
        session->join_retries++ < JOIN_RETRIES_MAX) {
        join_again(session, now); /* a run of losses can outlast a deadline */
        return;
    }
    end(session, reason, disconnect_sentence(reason));
    if (state == SESSION_PLAYING && disconnect_is_temporary(reason)) {
        session->state = SESSION_RECONNECTING;
        session->cut_off_at = now;
        /* The fault may be the link's, and then the seat is still where it was. */
        if (session->plan.is_redirected && reason == DISCONNECT_LOST) {
            redial(session, now);
        }
    } else if (state == SESSION_CONNECTING && reason == DISCONNECT_LOST) {
        session->transport->explain_silence(dial_plan_address(&session->plan), session->sentence);
    }
}

/* Anybody on the path can forge this, so an encrypted game ends only on the server's goodbye. */
static void on_disconnect(Session *session, uint32_t reason, Microseconds now)
{
    bool is_doubtful = session->protocol.version != PROTOCOL_PLAIN &&
                       session->state != SESSION_JOINING && session->state != SESSION_CONNECTING &&
                       !disconnect_is_temporary(reason);

    if (reason == DISCONNECT_WRONG_VERSION && session->state != SESSION_PLAYING) {
        on_wrong_version(session, now);
    } else {
        on_loss(session, is_doubtful ? DISCONNECT_LOST : reason, now);
    }
}

static void on_answer(Session *session)
{
    client_restart(session->client);
    client_set_hello_flag(session->client, CAPABILITY_WAS_REDIRECTED, session->plan.redirects > 0);
    client_set_hello_flag(session->client, CAPABILITY_IS_RETURNING,
                          session->state == SESSION_RECONNECTING &&
                              session_protocol(session) != PROTOCOL_PLAIN);
    client_encryption_start(&session->encryption, session->protocol.version,
                            (Uplink){session, send_packet});
    session->is_answered = session->was_ever_answered = true;
    if (session->state == SESSION_CONNECTING) {
        session->state = SESSION_JOINING;
    }
}

/* The challenge of protocol 1 was made by a server that speaks protocol 2. */
static void on_refused_challenge(Session *session, Microseconds now)
{
    if (session->protocol.has_changed) {
        end(session, DISCONNECT_WRONG_VERSION,
            "The server claims to speak only protocol version 1, but passes on the challenge of "
            "one that speaks 2. Beware of an impostor.");
    } else {
        on_wrong_version(session, now);
    }
}

static void on_handshake(Session *session, Microseconds now)
{
    const Key *key = &session->encryption.server_key;

    if (session->transport->use_ciphers != NULL) {
        session->transport->use_ciphers(session->connection, &session->encryption.sending,
                                        &session->encryption.receiving);
    }
    if (session->plan.is_redirected && !key_equal(key, &session->trust.key)) {
        shun_redirected_server(session, "has another key. The servers of a fleet must share one");
    } else if (server_trust_check(&session->trust, key)) {
        client_send_hello(session->client, &session->encryption.handshake_hash, now);
    } else {
        end(session, DISCONNECT_KEY_CHANGED, disconnect_sentence(DISCONNECT_KEY_CHANGED));
    }
}

static void on_packet(Session *session, const ClientEvent *event, Microseconds now)
{
    Receipt receipt = client_encryption_receive(&session->encryption, session->client,
                                                event->channel, event->packet, now);

    if (receipt != RECEIPT_REJECTED) {
        session->heard_at = now;
    }
    switch (receipt) {
    case RECEIPT_TAKEN:
        if (client_has_refused_challenge(session->client)) {
            on_refused_challenge(session, now);
        } else if (client_answer(session->client).status != 0) {
            end(session, DISCONNECT_LEFT, "");
        }
        break;
    case RECEIPT_REJECTED:
        session->rejected_packets++;
        break;
    case RECEIPT_MALFORMED:
        end(session, DISCONNECT_BAD_PACKET, UNREADABLE);
        break;
    case RECEIPT_HANDSHAKE:
        on_handshake(session, now);
        break;
    case RECEIPT_GOODBYE:
        on_loss(session, session->encryption.goodbye, now);
        break;
    case RECEIPT_REDIRECT:
        on_redirect(session, now);
        break;
    case RECEIPT_NEW_KEY:
        server_trust_replace(&session->trust, &session->encryption.server_key);
        break;
    case RECEIPT_GAP:
        on_loss(session, DISCONNECT_LOST, now);
        break;
    }
}

static void receive(Session *session, Microseconds now)
{
    ClientEvent event;

    while (session->connection != NULL &&
           session->transport->receive(session->connection, &event)) {
        switch (event.kind) {
        case CLIENT_EVENT_CONNECTED:
            session->answered_at = now;
            session->heard_at = now;
            on_answer(session);
            break;
        case CLIENT_EVENT_PACKET:
            on_packet(session, &event, now);
            break;
        case CLIENT_EVENT_DISCONNECTED:
            on_disconnect(session, event.reason, now);
            break;
        }
    }
}

static bool needs_smaller_datagrams(Session *session, Microseconds now)
{
    const ClientTransport *transport = session->transport;

    return session->is_answered && session->state != SESSION_PLAYING &&
           now - session->answered_at >= JOIN_STALL_US && transport->shrink_datagrams != NULL &&
           transport->shrink_datagrams(session->connection);
}

static void keep_trying(Session *session, int seconds, Microseconds now)
{
    if ((now - session->cut_off_at) / 1000000 >= seconds) {
        hang_up(session, DISCONNECT_LOST);
        session->state = SESSION_ENDED;
    } else if (now - session->dialled_at >= REDIAL_US) {
        session->is_moving = false;
        dial_plan_start_over(&session->plan);
        redial(session, now);
    }
}

static void check_timeouts(Session *session, Microseconds now)
{
    SessionState state = session->state;

    if ((state == SESSION_CONNECTING && now - session->dialled_at >= ANSWER_DEADLINE_US) ||
        (state == SESSION_PLAYING && now - session->heard_at >= SILENCE_US) ||
        (state == SESSION_RECONNECTING && session->is_answered &&
         now - session->heard_at >= REJOIN_SILENCE_US)) {
        on_loss(session, DISCONNECT_LOST, now);
    } else if (needs_smaller_datagrams(session, now)) {
        if (state == SESSION_JOINING) {
            join_again(session, now);
        } else {
            hang_up(session, DISCONNECT_LOST);
        }
    } else if (state == SESSION_RECONNECTING && !session->is_answered) {
        keep_trying(session, RECONNECT_SECONDS, now);
    } else if (state == SESSION_JOINING && !session->is_answered) {
        keep_trying(session, REDIRECTED_JOIN_SECONDS, now);
    }
}

void session_update(Session *session, Pilot pilot, Microseconds now)
{
    receive(session, now);
    check_timeouts(session, now);
    if (!session->is_answered) {
        return;
    }
    client_update(session->client, pilot, now);
    if (client_view(session->client) != NULL) {
        session->reconnects += session->state == SESSION_RECONNECTING && !session->is_moving;
        session->state = SESSION_PLAYING;
        session->protocol.has_changed = session->is_moving = false;
        dial_plan_note_playing(&session->plan);
    }
    session->transport->flush(session->connection);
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

int session_protocol(const Session *session)
{
    return session->protocol.version;
}

Key session_server_key(const Session *session)
{
    return session->encryption.server_key;
}

void session_trust_server(Session *session)
{
    if (session->encryption.is_established && !session->plan.is_redirected) {
        server_trust_replace(&session->trust, &session->encryption.server_key);
    }
}

uint64_t session_rejected_packets(const Session *session)
{
    return session->rejected_packets;
}

int session_round_trip_ms(const Session *session)
{
    return session->is_answered ? session->transport->round_trip_ms(session->connection) : 0;
}

bool session_is_moving(const Session *session)
{
    return session->is_moving && session->state == SESSION_RECONNECTING;
}

uint64_t session_redirects(const Session *session)
{
    return session->redirects;
}

uint64_t session_reconnects(const Session *session)
{
    return session->reconnects;
}
