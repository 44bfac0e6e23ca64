/*
 * relay.h: joins a browser's WebSocket to another server of the fleet. It copies bytes, so framing,
 * pings and encryption are between the two ends.
 */
#pragma once

#include "server/edge/edge.h"
#include "server/fleet/directory.h"
#include "server/rooms/address_counts.h"

#include <sys/queue.h>

typedef struct Relay Relay;

/* Set the first four, and call relays_start(). It must stay in place until the loop has ended. */
typedef struct Relays {
    uv_loop_t *loop;
    const Directory *directory;
    Edge *edge;
    int count_max;

    int count;
    uint64_t failures; /* of servers to take one */
    AddressCounts visitors;
    LIST_HEAD(, Relay) open; /* newest first */
    uv_timer_t timer;
    uint64_t next_warning_ms;
} Relays;

typedef struct RelayRequest {
    int socket; /* past its HTTP handshake */
    IpAddress visitor;
    uint16_t version;
    const char *server; /* a public address, from a stranger; may be NULL */
} RelayRequest;

void relays_start(Relays *relays);
/* Ends them all, and their browsers dial again. Does nothing unless it has started. */
void relays_stop(Relays *relays);
/* Takes the socket over, if it has started and `server` is another member of the directory. */
bool relays_take(Relays *relays, const RelayRequest *request);
