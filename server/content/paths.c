/* paths.c: the points that an enemy flies through, joined by straight lines or by a curve. */
#include "server/content/sections.h"
#include "server/content/units.h"

#include <math.h>
#include <string.h>

enum { LEGS_PER_CURVE_MAX = 8 };

/* A leg of no length has no direction to fly on in. */
static void add_point(PathPoint *points, int *count, PathPoint point)
{
    if (point.x != points[*count - 1].x || point.y != points[*count - 1].y) {
        points[(*count)++] = point;
    }
}

/* Catmull-Rom: from `b` to `c` as `t` goes from 0 to 1. */
static int16_t spline(double a, double b, double c, double d, double t)
{
    return (int16_t)lround(
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2);
}

/* In place, through the same points, with as many more between them as a path can hold. */
static int make_curve(PathPoint points[static PATH_POINT_MAX], int count)
{
    int legs = min_int((PATH_POINT_MAX - 1) / max_int(count - 1, 1), LEGS_PER_CURVE_MAX);
    PathPoint given[PATH_POINT_MAX];
    int made = 1;

    memcpy(given, points, (size_t)count * sizeof *points);
    for (int i = 0; i + 1 < count; i++) {
        PathPoint a = given[max_int(i - 1, 0)];
        PathPoint b = given[i];
        PathPoint c = given[i + 1];
        PathPoint d = given[min_int(i + 2, count - 1)];
        for (int leg = 1; leg <= legs; leg++) {
            double t = (double)leg / legs;
            add_point(points, &made,
                      (PathPoint){.x = spline(a.x, b.x, c.x, d.x, t),
                                  .y = spline(a.y, b.y, c.y, d.y, t)});
        }
    }
    return made;
}

static Index keep(Builder *builder, PathPoint *points, int count)
{
    path_measure(points, count);
    Path path = {arena_copy(builder->arena, points, (size_t)count, sizeof *points), (uint8_t)count};
    return dynamic_array_add(&builder->paths, &path, 1, sizeof path);
}

Index paths_compile(Builder *builder, const Value *list, Point start, bool curved, bool mirrored)
{
    size_t errors = builder->report->found[SEVERITY_ERROR];
    PathPoint points[PATH_POINT_MAX];
    int count = 1;
    uint32_t sound = 0; /* points whose x and y could both be read */

    points[0] = (PathPoint){0};
    FOR_EACH_ITEM (item, list) {
        Point at = units_position(builder, item);
        sound += value_get(item, "x") != NULL && value_get(item, "y") != NULL;
        add_point(points, &count,
                  (PathPoint){.x = (int16_t)(at.x - start.x), .y = (int16_t)(at.y - start.y)});
    }
    if (count == 1 && errors == builder->report->found[SEVERITY_ERROR] &&
        builder->field.width != 0 && sound == list->count) {
        value_error(builder->report, list, "this path never leaves the enemy's position");
    }
    count = curved ? make_curve(points, count) : count;

    Index index = keep(builder, points, count);
    if (mirrored) {
        for (int i = 0; i < count; i++) {
            points[i].y = (int16_t)-points[i].y;
        }
        keep(builder, points, count);
    }
    if (builder->paths.count > PATH_COUNT_MAX && index <= PATH_COUNT_MAX) {
        value_error(builder->report, list, "the level's paths are over the limit of %d",
                    PATH_COUNT_MAX);
    }
    return index;
}
