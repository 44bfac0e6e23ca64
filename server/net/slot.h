/* slot.h: the server's end of one connection: what it has queued, and when to give up on it. */
#pragma once

#include "server/rooms/lobby.h"

#include <enet/enet.h>

enum {
    /* The largest level's assets twice over, as a new level may begin during a download. */
    BACKLOG_BYTES_MAX = 40 << 20,
    BACKLOG_STALL_MS = 10000,
    HANDSHAKE_MS = 3000, /* to finish opening, or closing */
};

typedef struct Slot {
    struct Gate *gate;
    ENetPeer *peer;
    Guest *guest;         /* NULL unless the lobby knows this connection */
    size_t backlog_bytes; /* reliable, and not yet acknowledged */
    bool overflowed;

    /* For telling how long nothing has moved. */
    bool progressed;
    ENetPeerState seen_state;
    uint32_t seen_connect_id;
    uint64_t progress_ms;
} Slot;

/* For a connection that has just opened. Returns the most that an unreliable packet can hold. */
size_t slot_begin(Slot *slot);
/* Asks for the memory that a packet from it will touch. */
void slot_warm_up(const Slot *slot);
void slot_send(Slot *slot, Channel channel, Bytes bytes);
/* Tells the far end why, and forgets the guest. */
void slot_end(Slot *slot, Farewell farewell);

/* Call a few times a second. True if a handshake or a backlog has stalled, or grown too large. */
bool slot_is_stuck(Slot *slot, uint64_t now_ms);
