/* tick_times.h: how long ticks take, as a histogram, and how many begin late. */
#pragma once

#include "shared/numbers.h"

/* Upper bounds. A tick has 16,667 microseconds before the next is due. */
static const uint32_t tick_bucket_us[] = {50,   100,  250,   500,   1000,  2000,
                                          4000, 8000, 12000, 16667, 33333, 100000};

typedef struct TickTimes {
    uint64_t count;
    uint64_t late; /* begun more than a tick after they were due */
    uint64_t total_ns;
    uint64_t within[COUNT_OF(tick_bucket_us)]; /* each includes those before it */
} TickTimes;

static inline void tick_times_add(TickTimes *times, uint64_t took_ns)
{
    times->count++;
    times->total_ns += took_ns;
    for (size_t i = 0; i < COUNT_OF(tick_bucket_us); i++) {
        times->within[i] += took_ns <= tick_bucket_us[i] * UINT64_C(1000);
    }
}
