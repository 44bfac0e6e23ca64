/* connection.h: a Client on an ENet socket of its own. No call waits. */
#pragma once

#include "client/net/address.h"
#include "client/net/clock.h"

typedef struct Connection Connection;

typedef enum ConnectionState {
    CONNECTION_CONNECTING,
    CONNECTION_JOINING, /* the server has answered, and the world is on its way */
    CONNECTION_PLAYING,
    CONNECTION_RECONNECTING, /* play was cut off; it dials again by itself, for five minutes */
    CONNECTION_ENDED,
} ConnectionState;

/*
 * Copies both. `address` is resolved. Never NULL: a failure, a join_problem() included, gives a
 * connection that has ended.
 */
Connection *connection_open(const Address *address, const JoinDef *join, Microseconds now);
/* Tells the server, if it is still there. Takes NULL. */
void connection_close(Connection *connection);

/* Receives, plays the ticks that are due, and sends. Call it at least 30 times a second. */
void connection_update(Connection *connection, Pilot pilot, Microseconds now);

ConnectionState connection_state(const Connection *connection);
/*
 * NULL until the server has first answered. It outlasts the connection's end, until the close.
 * While reconnecting it keeps its last view, and then has none for a moment.
 */
const Client *connection_client(const Connection *connection);
/* Once ended, or reconnecting: why, in a sentence for the player. */
const char *connection_sentence(const Connection *connection);
/* Once ended: the Farewell that either end gave, which is FAREWELL_LOST if there was none. */
uint32_t connection_farewell(const Connection *connection);
int connection_round_trip_ms(const Connection *connection);
/* How often it has been cut off and got back in. */
uint64_t connection_reconnects(const Connection *connection);
