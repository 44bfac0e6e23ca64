#include "shared/assets.h"

void path_measure(PathPoint *points, int count)
{
    points[0].distance = 0;
    for (int i = 1; i < count; i++) {
        const PathPoint *last = &points[i - 1];
        points[i].distance =
            last->distance + length_of(points[i].x - last->x, points[i].y - last->y);
    }
}
