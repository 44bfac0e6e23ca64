/* numbers.h: fixed point, angles and the other integer arithmetic that the rules rest on. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef int32_t Fix;    /* 1/256 of a pixel */
typedef uint16_t Speed; /* 1/16 of a pixel a second */
typedef uint8_t Angle;  /* 1/256 of a turn, clockwise on screen from due right */

enum {
    FIX_BITS = 8,
    FIX_ONE = 1 << FIX_BITS,
    SPEED_ONE = 16,
    SPEED_MAX = 1000 * SPEED_ONE,
    SINE_ONE = 4096,
    ANGLE_RIGHT = 0,
    ANGLE_DOWN = 64,
    ANGLE_LEFT = 128,
    ANGLE_UP = 192,
    ANGLE_TURN = 256,
};

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* Halves round away from zero, so mirrored motions stay mirrored. `divisor` is positive. */
static inline int64_t divide_nearest(int64_t value, int64_t divisor)
{
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

/* Halves round up. */
static inline int nearest_pixel(Fix value)
{
    return (value + FIX_ONE / 2) >> FIX_BITS;
}

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static inline uint64_t saturating_multiply(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

extern const int16_t sines[ANGLE_TURN];

/* From -SINE_ONE to SINE_ONE. */
static inline int sine(Angle angle)
{
    return sines[angle];
}

static inline int cosine(Angle angle)
{
    return sines[(Angle)(angle + ANGLE_DOWN)];
}

/* The angle nearest to the direction of (dx, dy); ANGLE_RIGHT for no direction. */
Angle angle_of(int dx, int dy);
/* The length of (dx, dy), given in pixels, rounded down. */
Fix length_of(int dx, int dy);

/* The k-th output, from 1, of SplitMix64 started at `seed`. */
uint64_t splitmix(uint64_t seed, uint64_t k);

typedef struct Random {
    uint64_t seed;
    uint64_t draws;
} Random;

/* From 0 to bound - 1. `bound` is positive. */
int random_below(Random *random, int bound);

/* Folds one value into a running hash, which starts at 0. */
uint64_t hash_add(uint64_t hash, uint64_t value);
