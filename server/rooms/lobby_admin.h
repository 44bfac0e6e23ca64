/* lobby_admin.h: what a host can see of a lobby, and do to it. Call these between ticks. */
#pragma once

#include "proto/identity.h"
#include "server/rooms/ban.h"
#include "server/rooms/lobby.h"
#include "server/rooms/visitors.h"

/* Texts in these reports last until the lobby is next called. */
typedef struct PersonReport {
    const char *name;
    Key identity;
    IpAddress address;
    bool is_spectator;
    uint64_t score;
    uint32_t lives;
    int round_trip_ms;
} PersonReport;

enum { SPECTATOR_MAX = 64 };

/* Whether a fleet's directory has a room's name down to this server. */
typedef enum NameClaim {
    CLAIM_UNKNOWN,
    CLAIM_HELD,
    CLAIM_DUPLICATE, /* another server has it. This room is only for those who are in it. */
} NameClaim;

typedef struct RoomReport {
    const char *name;
    Mode mode;
    const char *level; /* "" unless it plays one level */
    uint64_t seed, wave;
    uint32_t tick; /* counted from the run's start */
    Phase phase;
    bool is_public, is_standing, has_password, is_locked, is_paused;
    NameClaim claim;
    int free_seats;
    int person_count; /* connected: players, then spectators */
    PersonReport people[SEAT_MAX + SPECTATOR_MAX];
} RoomReport;

/* Totals since the lobby was made. */
typedef struct LobbyCounters {
    uint64_t joins, refusals, redirects, bad_packets;
    uint64_t inputs;      /* ticks played, for each player */
    uint64_t late_inputs; /* of those, the ones that had not arrived */
    uint64_t snapshots, states;
    uint64_t asset_encodings;
    uint64_t runs, kills;
} LobbyCounters;

/* `index` is from 0 to lobby_status().rooms - 1. */
void lobby_report_room(const Lobby *lobby, int index, RoomReport *report);
LobbyCounters lobby_counters(const Lobby *lobby);
/* Its clock, which counts the ticks that it slept through. */
uint64_t lobby_ticks(const Lobby *lobby);
/* The content that new runs get. */
Content *lobby_content(const Lobby *lobby);
/* Today's. */
uint64_t lobby_daily_seed(const Lobby *lobby);
/* The UnrankedReason bits of a new run that is not a daily one. */
uint8_t lobby_unranked_reasons(const Lobby *lobby);

/* Drops whoever matches, frees their seats, and says how many there were. */
int lobby_kick(Lobby *lobby, Ban who);
/* Copies the whole list, drops whoever is newly on it, and says how many there were. */
int lobby_set_bans(Lobby *lobby, const Ban *bans, size_t count);
/* NULL past the end. */
const Ban *lobby_ban_at(const Lobby *lobby, size_t index);
bool lobby_is_banned(const Lobby *lobby, const Key *identity, IpAddress address);
/* NULL unless the lobby logs visits. */
const Visitors *lobby_visitors(const Lobby *lobby);
/*
 * Kicks and forgets the player. Each run that remembers them ends, and so does `also` unless it is
 * 0. Those rooms begin anew. Says how many runs ended.
 */
int lobby_erase(Lobby *lobby, const Key *identity, RunId also);
/* Once the open runs have been restored. */
void lobby_open_standing_rooms(Lobby *lobby);
/* To one room, or to all if `room` is NULL. At most 255 bytes of UTF-8. False for no such room. */
bool lobby_announce(Lobby *lobby, const char *room, const char *text);
/* Keeps its scores. A standing room opens again. False for no such room. */
bool lobby_close_room(Lobby *lobby, const char *room);

/* From now on a player who would need a new room is refused. */
void lobby_drain(Lobby *lobby);

/* Players' menus query the public API over the game port, since HTTP may be closed. */
typedef struct QueryHandler {
    void *context;
    /* `path` is like "/api/v1/scores?mode=endless", from a stranger. Answer now or later, once. */
    void (*ask)(void *context, uint64_t query_id, const char *path, uint64_t capabilities);
} QueryHandler;

void lobby_set_query_handler(Lobby *lobby, QueryHandler query_handler);
/* Both are unset if that connection has gone. */
IpAddress lobby_asker_address(const Lobby *lobby, uint64_t query_id);
Key lobby_asker_identity(const Lobby *lobby, uint64_t query_id);
/* `status` is HTTP's. Does nothing if that connection has gone. */
void lobby_answer(Lobby *lobby, uint64_t query_id, int status, Bytes body);
