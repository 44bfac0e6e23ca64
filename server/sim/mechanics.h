/*
 * mechanics.h: the rules that content may add to those of 0.1.0. Each is off while it is zero, so
 * older content, and classic, play as they always have. docs/modes.md describes them.
 */
#pragma once

#include "shared/assets.h"

/* A position in one of a Stage's arrays. A world holds these in place of pointers. */
typedef int32_t Index;

enum { ROSTER_MAX = 100, GUN_STEP_MAX = 8, DROP_MAX = 16, MULTIPLIER_MAX = 99 };

/* Kinds of enemy. */
typedef struct Roster {
    uint32_t count;
    Index kinds[ROSTER_MAX];
} Roster;

typedef struct GunStep {
    uint32_t interval_ticks, damage, barrels; /* at least 1 each */
} GunStep;

typedef struct GunRules {
    uint32_t step_count; /* the first is what a ship starts with */
    uint32_t boss_health_percent_per_step;
    GunStep steps[GUN_STEP_MAX];
} GunRules;

typedef struct ChainRules {
    uint32_t window_ticks;
    uint32_t kills_per_step; /* of the multiplier; at least 1 */
    uint32_t multiplier_max;
} ChainRules;

typedef struct BonusRules {
    uint32_t formation_score; /* for each enemy in it */
    uint32_t quick_boss_ticks;
    uint32_t quick_boss_percent, flawless_boss_percent; /* of the boss's score */
    uint32_t boss_pays_all;
    uint32_t drop_count;
    uint32_t drops[DROP_MAX]; /* a PickupKind each: what formations leave, in turn */
} BonusRules;

typedef struct RescueRules {
    uint32_t delay_ticks; /* until the first beacon */
    uint32_t delay_ticks_per_rescue, delay_ticks_max;
    uint32_t score;
    uint32_t sprite;
} RescueRules;

/* Of enemies a minute, for one ship. */
typedef struct Rate {
    uint32_t first, per_block, most; /* a block is the waves up to a boss */
} Rate;

/* What endless and rhythm add round each wave of the table. */
typedef struct ArcRules {
    Rate enemies, gunners;   /* the first includes the table's, and all others */
    uint32_t crowd;          /* live enemies at which no more are added */
    uint32_t waves_per_kind; /* rosters open a kind at a time; at least 1 */
    uint32_t enemies_percent_per_ship, health_percent_per_ship;
    uint32_t health_percent_per_block, bullet_speed_percent_per_block;
    Roster escorts, gunner_kinds, elites, mini_bosses, bosses; /* all or none are empty */
} ArcRules;

/* Of the time that a ship is protected while its player cannot see, in a ranked run. */
typedef struct BlindnessRules {
    uint32_t budget_ticks;
    uint32_t refill_ticks; /* of play with sight, for the whole budget; at least 1 */
} BlindnessRules;

typedef struct Mechanics {
    uint32_t entry_margin;    /* pixels */
    uint32_t member_ticks;    /* drop-in: how long a newcomer is only a visitor */
    uint32_t first_shop_wave; /* survival, like the next two */
    uint32_t waves_per_boss;
    Roster survival_bosses;
    uint32_t pixel_hits;
    uint32_t pass_on_reach; /* pixels */
    BlindnessRules blindness;
    GunRules gun;
    ChainRules chain;
    BonusRules bonuses;
    RescueRules rescue;
    ArcRules arc;
} Mechanics;
