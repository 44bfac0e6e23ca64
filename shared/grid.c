#include "shared/grid.h"

#include <stdlib.h>

/* Up to this many pixels a tick, only very thin boxes can tunnel, so plain overlap decides. */
enum { SLOW_PIXELS = 2 };

bool sweeps_meet(const Sweep *a, const Sweep *b)
{
    if (boxes_overlap(a->box, b->box)) {
        return true;
    }
    Point closing = {a->moved.x - b->moved.x, a->moved.y - b->moved.y};
    int steps = max_int(abs(closing.x), abs(closing.y));
    if (steps <= SLOW_PIXELS && steps < a->box.width + b->box.width &&
        steps < a->box.height + b->box.height) {
        return false;
    }
    for (int back = 1; back < steps; back++) {
        Box earlier = a->box;
        earlier.x -= closing.x * back / steps;
        earlier.y -= closing.y * back / steps;
        if (boxes_overlap(earlier, b->box)) {
            return true;
        }
    }
    return false;
}
