/* endless.h: any wave of the endless and rhythm modes, from the seed and its number alone. */
#pragma once

#include <stdint.h>

#include "shared/status.h"

enum { WAVE_DIGITS = 20, WAVES_PER_BOSS = 30 };

typedef enum WaveKind { WAVE_ENEMY, WAVE_POWER_UP, WAVE_BOSS } WaveKind;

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

/* The digits that the table leaves unused, as a number. */
uint64_t wave_spare_digits(const Wave *wave);
Wave endless_wave(uint64_t seed, uint64_t number, uint32_t roster_size);
Wave rhythm_wave(uint64_t seed, uint64_t number, uint32_t roster_size);
