/* standing.h: a run's result so far. */
#pragma once

#include "proto/identity.h"

enum { STANDING_PLAYER_MAX = 40 };

/* What keeps a run off the boards, as bits. The numbers are stored. */
typedef enum UnrankedReason {
    UNRANKED_LIVES = 1 << 0,
    UNRANKED_LATE_START = 1 << 1,
    UNRANKED_RANDOM_SEED = 1 << 2,
} UnrankedReason;

typedef struct PlayerStanding {
    Key identity;
    char name[NAME_BYTES_MAX + 1];
    uint64_t score;
} PlayerStanding;

typedef struct Standing {
    uint64_t score; /* the crew's, as far as it is ranked */
    uint64_t wave;
    uint32_t ticks;
    int crew_size;
    bool is_victory;
    bool has_bots;   /* any of ours played; filled in by the room's recorder */
    bool is_private; /* its room hides it from strangers; filled in by the room's recorder */
    uint8_t unranked_reasons; /* filled in by the room's recorder */
    /* How often a server has taken the run from another; filled in by the room's recorder. */
    uint32_t generation;
    int player_count; /* seated or recently gone, best first */
    PlayerStanding players[STANDING_PLAYER_MAX];
} Standing;

/* Whether anybody has scored, or had before they left. */
static inline bool standing_has_score(const Standing *standing)
{
    return standing->score > 0 || (standing->player_count > 0 && standing->players[0].score > 0);
}
