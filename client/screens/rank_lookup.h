/* rank_lookup.h: finds the leaderboard rank of the run that has just ended. */
#pragma once

#include "client/screens/request.h"

/* Starts as {0}. */
typedef struct RankLookup {
    ApiRequest request;
    char run[ID_SIZE]; /* "" until the server has checked it */
    bool settled;
    uint64_t rank; /* 0 for none, or none yet */
} RankLookup;

/* Call with each view. It asks only while the results show, and forgets them afterwards. */
void rank_lookup_follow(RankLookup *rank_lookup, Shell *shell, const View *view);
void rank_lookup_forget(RankLookup *rank_lookup);
