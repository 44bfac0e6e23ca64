/* gun.h: a ship's basic gun. Its shots follow from the ship's place, so none is ever sent. */
#pragma once

#include "shared/scene.h"
#include "shared/terrain.h"

enum { SHOT_MAX = 21, GUN_BARREL_MAX = 5, GUN_PIERCING_MAX = 3 };

/* Shots outnumber all else that moves, so they have a cheaper formula than a Motion. */
typedef struct Shot {
    Sweep sweep; /* as of the last shots_advance() */
    Point muzzle;
    Point velocity; /* in 1/65536 of a pixel a tick */
    Tick fired;
    SpriteId sprite;
    bool black_world;
    uint8_t piercing;
    uint8_t hit_count;
    BodyId hit[GUN_PIERCING_MAX + 1];
} Shot;

/* Live shots are the first `count`. A full pool fires nothing. */
typedef struct Shots {
    int count;
    Shot live[SHOT_MAX];
} Shots;

/* A ship as others see it, which is all that its gun needs. */
typedef struct Pose {
    Point position;
    uint8_t aim; /* as in Input */
    bool black_world;
} Pose;

void gun_fire(Shots *shots, const Scene *scene, const Assets *assets, int seat, Pose pose,
              Tick tick);

static inline bool gun_is_due(const SeatStatus *status, Tick tick)
{
    return status->gun_interval_ticks != 0 &&
           (tick - status->flying_from) % status->gun_interval_ticks == 0;
}

/* Fires if this seat's gun is due at `tick`, and says whether it was. */
static inline bool gun_step(Shots *shots, const Scene *scene, const Assets *assets, int seat,
                            Pose pose, Tick tick)
{
    bool due = gun_is_due(&scene->seats[seat], tick);

    if (due) {
        gun_fire(shots, scene, assets, seat, pose, tick);
    }
    return due;
}

/* Moves each shot to `tick`, and ends those that left the grid or met a block. */
void shots_advance(Shots *shots, const Terrain *terrain, Tick tick);
/* True if the shot strikes a body that it has not struck before. It then remembers the body. */
bool shot_strikes(Shot *shot, BodyId id, const Sweep *body);
/* Call when a body ends, since its id will be used again. */
void shots_forget(Shots *shots, BodyId id);
/* The last shot takes its place. */
void shots_remove(Shots *shots, int index);

static inline bool shot_is_spent(const Shot *shot)
{
    return shot->hit_count > shot->piercing;
}
