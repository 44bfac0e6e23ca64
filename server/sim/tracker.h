/* tracker.h: running counts of the enemies, so that no wait has to look at the field. */
#pragma once

#include <stdint.h>

typedef struct Tracker {
    uint64_t left; /* queued, announced or on the field */
    uint64_t kills;
    uint64_t threshold_kills; /* without minions */
    uint32_t live;            /* announced or on the field */
    uint32_t bosses_left;
    uint32_t boss_phase;                    /* the highest of any live boss */
    uint64_t boss_health, boss_full_health; /* of all live bosses together */
} Tracker;
