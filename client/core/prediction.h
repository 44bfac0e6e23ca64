/* prediction.h: the own ship, flown ahead of the server on the inputs that are on their way. */
#pragma once

#include "client/core/replica.h"
#include "shared/gun.h"
#include "shared/ship.h"

enum { INPUT_HISTORY_TICKS = 128 };

/* Ticks here are the room's. */
typedef struct Prediction {
    Tick input_tick; /* the newest in `inputs` */
    Tick ship_tick;  /* never past `input_tick` */
    Ship ship;
    bool crushed; /* by a wall, at `ship_tick` */
    Input inputs[INPUT_HISTORY_TICKS];
    Pose poses[INPUT_HISTORY_TICKS]; /* up to `ship_tick` */
} Prediction;

static inline Input prediction_input(const Prediction *prediction, Tick tick)
{
    return prediction->inputs[tick % INPUT_HISTORY_TICKS];
}

static inline Pose prediction_pose(const Prediction *prediction, Tick tick)
{
    return prediction->poses[tick % INPUT_HISTORY_TICKS];
}

void prediction_add_input(Prediction *prediction, Input input);
/* Flies the ship one tick on. */
void prediction_step(Prediction *prediction, const Replica *replica, int seat);
/* Starts again from where the server had the ship, and flies back up to the present. */
void prediction_correct(Prediction *prediction, const Replica *replica, int seat, Ship ship,
                        Tick tick);
