/* motion.h: where something is at any tick, as a formula that both ends evaluate alike. */
#pragma once

#include "shared/assets.h"
#include "shared/tick.h"

typedef enum MotionKind {
    MOTION_LINE,    /* along `angle` at `speed` */
    MOTION_LEG,     /* by (dx, dy) in `period_ticks`, then still */
    MOTION_PATTERN, /* leftwards at `speed` in pattern `shape`, swinging up to dy */
    MOTION_PATH,    /* through path `shape` at `speed`, then straight on */
    MOTION_ORBIT,   /* round an ellipse of radii (dx, dy) in `period_ticks`, from `angle` */
    MOTION_KIND_COUNT,
} MotionKind;

enum { PATTERN_COUNT = 10 };

/* Every kind starts at (x, y). Fields that a kind does not name are 0. */
typedef struct Motion {
    Tick start;
    uint32_t head_start_ticks; /* resumes a formula part-way */
    uint32_t shape;
    int16_t x, y;
    int16_t dx, dy;
    uint16_t period_ticks;
    Speed speed;
    Angle angle;
    uint8_t kind;
} Motion;

Motion motion_line(Tick start, Point from, Angle angle, Speed speed);
/* Takes as long as `speed` needs, and at least a tick. `speed` is positive. */
Motion motion_leg(Tick start, Point from, Point to, Speed speed);

/* Before its start, a motion waits where it will begin. */
Point motion_at(const Motion *motion, const Assets *assets, Tick tick);

typedef struct MotionStep {
    Point from, to;
} MotionStep;

/* From the tick before. */
MotionStep motion_step(const Motion *motion, const Assets *assets, Tick tick);
/* `box` is where the motion is at `tick`. True if it is off the grid and will never return. */
bool motion_has_left(const Motion *motion, const Assets *assets, Tick tick, Box box);

/* How far `speed` carries in `ticks`, which are not negative, in 1/256 of a pixel. */
static inline int64_t distance_covered(Speed speed, int64_t ticks)
{
    return (int64_t)((uint64_t)ticks * speed * (FIX_ONE / SPEED_ONE) / TICKS_PER_SECOND);
}
