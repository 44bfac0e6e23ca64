#include "shared/motion.h"

#include "shared/patterns.h"

/* Nothing is further than this from where it began, so boxes never overflow. */
enum { OFFSET_MAX = 8 * COORDINATE_MAX };

Motion motion_line(Tick start, Point from, Angle angle, Speed speed)
{
    return (Motion){.kind = MOTION_LINE,
                    .start = start,
                    .x = (int16_t)from.x,
                    .y = (int16_t)from.y,
                    .angle = angle,
                    .speed = speed};
}

Motion motion_leg(Tick start, Point from, Point to, Speed speed)
{
    Point by = {to.x - from.x, to.y - from.y};
    int64_t ticks = divide_nearest((int64_t)length_of(by.x, by.y) * TICKS_PER_SECOND,
                                   (int64_t)speed * (FIX_ONE / SPEED_ONE));
    return (Motion){.kind = MOTION_LEG,
                    .start = start,
                    .x = (int16_t)from.x,
                    .y = (int16_t)from.y,
                    .dx = (int16_t)by.x,
                    .dy = (int16_t)by.y,
                    .period_ticks = (uint16_t)clamp_int((int)ticks, 1, UINT16_MAX)};
}

static int64_t age_ticks(const Motion *motion, Tick tick)
{
    return (int64_t)max_int(ticks_since(motion->start, tick), 0) + motion->head_start_ticks;
}

static int share(int64_t whole, int64_t part, int64_t of)
{
    int64_t pixels = divide_nearest(whole * part, of);
    return (int)(pixels > OFFSET_MAX ? OFFSET_MAX : pixels < -OFFSET_MAX ? -OFFSET_MAX : pixels);
}

static Point along_line(const Motion *motion, int64_t age)
{
    const int64_t unit = (int64_t)SINE_ONE * FIX_ONE;
    int64_t flown = distance_covered(motion->speed, age);
    return (Point){share(flown, cosine(motion->angle), unit),
                   share(flown, sine(motion->angle), unit)};
}

static Point along_leg(const Motion *motion, int64_t age)
{
    if (age >= motion->period_ticks) {
        return (Point){motion->dx, motion->dy};
    }
    return (Point){share(motion->dx, age, motion->period_ticks),
                   share(motion->dy, age, motion->period_ticks)};
}

static Point along_path(const Path *path, int64_t flown)
{
    const PathPoint *to = &path->points[1];
    while (to < &path->points[path->count - 1] && to->distance <= flown) {
        to++;
    }
    const PathPoint *from = to - 1;
    Fix length = max_int(to->distance - from->distance, 1);
    return (Point){from->x + share(to->x - from->x, flown - from->distance, length),
                   from->y + share(to->y - from->y, flown - from->distance, length)};
}

static Point along_orbit(const Motion *motion, int64_t age)
{
    Angle now = (Angle)(motion->angle + age * ANGLE_TURN / motion->period_ticks);
    return (Point){share(motion->dx, cosine(now) - cosine(motion->angle), SINE_ONE),
                   share(motion->dy, sine(now) - sine(motion->angle), SINE_ONE)};
}

static Point offset_at(const Motion *motion, const Assets *assets, int64_t age)
{
    switch (motion->kind) {
    case MOTION_LINE:
        return along_line(motion, age);
    case MOTION_LEG:
        return along_leg(motion, age);
    case MOTION_PATTERN:
        return pattern_offset(motion->shape, distance_covered(motion->speed, age), motion->dy);
    case MOTION_PATH:
        return along_path(&assets->paths[motion->shape], distance_covered(motion->speed, age));
    default:
        return along_orbit(motion, age);
    }
}

Point motion_at(const Motion *motion, const Assets *assets, Tick tick)
{
    Point offset = offset_at(motion, assets, age_ticks(motion, tick));
    return (Point){motion->x + offset.x, motion->y + offset.y};
}

/* Flattened, so that the two ticks share their branches and much of their arithmetic. */
__attribute__((flatten)) MotionStep motion_step(const Motion *motion, const Assets *assets,
                                                Tick tick)
{
    return (MotionStep){motion_at(motion, assets, tick - 1), motion_at(motion, assets, tick)};
}

/* The direction that a motion keeps for good, or (0, 0) while it may still turn or stop. */
static Point final_heading(const Motion *motion, const Assets *assets, int64_t age)
{
    int64_t flown = distance_covered(motion->speed, age);

    if (motion->kind == MOTION_LINE && motion->speed != 0) {
        return (Point){cosine(motion->angle), sine(motion->angle)};
    }
    if (motion->kind == MOTION_PATTERN && flown >= (int64_t)PATTERN_LAST_TURN * FIX_ONE) {
        return (Point){-1, 0};
    }
    if (motion->kind == MOTION_PATH && motion->speed != 0) {
        const Path *path = &assets->paths[motion->shape];
        const PathPoint *last = &path->points[path->count - 1];
        if (flown >= last[-1].distance) {
            return (Point){last->x - last[-1].x, last->y - last[-1].y};
        }
    }
    return (Point){0, 0};
}

bool motion_has_left(const Motion *motion, const Assets *assets, Tick tick, Box box)
{
    if (boxes_overlap(box, GRID_BOX)) {
        return false;
    }
    Point heading = final_heading(motion, assets, age_ticks(motion, tick));
    return (heading.x < 0 && box.x + box.width <= 0) || (heading.x > 0 && box.x >= GRID_WIDTH) ||
           (heading.y < 0 && box.y + box.height <= 0) || (heading.y > 0 && box.y >= GRID_HEIGHT);
}
