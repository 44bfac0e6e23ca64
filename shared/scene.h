/* scene.h: the part of a world that clients hold a copy of, and the changes that keep it true. */
#pragma once

#include "shared/motion.h"
#include "shared/status.h"

typedef enum BodyKind {
    BODY_ENEMY,
    BODY_BULLET,
    BODY_PICKUP,
    BODY_SPECIAL,
    BODY_KIND_COUNT
} BodyKind;

/* Each kind has a pool: a range of ids, in whole words of the `live` bitmap. */
typedef uint16_t BodyId;

enum {
    ENEMY_MAX = 256,
    BULLET_MAX = 1024,
    PICKUP_MAX = 64,
    SPECIAL_MAX = 64,
    FIRST_ENEMY = 0,
    FIRST_BULLET = FIRST_ENEMY + ENEMY_MAX,
    FIRST_PICKUP = FIRST_BULLET + BULLET_MAX,
    FIRST_SPECIAL = FIRST_PICKUP + PICKUP_MAX,
    BODY_MAX = FIRST_SPECIAL + SPECIAL_MAX,
    NO_BODY = BODY_MAX,
};

typedef struct Body {
    Motion course;   /* the newest one announced */
    Motion previous; /* holds until `course` starts */
    Tick appears;
    SpriteId sprite;
} Body;

/* What decides a weapon's effect on an enemy. It is told apart from the scene. */
typedef struct EnemyFacts {
    uint32_t health; /* 0 for one that takes no damage */
    BodyId carrier;  /* NO_BODY unless it is a part, which dies with that and cannot be rammed */
    bool is_boss;
    bool is_weak_point; /* passes twice the damage on to its carrier */
} EnemyFacts;

typedef struct Scene {
    RunStatus run;
    SeatStatus seats[SEAT_MAX];
    uint64_t live[BODY_MAX / 64];
    Body bodies[BODY_MAX]; /* meaningful only where live */
} Scene;

static inline BodyId pool_start(BodyKind kind)
{
    static const BodyId starts[] = {FIRST_ENEMY, FIRST_BULLET, FIRST_PICKUP, FIRST_SPECIAL,
                                    BODY_MAX};
    return starts[kind];
}

/* The first live id from `from` up to `end`, the end of a pool, or NO_BODY. */
static inline BodyId scene_next_body(const Scene *scene, unsigned from, unsigned end)
{
    uint64_t wanted = UINT64_MAX << (from % 64);

    for (unsigned word = from / 64; word < end / 64; word++, wanted = UINT64_MAX) {
        uint64_t rest = scene->live[word] & wanted;
        if (rest != 0) {
            return (BodyId)(word * 64 + (unsigned)__builtin_ctzll(rest));
        }
    }
    return NO_BODY;
}

/* Visits live bodies in id order. The loop may remove any of them. */
#define FOR_EACH_BODY(id, scene, kind)                                                 \
    for (BodyId id = scene_next_body(scene, pool_start(kind), pool_start((kind) + 1)); \
         (id) != NO_BODY; (id) = scene_next_body(scene, (id) + 1U, pool_start((kind) + 1)))

static inline bool scene_has(const Scene *scene, BodyId id)
{
    return (scene->live[id / 64] >> (id % 64) & 1) != 0;
}

static inline const Motion *body_motion(const Body *body, Tick tick)
{
    return tick_reached(body->course.start, tick) ? &body->course : &body->previous;
}

BodyKind body_kind(BodyId id);
Box body_box(const Body *body, const Assets *assets, Tick tick);
/* A teleport is a jump, and sweeps nothing. */
Sweep body_sweep(const Body *body, const Assets *assets, Tick tick);

enum { ENTRY_TICKS_MAX = TICKS_PER_SECOND };
/* Weapons pass through a new enemy at `box` until it is on the grid, and clear of the right edge.
 */
bool enemy_is_entering(const Scene *scene, BodyId id, Box box, Tick tick);

/* The lowest unused id of a kind, or NO_BODY when its pool is full. */
BodyId scene_free_id(const Scene *scene, BodyKind kind);
/* The body appears when `motion` starts. */
void scene_add(Scene *scene, BodyId id, SpriteId sprite, const Motion *motion);
void scene_steer(Scene *scene, BodyId id, const Motion *motion);
void scene_remove(Scene *scene, BodyId id);
void scene_remove_all(Scene *scene);

/* Of the statuses and every live body. */
uint32_t scene_checksum(const Scene *scene);

/* The seat that a pickup would bring back, or NO_SEAT if it is no beacon. */
int scene_beacon_owner(const Scene *scene, BodyId pickup);
/* Among enemies on the grid; NO_BODY if there is none. */
BodyId scene_nearest_enemy(const Scene *scene, const Assets *assets, Tick tick, Point from);
