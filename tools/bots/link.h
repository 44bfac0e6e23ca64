/* link.h: the luck of one packet on a simulated link. */
#pragma once

#include "client/core/clock_sync.h"
#include "shared/numbers.h"

typedef struct LinkDef {
    int round_trip_ms;
    int jitter_ms; /* each packet, each way, is up to this much early or late */
    int loss_percent;
} LinkDef;

static inline Microseconds link_travel_time(LinkDef link, Random *random)
{
    int jitter_us = link.jitter_ms * 1000;
    return link.round_trip_ms * 500 - jitter_us + random_below(random, 2 * jitter_us + 1);
}

static inline bool link_loses(LinkDef link, Random *random)
{
    return random_below(random, 100) < link.loss_percent;
}
