/* pixel_line.h: the pixels from one to another with no gaps, for a pointer that jumps. */
#pragma once

#include "shared/grid.h"

#include <math.h>
#include <stdlib.h>

static inline int pixel_line_steps(Point from, Point to)
{
    return max_int(max_int(abs(to.x - from.x), abs(to.y - from.y)), 1);
}

/* `step` is from 0 to pixel_line_steps(), both included. */
static inline Point pixel_line_at(Point from, Point to, int step)
{
    double share = (double)step / pixel_line_steps(from, to);

    return (Point){from.x + (int)lround((to.x - from.x) * share),
                   from.y + (int)lround((to.y - from.y) * share)};
}
