/* placing.h: finds where the run that has just ended stands on its leaderboard. */
#pragma once

#include "client/screens/request.h"

/* Starts as {0}. */
typedef struct Placing {
    Request request;
    char run[ID_SIZE]; /* "" until the server has checked it */
    bool settled;
    uint64_t rank; /* 0 for none, or none yet */
} Placing;

/* Call with each view. It asks only while the results show, and forgets them afterwards. */
void placing_follow(Placing *placing, Shell *shell, const View *view);
void placing_forget(Placing *placing);
