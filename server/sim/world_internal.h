/* world_internal.h: the inside of a World, for the simulation's own systems. */
#pragma once

#include "server/sim/timeline.h"
#include "server/sim/world.h"

enum { WAVE_COMMAND_MAX = 32, GROUP_SLOT_MAX = 64 };

typedef struct Player {
    PlayerId id;
    Ship ship;
    Point moved; /* in this tick */
    uint8_t aim;
    uint8_t special_cooldown_ticks;
    uint8_t crew_slot;
    bool is_blind, was_blind; /* as the room says, for this step and the last */
    uint32_t played_ticks;
    Tick fired_at; /* these two are for clients, and no part of the state */
    Pose fired_from;
    Shots shots;
} Player;

typedef struct Departed {
    PlayerId id;
    uint32_t played_ticks;
    SeatStatus status;
} Departed;

/* See crew_slots.h. */
typedef struct CrewSlot {
    PlayerId holder; /* the last, if it is vacant */
    PlayerId owner;  /* the last who held it for longer than a visit */
    bool is_vacant;
    uint32_t played_ticks;
    uint32_t shield_due_ticks; /* of play, at which a return earns a shield again */
    Tick left_at;              /* these three while it is vacant */
    Ship ship;
    SeatStatus status;
} CrewSlot;

/* The enemies of one formation. */
typedef struct Group {
    uint32_t size, left; /* `left` is 0 in a free slot */
    bool has_escapee;
    uint8_t reward; /* as in Spawn */
} Group;

/* An enemy thinks LEAD_TICKS ahead of its body: all that it decides now happens then. */
typedef struct Enemy {
    Index kind;
    Index behavior;
    Index next_shot; /* into the stage's shot times, or NO_INDEX for the kind's interval */
    uint32_t shots_left;
    uint32_t shots_fired;
    Tick shot_due;
    uint32_t health, full_health;
    uint32_t phase;
    Tick last_seen;    /* on the grid */
    Tick last_damaged; /* if health is below full */
    Tick last_wind_up;
    Tick charge_holds_until; /* no other action steers before then */
    Motion before_charge;
    uint64_t struck_by; /* a bit for each special that has had its one hit */
    Speed speed;
    BodyId parent; /* a minion's, while it lives */
    uint8_t crew;  /* the most players that a boss has faced */
    bool boss, minion, doomed;
    bool on_map;
    bool is_mini_boss;
    bool dies_with_parent;     /* within a step */
    uint32_t part;             /* 0, or 1 + the Part that it is, while its `parent` leads it */
    uint8_t group;             /* 0, or 1 + its place in the world's */
    uint8_t attackers;         /* a bit for each seat that has hurt it */
    uint32_t crew_hits_before; /* the world's count when it came */
} Enemy;

typedef struct NodeState {
    Tick resumes; /* a node that is not run at this tick was interrupted, and starts afresh */
    Tick until;
    uint32_t step;
} NodeState;

typedef struct Bullet {
    uint32_t damage;
    BodyId shooter;  /* valid only until the bullet appears: an enemy, or a bullet that splits */
    uint32_t volley; /* 0, or 1 + the one that will steer or split it */
} Bullet;

typedef struct SpecialShot {
    uint8_t kind; /* a PickupKind */
    uint8_t seat;
} SpecialShot;

/* The level's last Checkpoint command. */
typedef struct RetryPoint {
    uint32_t retries; /* left */
    uint32_t command; /* the one after it */
    uint32_t terrain_ticks;
    uint32_t dark;
} RetryPoint;

/* The wave manager's place in its source of waves. */
typedef struct Waves {
    uint64_t number; /* the wave on the timeline */
    Timeline timeline;
    bool timeline_done;
    uint32_t map, map_column; /* the first whose enemies are still to come */
    uint64_t threshold;
    uint32_t crew; /* that the wave was composed for */
    bool skips_shop;
    Beat beat;
    uint32_t pause_ticks;
    uint32_t command_count;
    Command commands[WAVE_COMMAND_MAX]; /* a generated wave */
} Waves;

struct World {
    RunDef def;
    Events *events;
    const Stage *stage;
    Terrain terrain;
    Tick tick;
    Random random;
    uint64_t power_ups_drawn;
    uint32_t level; /* a place in def.stages */
    bool finished;
    uint8_t limits_met; /* a bit for each BodyKind, in this tick */
    uint64_t ranked_score;
    int32_t crew_size;
    uint32_t departed_count;
    uint32_t played_ticks;              /* with anybody in the run */
    uint32_t chain_ticks;               /* left */
    uint32_t crew_hits, rescues, drops; /* so far */
    uint32_t crew_slot_count;
    RetryPoint retry;
    bool has_stand_in; /* these two are for tools, and no part of the state */
    Point stand_in;
    uint64_t blind_debts[SEAT_MAX]; /* see blindness.c */
    Tracker tracker;
    Waves waves;
    uint8_t pickups[PICKUP_MAX]; /* a PickupKind each, or PICKUP_BEACON */
    Group groups[GROUP_SLOT_MAX];
    SpecialShot specials[SPECIAL_MAX];

    /* From here on, only the parts in use are ever touched, so a quiet room costs few pages. */
    Scene scene;
    Player players[SEAT_MAX];
    SpawnQueue spawns;
    CrewSlot crew_slots[SEAT_MAX];
    Departed departed[DEPARTED_MAX]; /* oldest first */
    Bullet bullets[BULLET_MAX];
    Enemy enemies[ENEMY_MAX];
    NodeState nodes[ENEMY_MAX][TREE_NODE_MAX];
};

static inline const Assets *world_assets(const World *world)
{
    return &world->stage->assets;
}

static inline const Mechanics *world_mechanics(const World *world)
{
    return &world->stage->rules.mechanics;
}

/* When whatever is announced now takes effect. */
static inline Tick world_horizon(const World *world)
{
    return world->tick + LEAD_TICKS;
}
