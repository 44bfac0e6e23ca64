/* bests.h: personal bests, and how a run compares with them. Keeping them is the caller's job. */
#pragma once

#include "client/core/view.h"

/* A best is kept for each Mode, and for the daily run. */
enum { GAME_DAILY = MODE_COUNT, GAME_COUNT };

/* The score is the player's own. The rest are the crew's. */
typedef enum RunStat {
    STAT_SCORE,
    STAT_WAVE,
    STAT_KILLS,
    STAT_CHAIN,
    STAT_TICKS,
    STAT_COUNT,
} RunStat;

/* The largest that JSON and JavaScript hold exactly, in round digits. */
#define STAT_VALUE_MAX UINT64_C(999999999999999)

typedef struct RunStats {
    uint64_t values[STAT_COUNT];
} RunStats;

/* Starts as {0}. Each stat is a best of its own, so they may come from different runs. */
typedef struct Bests {
    RunStats games[GAME_COUNT];
    uint32_t daily_day;      /* the UTC date, as YYYYMMDD, that GAME_DAILY's are for */
    uint32_t campaign_level; /* the furthest reached, or 0 */
} Bests;

typedef struct BestsResult {
    RunStats run;
    RunStats best;   /* before this run */
    unsigned beaten; /* a bit for each RunStat */
} BestsResult;

/* What the views do not tell. */
typedef struct BestsRules {
    bool has_wingmen;       /* no best is set with them */
    bool is_whole_campaign; /* known to be, and not one level */
    bool tracks_campaign;   /* it is the campaign that can be continued */
    uint32_t daily_day;     /* 0 unless this is the daily run */
} BestsRules;

/* Follows one player through the runs of a room. Starts as {0}. */
typedef struct BestsTracker {
    bool in_run;
    bool saw_start; /* or else only the score is the player's own doing */
    bool counts;
    bool has_result;
    int game;
    uint32_t daily_day;
    BestsResult result;
} BestsTracker;

/* "endless", "daily" and so on. */
const char *game_name(int game);
/* All 0 for the daily run of another day. */
RunStats bests_of(const Bests *bests, int game, uint32_t today);
/* Keeps the better of each. The order of merges makes no difference. */
void bests_merge(Bests *bests, const Bests *other);

/* Call with each view. A run goes into `bests` as it ends. */
void bests_follow(BestsTracker *tracker, Bests *bests, const View *view, BestsRules rules);
/* The player leaves: the run so far counts. */
void bests_end_run(BestsTracker *tracker, Bests *bests);
/* NULL unless the results of a run that counts are showing. */
const BestsResult *bests_result(const BestsTracker *tracker);
