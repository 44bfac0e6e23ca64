#include "client/controls/aim.h"

#include "shared/input.h"
#include "shared/numbers.h"
#include "shared/tick.h"

enum {
    NUDGE_PIXELS = 6, /* scrolling can move the mouse this far by accident */
    REST_TICKS = 5 * TICKS_PER_SECOND,
};

void aim_point(Aim *aim, Point pointer)
{
    if (aim->pointer_ticks == 0) {
        aim->rested_at = pointer;
    }
    aim->pointer = pointer;
    aim->pointer_ticks = REST_TICKS;
    if (distance_squared(pointer, aim->rested_at) > NUDGE_PIXELS * NUDGE_PIXELS) {
        aim->pointing = true;
    }
}

void aim_tilt(Aim *aim, Point tilt)
{
    aim->tilt = tilt;
}

static uint8_t aim_towards(int dx, int dy)
{
    int64_t direction = divide_nearest(angle_of(dx, dy), ANGLE_TURN / AIM_DIRECTIONS);
    return (uint8_t)(1 + direction % AIM_DIRECTIONS);
}

uint8_t aim_step(Aim *aim, Point ship_centre)
{
    aim->pointer_ticks = max_int(aim->pointer_ticks - 1, 0);
    aim->pointing = aim->pointing && aim->pointer_ticks > 0;

    if (aim->tilt.x != 0 || aim->tilt.y != 0) {
        return aim_towards(aim->tilt.x, aim->tilt.y);
    }
    if (aim->pointing) {
        return aim_towards(aim->pointer.x - ship_centre.x, aim->pointer.y - ship_centre.y);
    }
    return 0;
}
