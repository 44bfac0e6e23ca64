/* status.h: the state of a run and of its players, as far as clients see it. */
#pragma once

#include "shared/assets.h"
#include "shared/pickup.h"
#include "shared/tick.h"

enum { SEAT_MAX = 8, NO_SEAT = SEAT_MAX, BOSS_HEALTH_FULL = 64, CHAIN_METER_FULL = 8 };

/* The numbers are stored. */
typedef enum Mode {
    MODE_ENDLESS,
    MODE_RHYTHM,
    MODE_SURVIVAL,
    MODE_CAMPAIGN,
    MODE_CLASSIC, /* endless with every mechanic off */
    MODE_COUNT,
} Mode;

typedef enum Phase {
    PHASE_WAITING, /* until every player is ready */
    PHASE_PLAYING,
    PHASE_SHOP, /* survival's countdown */
    PHASE_LEVEL_CLEAR,
    PHASE_DEFEAT,
    PHASE_VICTORY,
} Phase;

/* A wave's part in rhythm's phrasing. A rest is the long pause before its wave. */
typedef enum Beat { BEAT_NONE, BEAT_REST, BEAT_BUILD, BEAT_PEAK } Beat;

/* Bits, since one boss can earn two. */
typedef enum Bonus {
    BONUS_FORMATION = 1 << 0,
    BONUS_QUICK_BOSS = 1 << 1,
    BONUS_FLAWLESS_BOSS = 1 << 2,
    BONUS_RESCUE = 1 << 3,
} Bonus;

typedef enum SeatState {
    SEAT_EMPTY,
    SEAT_FLYING, /* from `flying_from` on */
    SEAT_OUT,    /* of lives: watching */
} SeatState;

/* Fields are whole words, even flags, so that one table can send and compare them all. */
typedef struct RunStatus {
    uint64_t wave;       /* 0 before the first; in a campaign, the level's number */
    uint64_t kills_left; /* survival */
    uint32_t mode;       /* classic is MODE_ENDLESS here: see run_mode() */
    uint32_t phase;
    Tick phase_until; /* when a shop, a level's end or the results will be over */
    Tick wave_from;   /* when `wave` began */
    Tick level_from;  /* the terrain scrolls from here */
    uint32_t dark;
    uint32_t unlimited_lives;
    uint32_t
        ranking_closed;   /* without drop-in: a newcomer came late, and stopped the ranked score */
    uint32_t boss_health; /* 0 with no boss, else up to BOSS_HEALTH_FULL */
    uint32_t message;     /* 0, or 1 + an index into the texts; back to 0 when it is over */
    uint32_t cutscene;    /* 0, or 1 + the sprite that goes with the message; ships are safe */
    Tick message_from;
    Tick message_until;
    uint32_t classic;    /* 0.1.0's clients skip the fields from here on */
    uint64_t crew_score; /* the ranked one, with that of players who have left */
    uint64_t kills;
    uint32_t played_ticks; /* 0 until the results */
    uint32_t beat;
    uint32_t entry_margin; /* see enemy_is_entering() */
    uint32_t chain;        /* kills in a row, by anybody */
    uint32_t best_chain;
    uint32_t chain_meter; /* its time left, up to CHAIN_METER_FULL */
    uint32_t multiplier;  /* 0 where there are no chains */
    uint32_t bonus;       /* the latest: Bonus bits, its score, and when */
    uint32_t bonus_score;
    Tick bonus_at;
    uint32_t pixel_hits;    /* see hull_is_hit() */
    uint32_t pass_on_reach; /* a threat outlasts a hit while another exposed ship is this near */
} RunStatus;

typedef struct SeatStatus {
    uint64_t score;
    uint64_t points; /* to spend in the shop */
    uint32_t state;
    uint32_t lives;
    uint32_t armour; /* hit points left beyond the first */
    uint32_t ready;
    uint32_t special; /* a PickupKind */
    uint32_t special_count;
    Tick flying_from;      /* until then the ship waits, unseen, where it will appear */
    uint32_t shield_ticks; /* from `shield_from` */
    Tick shield_from;
    uint32_t speed;
    uint32_t gun_interval_ticks;
    uint32_t gun_damage;
    uint32_t gun_barrels;
    uint32_t gun_piercing; /* enemies that a shot passes through */
    uint32_t magnet_reach; /* pixels */
    uint64_t shop_levels;  /* see shop_level() */
    uint32_t gun_step; /* pickups that have grown the gun. 0.1.0's clients skip the fields from here
                          on */
    uint32_t beacon;   /* while out: 0, or 1 + the pickup by which a teammate can bring them back */
    uint32_t rescues;  /* of others */
    uint32_t is_visitor; /* too new to rescue anybody, or to be ranked */

    uint32_t blind_ticks; /* from `blind_from`: see seat_is_blind() */
    Tick blind_from;
} SeatStatus;

/* "endless" and so on. */
const char *mode_name(Mode mode);
/* False for an unknown name. */
bool mode_from_name(const char *name, Mode *mode);
_Static_assert(SHOP_ITEM_COUNT *SHOP_LEVEL_BITS <= 64, "shop_levels holds every item's level");

static inline uint32_t run_mode(const RunStatus *run)
{
    return run->classic ? MODE_CLASSIC : run->mode;
}

static inline uint32_t shop_level(const SeatStatus *seat, ShopItem item)
{
    return seat->shop_levels >> (SHOP_LEVEL_BITS * item) & SHOP_LEVEL_MAX;
}

static inline bool seat_is_flying(const SeatStatus *seat, Tick tick)
{
    return seat->state == SEAT_FLYING && tick_reached(seat->flying_from, tick);
}

static inline bool seat_is_shielded(const SeatStatus *seat, Tick tick)
{
    return tick - seat->shield_from < seat->shield_ticks;
}

/* While its player cannot see, a ship touches nothing and does not fire. */
static inline bool seat_is_blind(const SeatStatus *seat, Tick tick)
{
    return tick - seat->blind_from < seat->blind_ticks;
}
