/*
 * session.h: joins a server over any transport, follows it to another of its fleet, and redials
 * when cut off. No call waits.
 */
#pragma once

#include "client/core/client.h"
#include "client/session/client_transport.h"

typedef struct Session Session;

typedef enum SessionState {
    SESSION_CONNECTING,
    SESSION_JOINING, /* the server has answered, and the world is on its way */
    SESSION_PLAYING,
    SESSION_RECONNECTING, /* play was cut off; it dials again by itself, for five minutes */
    SESSION_ENDED,
} SessionState;

/*
 * Borrows `transport`, and copies the rest. Never NULL: a failure, a join_problem() included, gives
 * a session that has ended.
 */
Session *session_open(const ClientTransport *transport, const Address *address, const JoinDef *join,
                      Microseconds now);
/* Tells the server, if it is still there. Takes NULL. */
void session_close(Session *session);
/* The same, but the server holds the seat for a while, where session_close() gives it up. */
void session_close_keeping_seat(Session *session);
/* See client_signal(). */
void session_signal(Session *session, Signal signal);
/* See client_command(). */
void session_command(Session *session, RoomCommand command);

/* Receives, plays the ticks that are due, and sends. Call it at least 30 times a second. */
void session_update(Session *session, Pilot pilot, Microseconds now);

SessionState session_state(const Session *session);
/*
 * NULL until the server has first answered. It stays valid until session_close().
 * While reconnecting it keeps its last view, and then has none for a moment.
 */
const Client *session_client(const Session *session);
/* Once ended, or reconnecting: why, in a sentence for the player. */
const char *session_sentence(const Session *session);
/* Once ended: the DisconnectReason that either end gave, or else DISCONNECT_LOST. */
uint32_t session_disconnect_reason(const Session *session);
/* The one that it speaks, or last tried. Tell the player if it is PROTOCOL_PLAIN. */
int session_protocol(const Session *session);
/* The public key that the server last showed, or an unset one. */
Key session_server_key(const Session *session);
/* After DISCONNECT_KEY_CHANGED, if the player agrees: later sessions expect the new key. */
void session_trust_server(Session *session);
/* Those that were repeated, altered or forged. */
uint64_t session_rejected_packets(const Session *session);
int session_round_trip_ms(const Session *session);
/* While reconnecting: nothing went wrong, and its room is moving to another server. */
bool session_is_moving(const Session *session);
/* How often it has been cut off and got back in. A move does not count. */
uint64_t session_reconnects(const Session *session);
/* How often it has been sent on to another server. */
uint64_t session_redirects(const Session *session);
