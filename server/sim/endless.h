/* endless.h: any wave of the endless and rhythm modes, from the seed and its number alone. */
#pragma once

#include <stdint.h>

enum { WAVE_DIGITS = 20, WAVES_PER_BOSS = 30 };

typedef enum WaveKind { WAVE_ENEMY, WAVE_POWER_UP, WAVE_BOSS } WaveKind;

/* A wave's part in rhythm's phrasing. A rest is the long pause before its wave. */
typedef enum Beat { BEAT_NONE, BEAT_REST, BEAT_BUILD, BEAT_PEAK } Beat;

typedef struct Wave {
    uint64_t number;
    char digits[WAVE_DIGITS + 1];
    WaveKind kind;
    Beat beat;
    int sprite;      /* a place in the roster */
    int pause_ticks; /* from the last spawn of the wave before */
    int height;      /* 0 to 9 */
    int pattern;
    int ships;
    int speed; /* pixels a second */
} Wave;

Wave endless_wave(uint64_t seed, uint64_t number, uint32_t roster_size);
Wave rhythm_wave(uint64_t seed, uint64_t number, uint32_t roster_size);
