/* gun.h: a ship's basic gun. Its shots follow from the ship's place, so none is ever sent. */
#pragma once

#include "shared/scene.h"
#include "shared/terrain.h"

enum { SHOT_MAX = 21, GUN_BARREL_MAX = 5, GUN_PIERCING_MAX = 3 };

typedef struct Shot {
    Motion motion;
    Sweep sweep; /* as of the last shots_advance() */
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

/* Fires if this seat's gun is due at `tick`, and says whether it was. */
bool gun_step(Shots *shots, const Scene *scene, const Assets *assets, int seat, Pose pose,
              Tick tick);
/* Moves each shot to `tick`, and ends those that left the grid or met a block. */
void shots_advance(Shots *shots, const Terrain *terrain, Tick tick);
/* True if the shot strikes a body that it has not struck before. It then remembers the body. */
bool shot_strikes(Shot *shot, BodyId id, const Sweep *body);
bool shot_is_spent(const Shot *shot);
/* Call when a body ends, since its id will be used again. */
void shots_forget(Shots *shots, BodyId id);
/* The last shot takes its place. */
void shots_remove(Shots *shots, int index);
