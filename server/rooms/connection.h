/* connection.h: what the server keeps for one connection, and how it sends to it. */
#pragma once

#include "proto/control.h"
#include "server/rooms/input_queue.h"
#include "server/rooms/lobby.h"

#include <sys/queue.h>

/* Of a batch in protocol 2. At 5% loss, all are lost about once in two minutes. */
enum { BATCH_COPIES = 3 };

typedef struct HeldHello HeldHello;
typedef struct Outbox Outbox;
typedef struct Room Room;

struct Connection {
    LIST_ENTRY(Connection) siblings; /* in its room's list, or the pending list */
    const PeerOps *ops;
    void *peer;
    Room *room; /* NULL while in the pending list */
    int seat;   /* NO_SEAT for a spectator */
    Presence presence;
    Tick heard_at;
    uint32_t idle_ticks;
    size_t snapshot_bytes;
    uint32_t next_batch; /* the first that it has not acknowledged */
    /* The first that each of its last snapshots left out, the newest first. */
    uint32_t unsent_batches[BATCH_COPIES];
    int lossy_snapshots;  /* how many more are to repeat all that is unacknowledged */
    uint32_t state_batch; /* where its last state left off */
    Tick state_tick;
    bool needs_assets, needs_state;
    bool is_leaving;
    bool is_cut_off; /* as its last inputs said */
    InputQueue inputs;

    /* In protocol 2 its value is the handshake's hash, until the hello comes. */
    Challenge challenge;
    Key identity;
    uint64_t capabilities;
    char name[NAME_BYTES_MAX + 1];
    char asked_room[NAME_BYTES_MAX + 1];
    bool offered_password;
    uint64_t deadline_ticks; /* to leave the pending list */
    uint64_t query_id;       /* not 0 if it connected only for a query */
    bool is_answered;
    HeldHello *held_hello; /* while it waits for the fleet's directory */
    size_t part_bytes;     /* the most that one control packet holds */
    uint64_t connected_ticks;
    IpAddress address;
    Outbox *outbox; /* NULL to send every message at once */
};

typedef LIST_HEAD(ConnectionList, Connection) ConnectionList;

static inline bool connection_is_encrypted(const Connection *connection)
{
    return connection->challenge.protocol == PROTOCOL_ENCRYPTED;
}

PeerFacts connection_peer_info(const Connection *connection);
void connection_send(const Connection *connection, Channel channel, Bytes packet);

/* Once it has said hello. */
bool connection_follows_redirects(const Connection *connection);
/*
 * Sends it on to the server at `address`, a HOST:PORT, ahead of any download. Gives the reason to
 * drop it with: DISCONNECT_REDIRECTED, or for a client that cannot follow, one that it redials
 * after.
 */
DisconnectReason connection_redirect(const Connection *connection, const char *address);

/* Begins a control message of any size. Write the rest, send it, and then wire_free() it. */
Wire message_begin(MessageKind kind);
void connection_send_message(const Connection *connection, Wire *message);
