/* tick.h: game time. Ticks wrap, so they are compared only through these functions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Tick;

enum {
    TICKS_PER_SECOND = 60,
    TICKS_PER_PACKET = 2,
    /* Every threat, and every change of its course, is announced this long before it counts. */
    LEAD_TICKS = 18,
};

/* Negative while `then` is still to come. */
static inline int32_t ticks_since(Tick then, Tick now)
{
    return (int32_t)(now - then);
}

static inline bool tick_reached(Tick due, Tick now)
{
    return ticks_since(due, now) >= 0;
}

/* The tick nearest to `near` that ends in these 16 bits. */
static inline Tick tick_expand(uint16_t low_bits, Tick near)
{
    int32_t ahead = (int16_t)(low_bits - (uint16_t)near);
    return near + (Tick)ahead;
}
