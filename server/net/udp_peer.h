/* udp_peer.h: the server's end of one connection: what it has queued, and when to give up on it. */
#pragma once

#include "server/rooms/lobby.h"

#include <enet/enet.h>

enum {
    /* The largest level's assets twice over, as a new level may begin during a download. */
    BACKLOG_BYTES_MAX = 40 << 20,
    BACKLOG_STALL_MS = 10000,
    HANDSHAKE_MS = 3000, /* to finish opening, or closing */
};

typedef struct UdpPeer {
    struct UdpServer *udp_server;
    ENetPeer *peer;
    Connection *connection; /* NULL unless the lobby knows this connection */
    size_t backlog_bytes;   /* reliable, and not yet acknowledged */
    bool overflowed;

    /* For telling how long nothing has moved. */
    bool progressed;
    ENetPeerState seen_state;
    uint32_t seen_connect_id;
    uint64_t progress_ms;
} UdpPeer;

/* For a connection that has just opened. Returns the most that an unreliable packet can hold. */
size_t udp_peer_begin(UdpPeer *udp_peer);
/* Asks for the memory that a packet from it will touch. */
void udp_peer_prefetch(const UdpPeer *udp_peer);
void udp_peer_send(UdpPeer *udp_peer, Channel channel, Bytes bytes);
/* Tells the far end why, and forgets the connection. */
void udp_peer_end(UdpPeer *udp_peer, DisconnectReason reason);

/* Call a few times a second. True if a handshake or a backlog has stalled, or grown too large. */
bool udp_peer_is_stuck(UdpPeer *udp_peer, uint64_t now_ms);
