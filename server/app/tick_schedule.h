/* tick_schedule.h: when ticks are due. Deadlines are absolute, so timer errors do not add up. */
#pragma once

#include "shared/tick.h"

enum {
    NS_PER_MS = 1000000,
    NS_PER_SECOND = 1000000000,
    NS_PER_TICK = (NS_PER_SECOND + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND,
    /* Time lost beyond this stays lost: the game slows down, and does not race afterwards. */
    CATCH_UP_TICKS_MAX = 2,
};

typedef struct TickSchedule {
    uint64_t due_ns; /* of the current tick */
} TickSchedule;

/* Moves on to the next tick, and returns the wait for it: never 0, which would starve all I/O. */
static inline uint64_t tick_schedule_next_ms(TickSchedule *schedule, uint64_t now_ns)
{
    uint64_t debt_max_ns = (uint64_t)CATCH_UP_TICKS_MAX * NS_PER_TICK;

    schedule->due_ns += NS_PER_TICK;
    if (now_ns > schedule->due_ns + debt_max_ns) {
        schedule->due_ns = now_ns - debt_max_ns;
    }
    return schedule->due_ns > now_ns ? (schedule->due_ns - now_ns) / NS_PER_MS + 1 : 1;
}

/* Gives up the ticks that have come due, and returns how many. */
static inline uint64_t tick_schedule_skip(TickSchedule *schedule, uint64_t now_ns)
{
    uint64_t ticks = now_ns > schedule->due_ns ? (now_ns - schedule->due_ns) / NS_PER_TICK : 0;
    schedule->due_ns += ticks * NS_PER_TICK;
    return ticks;
}
