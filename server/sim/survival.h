/* survival.h: the size and the kill threshold of any survival wave, in constant time. */
#pragma once

#include "server/sim/definitions.h"

/* Counts saturate. */
typedef struct Horde {
    uint64_t counts[HORDE_ROLE_COUNT];
    uint64_t threshold; /* total kills that end the wave */
} Horde;

/* Wave 0 is empty. */
Horde survival_wave(const SurvivalRules *rules, uint64_t wave);
/* It compounds from wave to wave, as upgrades do, up to a thousandfold for each ship. */
uint32_t survival_extra_health_percent(const SurvivalRules *rules, uint64_t wave, int ships);
/* The time between two enemies' entries, which grows while the field is crowded. */
uint32_t survival_spawn_interval_ticks(const SurvivalRules *rules, uint32_t live_enemies);
