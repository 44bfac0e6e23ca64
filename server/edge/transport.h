/* transport.h: what a transport does for the edge, and what it tells the edge. */
#pragma once

#include "proto/encryption.h"
#include "server/edge/edge.h"

#include <sys/queue.h>

typedef enum PeerState { PEER_CLOSED, PEER_OPENING, PEER_OPEN, PEER_CLOSING } PeerState;

/* How far an open peer has come. Only protocol 2 goes past the first. */
typedef enum PeerPhase {
    PHASE_PLAIN,
    PHASE_AWAITING_REQUEST,
    PHASE_QUEUED, /* for its turn at a handshake */
    PHASE_ENCRYPTED,
    PHASE_SAYING_GOODBYE, /* it is disconnected once that has been delivered */
} PeerPhase;

/*
 * The edge's record of one far end. Its transport provides the memory, zeroed but for the first two
 * fields, and may free or reuse it while it is PEER_CLOSED. Only the edge writes the rest.
 */
typedef struct Peer {
    Transport *transport;
    void *handle;           /* the transport's own */
    Connection *connection; /* the lobby's; NULL unless PEER_OPEN, and maybe then */
    PeerState state;
    PeerPhase phase;
    bool has_overflowed;
    bool has_progressed;   /* since the last sweep */
    uint8_t silent_sweeps; /* since it was last heard */
    PacketCipher receiving, sending;

    /* Inputs and snapshots touch nothing from here on. */
    size_t backlog_bytes; /* reliable, and not yet delivered */
    uint64_t progress_ms;
    IpAddress address;
    LIST_ENTRY(Peer) siblings;
    uint64_t phase_ms; /* when it began */
    uint64_t dialled_ms;
    size_t snapshot_bytes;
    uint8_t handshake_request[NOISE_REQUEST_BYTES];
    TAILQ_ENTRY(Peer) queue;
    DisconnectReason goodbye;
    bool is_leaving; /* it has said so, encrypted */
} Peer;

typedef struct TransportOps {
    /*
     * Copies the bytes. CHANNEL_CONTROL is reliable and ordered, and edge_peer_delivered() follows.
     * A packet on CHANNEL_PLAY may be lost. False if the peer can take no more.
     */
    bool (*send)(Peer *peer, Channel channel, Bytes packet);
    /* Discards what is queued, and tells the far end why. edge_peer_closed() follows later. */
    void (*disconnect)(Peer *peer, DisconnectReason reason);
    /* Forgets a peer that the edge has closed, and sends nothing. */
    void (*abort)(Peer *peer);
    int (*round_trip_ms)(const Peer *peer);

    /* Reports all that has arrived, without waiting. */
    void (*receive)(Transport *transport);
    /* The rest may be NULL. */
    void (*flush)(Transport *transport);
    /* Reports changes that raise no event of their own. Called before the edge judges its peers. */
    void (*poll_peers)(Transport *transport);
    void (*add_stats)(const Transport *transport, TransportStats *sum);
    void (*destroy)(Transport *transport);
} TransportOps;

/* The first member of each transport's own struct. */
struct Transport {
    const TransportOps *ops;
    int wake_fd;   /* readable when `receive` has work, to wake a sleeping server */
    uint16_t port; /* that it listens on */
    Edge *edge;    /* set by edge_add_transport() */
};

/* Ask before spending anything on a new peer. False if that address connects too often. */
bool edge_admit(Edge *edge, IpAddress address);
/*
 * For a transport with no slot left: aborts one of its peers that is in no room, the oldest of the
 * address that has the most. False if the newcomer has no better claim than that one.
 */
bool edge_free_slot(Transport *transport, IpAddress newcomer);
/* The transport's own handshake has begun, and has HANDSHAKE_MS to end. */
void edge_peer_opening(Peer *peer, IpAddress address);
/* `snapshot_bytes` is the most that one unreliable packet can hold. May call `disconnect`. */
void edge_peer_opened(Peer *peer, IpAddress address, uint32_t connect_data, size_t snapshot_bytes);
/* Takes any bytes on any channel number. May call `disconnect`, for any peer. */
void edge_peer_received(Peer *peer, unsigned channel, Bytes packet);
/* It has answered the transport's keep-alive. */
void edge_peer_heard(Peer *peer);
/* This many reliable bytes have left the transport's queue. */
void edge_peer_delivered(Peer *peer, size_t bytes);
/* Disconnects an open peer, for a fault that only its transport can see. */
void edge_peer_drop(Peer *peer, DisconnectReason reason);
/* It sent a packet too large for the transport to take in. May call `disconnect`. */
void edge_peer_oversized(Peer *peer);
/* Its transport has found a packet in its name to be forged, and dropped it. */
void edge_peer_rejected(Peer *peer);
/* It is gone, whichever end began that. */
void edge_peer_closed(Peer *peer);
/* The same, when the far end gave DISCONNECT_LEFT as its reason: its seat is not held. */
void edge_peer_left(Peer *peer);

/* Asks for the memory that a packet from an open peer will touch above the transport. */
static inline void edge_peer_prefetch(const Peer *peer)
{
    lobby_prefetch_connection(peer->connection);
}
