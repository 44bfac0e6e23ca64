/* store_info.h: what the store can say about boards, runs and bans. Its texts are untrusted. */
#pragma once

#include "server/rooms/lobby_admin.h"

enum { BOARD_SIZE = 100, BAN_REASON_BYTES_MAX = 255 };

/* From 1 to INT64_MAX, so a string in JSON. A hash of its criteria, so all servers agree. */
typedef uint64_t BoardId;

/* Runs share a board if they agree in all of this. */
typedef struct BoardCriteria {
    Mode mode;
    const char *level; /* "" unless it is one level */
    uint64_t seed;
    uint32_t rules_version;
    Key content_hash;
    int crew_size;
    bool has_earlier_rules; /* than this server's */
} BoardCriteria;

typedef struct BoardInfo {
    BoardId id;
    BoardCriteria criteria;
    bool is_current; /* see CURRENT_BOARDS */
    bool has_bots;
    int entries; /* at most BOARD_SIZE */
    uint64_t best_score;
    int64_t played_at; /* this and all times here: seconds since 1970 */
} BoardInfo;

/* The numbers are stored. */
typedef enum Verification {
    VERIFICATION_NONE = 0,       /* unranked, or not good enough for its board */
    VERIFICATION_WAITING = 1,    /* for a server with its rules to replay it */
    VERIFICATION_VERIFIED = 2,   /* only these are on boards */
    VERIFICATION_FAILED = 3,     /* the replay gave another result */
    VERIFICATION_IMPOSSIBLE = 4, /* its journal was lost */
} Verification;

typedef struct RunInfo {
    RunId id;
    BoardId board;            /* 0 if unranked */
    uint8_t unranked_reasons; /* UnrankedReason bits; 0.1.0 kept none */
    int rank;                 /* see the query in store.h; 0 for none */
    BoardCriteria criteria;
    const char *room;
    uint64_t score, wave;
    uint32_t ticks;
    bool is_victory, is_private, has_bots;
    int64_t ended_at;
    Verification verification;
    bool has_replay; /* stored, or this server can build it */
    int player_count;
    const PlayerStanding *players; /* best first */
} RunInfo;

typedef struct BanInfo {
    Ban who;
    const char *reason; /* may be "" */
    int64_t banned_at;
} BanInfo;

/* "none", "waiting", "verified", "failed" or "impossible". */
const char *verification_name(Verification verification);
