/*
 * edge.h: joins any number of transports to one lobby, and holds every peer to the same rate
 * limit, backlog limit and timeouts. It encrypts for protocol 2. It touches no socket and reads no
 * clock.
 */
#pragma once

#include "server/rooms/lobby.h"

enum {
    TRANSPORT_MAX = 4,
    /* From one address. Twice the 200 joins a second that are promised, as tries get repeated. */
    CONNECTS_PER_SECOND = 400,
    BACKLOG_STALL_MS = 10000,
    HANDSHAKE_MS = 3000, /* to finish opening, or closing */
    SILENCE_MAX_MS = 10000,
    SLOT_KEPT_MS = 1000,     /* before a peer in no room may lose it to its own address */
    SWEEP_INTERVAL_MS = 250, /* how often the timeouts are checked */
    /* Each costs three X25519 operations, and then a signature's check. The rest wait their turn.
     */
    HANDSHAKES_PER_TICK = 12,
    HANDSHAKE_REQUEST_MS = 5000, /* for a client of protocol 2 to send its first packet */
};

typedef struct Edge Edge;
typedef struct Transport Transport;

/* Totals since the start. Traffic is without IP, UDP and TCP headers. */
typedef struct TransportStats {
    uint64_t received_bytes, received_packets;
    uint64_t sent_bytes, sent_packets;
    uint64_t input_packets;                /* counted by the edge */
    uint64_t handshakes, rejected_packets; /* of protocol 2; likewise */
    uint64_t skipped_snapshots;            /* for slow readers */
    uint64_t websockets;                   /* now */
    bool is_udp_batched;
} TransportStats;

typedef struct EdgeDef {
    Key secret_key;   /* what clients know this server by; unset for a fresh one */
    int min_protocol; /* the lowest that is served; 0 for all */
} EdgeDef;

/* Borrows the lobby until edge_stop(). */
Edge *edge_create(Lobby *lobby, EdgeDef def);
/* For the handshakes from now on. Clients that have seen the old key are told to trust this one. */
void edge_set_secret_key(Edge *edge, const Key *secret_key);
/* The edge owns it from now on. */
void edge_add_transport(Edge *edge, Transport *transport);
/* NULL past the last. */
Transport *edge_transport(const Edge *edge, int index);
/* Call after lobby_destroy(). The edge goes on closing its peers, and refuses new ones. */
void edge_stop(Edge *edge);
bool edge_is_stopped(const Edge *edge);
/* Call after lobby_destroy(). */
void edge_destroy(Edge *edge);

/* Once a tick, before the lobby's: hands it all that has arrived, and applies the timeouts. */
void edge_receive(Edge *edge, uint64_t now_ns);
/* Once a tick, after the lobby's. */
void edge_flush(Edge *edge);

/* No peer is open, opening or closing. */
bool edge_is_idle(Edge *edge);
TransportStats edge_stats(const Edge *edge);
