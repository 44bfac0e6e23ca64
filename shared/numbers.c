#include "shared/numbers.h"

#include <stdlib.h>

const int16_t sines[ANGLE_TURN] = {
    0,     101,   201,   301,   401,   501,   601,   700,   799,   897,   995,   1092,  1189,
    1285,  1380,  1474,  1567,  1660,  1751,  1842,  1931,  2019,  2106,  2191,  2276,  2359,
    2440,  2520,  2598,  2675,  2751,  2824,  2896,  2967,  3035,  3102,  3166,  3229,  3290,
    3349,  3406,  3461,  3513,  3564,  3612,  3659,  3703,  3745,  3784,  3822,  3857,  3889,
    3920,  3948,  3973,  3996,  4017,  4036,  4052,  4065,  4076,  4085,  4091,  4095,  4096,
    4095,  4091,  4085,  4076,  4065,  4052,  4036,  4017,  3996,  3973,  3948,  3920,  3889,
    3857,  3822,  3784,  3745,  3703,  3659,  3612,  3564,  3513,  3461,  3406,  3349,  3290,
    3229,  3166,  3102,  3035,  2967,  2896,  2824,  2751,  2675,  2598,  2520,  2440,  2359,
    2276,  2191,  2106,  2019,  1931,  1842,  1751,  1660,  1567,  1474,  1380,  1285,  1189,
    1092,  995,   897,   799,   700,   601,   501,   401,   301,   201,   101,   0,     -101,
    -201,  -301,  -401,  -501,  -601,  -700,  -799,  -897,  -995,  -1092, -1189, -1285, -1380,
    -1474, -1567, -1660, -1751, -1842, -1931, -2019, -2106, -2191, -2276, -2359, -2440, -2520,
    -2598, -2675, -2751, -2824, -2896, -2967, -3035, -3102, -3166, -3229, -3290, -3349, -3406,
    -3461, -3513, -3564, -3612, -3659, -3703, -3745, -3784, -3822, -3857, -3889, -3920, -3948,
    -3973, -3996, -4017, -4036, -4052, -4065, -4076, -4085, -4091, -4095, -4096, -4095, -4091,
    -4085, -4076, -4065, -4052, -4036, -4017, -3996, -3973, -3948, -3920, -3889, -3857, -3822,
    -3784, -3745, -3703, -3659, -3612, -3564, -3513, -3461, -3406, -3349, -3290, -3229, -3166,
    -3102, -3035, -2967, -2896, -2824, -2751, -2675, -2598, -2520, -2440, -2359, -2276, -2191,
    -2106, -2019, -1931, -1842, -1751, -1660, -1567, -1474, -1380, -1285, -1189, -1092, -995,
    -897,  -799,  -700,  -601,  -501,  -401,  -301,  -201,  -101,
};

/* How far the direction (across, down) lies past `angle`, as a cross product. */
static int64_t overshoot(int angle, int across, int down)
{
    return (int64_t)down * cosine((Angle)angle) - (int64_t)across * sine((Angle)angle);
}

Angle angle_of(int dx, int dy)
{
    int across = abs(dx);
    int down = abs(dy);
    int low = 0;
    int high = ANGLE_DOWN;

    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (overshoot(middle, across, down) > 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    int angle = overshoot(low, across, down) <= -overshoot(high, across, down) ? low : high;
    if (dx < 0) {
        angle = ANGLE_LEFT - angle;
    }
    return (Angle)(dy < 0 ? -angle : angle);
}

Fix length_of(int dx, int dy)
{
    int64_t square = ((int64_t)dx * dx + (int64_t)dy * dy) * FIX_ONE * FIX_ONE;
    int64_t root = ((int64_t)abs(dx) + abs(dy)) * FIX_ONE;

    /* Newton's method, from above. */
    while (root * root > square) {
        root = (root + square / root) / 2;
    }
    return (Fix)root;
}

uint64_t splitmix(uint64_t seed, uint64_t k)
{
    uint64_t z = seed + k * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

int random_below(Random *random, int bound)
{
    return (int)(splitmix(random->seed, ++random->draws) % (uint64_t)bound);
}

uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return splitmix(hash ^ value, 1);
}
