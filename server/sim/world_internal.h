/* world_internal.h: the inside of a World, for the simulation's own systems. */
#pragma once

#include "server/sim/timeline.h"
#include "server/sim/world.h"

enum { WAVE_COMMAND_MAX = 8 };

typedef struct Player {
    PlayerId id;
    Ship ship;
    Point moved; /* in this tick */
    uint8_t aim;
    uint8_t special_cooldown_ticks;
    Shots shots;
} Player;

typedef struct Departed {
    PlayerId id;
    SeatStatus status;
} Departed;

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
} Enemy;

typedef struct NodeState {
    Tick resumes; /* a node that is not run at this tick was interrupted, and starts afresh */
    Tick until;
    uint32_t step;
} NodeState;

typedef struct Bullet {
    uint32_t damage;
    BodyId shooter; /* valid only until the bullet appears */
} Bullet;

typedef struct SpecialShot {
    uint8_t kind; /* a PickupKind */
    uint8_t seat;
} SpecialShot;

/* The wave manager's place in its source of waves. */
typedef struct Waves {
    uint64_t number; /* the wave on the timeline */
    Timeline timeline;
    bool timeline_done;
    uint32_t map, map_column; /* the first whose enemies are still to come */
    uint64_t threshold;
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
    Tracker tracker;
    Waves waves;
    uint8_t pickups[PICKUP_MAX]; /* a PickupKind each */
    SpecialShot specials[SPECIAL_MAX];

    /* From here on, only the parts in use are ever touched, so a quiet room costs few pages. */
    Scene scene;
    Player players[SEAT_MAX];
    SpawnQueue spawns;
    Departed departed[DEPARTED_MAX]; /* oldest first */
    Bullet bullets[BULLET_MAX];
    Enemy enemies[ENEMY_MAX];
    NodeState nodes[ENEMY_MAX][TREE_NODE_MAX];
};

static inline const Assets *world_assets(const World *world)
{
    return &world->stage->assets;
}

/* When whatever is announced now takes effect. */
static inline Tick world_horizon(const World *world)
{
    return world->tick + LEAD_TICKS;
}
