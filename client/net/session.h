/* session.h: a Client on an ENet socket of its own. No call waits. */
#pragma once

#include "client/net/address.h"
#include "client/net/clock.h"

typedef struct Session Session;

typedef enum SessionState {
    SESSION_CONNECTING,
    SESSION_JOINING, /* the server has answered, and the world is on its way */
    SESSION_PLAYING,
    SESSION_RECONNECTING, /* play was cut off; it dials again by itself, for five minutes */
    SESSION_ENDED,
} SessionState;

/*
 * Copies both. `address` is resolved. Never NULL: a failure, a join_problem() included, gives a
 * connection that has ended.
 */
Session *session_open(const Address *address, const JoinDef *join, Microseconds now);
/* Tells the server, if it is still there. Takes NULL. */
void session_close(Session *session);

/* Receives, plays the ticks that are due, and sends. Call it at least 30 times a second. */
void session_update(Session *session, Pilot pilot, Microseconds now);

SessionState session_state(const Session *session);
/*
 * NULL until the server has first answered. It outlasts the connection's end, until the close.
 * While reconnecting it keeps its last view, and then has none for a moment.
 */
const Client *session_client(const Session *session);
/* Once ended, or reconnecting: why, in a sentence for the player. */
const char *session_sentence(const Session *session);
/* Once ended: the DisconnectReason that either end gave, which is DISCONNECT_LOST if there was
 * none. */
uint32_t session_disconnect_reason(const Session *session);
int session_round_trip_ms(const Session *session);
/* How often it has been cut off and got back in. */
uint64_t session_reconnects(const Session *session);
