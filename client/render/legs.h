/* legs.h: a walker's legs, by inverse kinematics. They are only drawn, and never collide. */
#pragma once

#include "shared/assets.h"
#include "shared/tick.h"

typedef struct Walker {
    Box body;
    int leg_count;   /* 1 to SPRITE_LEG_MAX */
    int bone_length; /* of the thigh, and of the shin */
    int floor_y;
} Walker;

/* Where the feet are. Starts as {0}. */
typedef struct Gait {
    bool standing;
    bool stepping;
    int turn; /* the leg that is stepping, or is next */
    Tick step_from;
    Tick updated;
    int body_x;
    int feet_x[SPRITE_LEG_MAX];
} Gait;

typedef struct Leg {
    Point hip, knee, foot;
} Leg;

/* After a teleport or a gap in time, the walker simply stands where it now is. */
void gait_update(Gait *gait, const Walker *walker, Tick tick);
/* A foot that cannot reach its place hangs at full stretch towards it. */
Leg gait_leg(const Gait *gait, const Walker *walker, int leg);
