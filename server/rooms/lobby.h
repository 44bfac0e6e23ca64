/* lobby.h: a whole server but for its socket and its clock: packets and ticks in, packets out. */
#pragma once

#include "proto/identity.h"
#include "proto/protocol.h"
#include "server/content/content.h"
#include "server/rooms/archive.h"
#include "server/rooms/ip_address.h"

typedef struct Connection Connection;
typedef struct StandingRoomDef StandingRoomDef;

/* For one peer. The largest level's assets twice over, as a new level may begin during a download.
 */
enum { BACKLOG_BYTES_MAX = 40 << 20 };

typedef struct PeerFacts {
    IpAddress address;
    int round_trip_ms;
    size_t backlog_bytes; /* reliable, and not yet delivered */
} PeerFacts;

/* How the lobby reaches the far end of a connection. None may call back into the lobby. */
typedef struct PeerOps {
    /* Copies the bytes. */
    void (*send)(void *peer, Channel channel, Bytes packet);
    /* Ends the connection. Its Connection is gone, and must not be passed to the lobby again. */
    void (*drop)(void *peer, DisconnectReason reason);
    PeerFacts (*describe)(void *peer);
} PeerOps;

typedef struct LobbyDef {
    Archive archive;
    const char *password; /* NULL for none */
    Content *content;     /* retained. Its chosen level, if it has one, replaces `mode` */
    Mode mode;
    uint64_t seed;
    bool random_seeds;       /* each run draws its own from `seed` */
    bool ranks_random_seeds; /* together, whatever their seeds */
    bool daily_seeds;        /* every run has its day's, and not only those that players ask for */
    int64_t (*unix_seconds)(void); /* tells the day. With NULL it stays 1970's first */
    uint64_t start_wave;
    bool continues_campaign; /* after a defeat, at the level reached */
    uint32_t start_at_ticks;
    bool starts_afresh; /* restores no runs: an author wants the file as it is now */
    uint32_t lives;
    int room_size;
    int max_clients;
    Tick first_tick; /* of each room */
    bool logs_visits;
    /* These are borrowed, and may be NULL. */
    const char *greeting;      /* announced to each who joins */
    const char *blocked_words; /* see blocked_words.h */
    const StandingRoomDef *standing_rooms;
    int standing_room_count;
} LobbyDef;

typedef struct LobbyStatus {
    int players, spectators; /* connected */
    int rooms;
    int duplicate_rooms; /* with players, though another server of the fleet has their names */
} LobbyStatus;

Lobby *lobby_create(const LobbyDef *def);
/* Drops every connection with DISCONNECT_SERVER_STOPPING, after the last append of each run. */
void lobby_destroy(Lobby *lobby);

/*
 * `handshake_hash` is protocol 2's, or NULL for protocol 1. `snapshot_bytes` is the most that one
 * unreliable packet to this peer can hold.
 */
Connection *lobby_connect(Lobby *lobby, const PeerOps *ops, void *peer, const Key *handshake_hash,
                          size_t snapshot_bytes);
/* For a peer that was turned away before it reached the lobby. */
void lobby_count_refusal(Lobby *lobby, IpAddress address, DisconnectReason reason);
/* Takes any bytes on any channel number. A bad packet drops its sender. */
void lobby_receive(Lobby *lobby, Connection *connection, unsigned channel, Bytes packet);
/* False while it has yet to say hello, and for one that came with a query. */
bool lobby_is_in_room(const Connection *connection);
/* Asks for the memory that its next input will touch. */
void lobby_prefetch_connection(const Connection *connection);
/* The rest of it, once that has come. */
void lobby_prefetch_room(const Connection *connection);
/* The connection has ended at the far end. `drop` is not called. */
void lobby_disconnect(Lobby *lobby, Connection *connection);
/* The same, but its player chose to leave, so their seat is not held. */
void lobby_leave(Lobby *lobby, Connection *connection);

/* Half of the rooms play two ticks each, and send their snapshots. */
void lobby_tick(Lobby *lobby);
/* With no connection there is nothing to tick. */
bool lobby_is_idle(const Lobby *lobby);
/* Accounts for ticks slept through while idle, so that abandoned rooms still close. */
void lobby_skip_ticks(Lobby *lobby, uint64_t ticks);

/* Retains the content for later runs; with `restart`, runs in progress begin again on it. */
void lobby_set_content(Lobby *lobby, Content *content, bool restart);
LobbyStatus lobby_status(const Lobby *lobby);
