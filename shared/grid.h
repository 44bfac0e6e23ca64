/* grid.h: the 84x48 field. Boxes are whole pixels, so what collides is exactly what is drawn. */
#pragma once

#include "shared/numbers.h"

#include <stdbool.h>

enum {
    GRID_WIDTH = 84,
    GRID_HEIGHT = 48,
    HUD_HEIGHT = 5,
    PLAYFIELD_HEIGHT = GRID_HEIGHT - HUD_HEIGHT,
    /* No position that is stored or sent lies further from the origin. */
    COORDINATE_MAX = 1023,
};

typedef struct Point {
    int x, y;
} Point;

typedef struct Box {
    int x, y, width, height;
} Box;

/* A box, and how far it moved in the tick that brought it here. */
typedef struct Sweep {
    Box box;
    Point moved;
} Sweep;

#define GRID_BOX ((Box){0, 0, GRID_WIDTH, GRID_HEIGHT})

/* One comparison, as a gap on either side wraps round to a large number. Sizes are positive. */
static inline bool spans_overlap(int a, int a_size, int b, int b_size)
{
    return (unsigned)(a + a_size - 1 - b) < (unsigned)(a_size + b_size - 1);
}

static inline bool boxes_overlap(Box a, Box b)
{
    return spans_overlap(a.x, a.width, b.x, b.width) && spans_overlap(a.y, a.height, b.y, b.height);
}

static inline Box box_grown(Box box, int margin)
{
    return (Box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline Point box_centre(Box box)
{
    return (Point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline int distance_squared(Point a, Point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* All that a sweep covered on its way. Two sweeps can meet only if their trails overlap. */
static inline Box sweep_trail(const Sweep *sweep)
{
    Box box = sweep->box;
    Point moved = sweep->moved;
    return (Box){box.x - max_int(moved.x, 0), box.y - max_int(moved.y, 0),
                 box.width + max_int(moved.x, -moved.x), box.height + max_int(moved.y, -moved.y)};
}

/* True if the two overlap now, or passed through each other on the way. */
bool sweeps_meet(const Sweep *a, const Sweep *b);
