#include "client/render/legs.h"

#include <math.h>
#include <stdlib.h>

enum {
    STEP_TICKS = 10,
    STEP_HEIGHT = 4,
    STRIDE = 5, /* how far a foot may trail before the walker steps */
    JUMP_DISTANCE = 16,
};

/* From the body's middle, with the legs spread evenly over `span`. */
static int spread(const Walker *walker, int leg, int span)
{
    return span * (2 * leg + 1 - walker->leg_count) / (2 * walker->leg_count);
}

static int resting_x(const Walker *walker, int leg)
{
    return box_centre(walker->body).x + spread(walker, leg, 2 * walker->body.width);
}

/* A step ends past the resting place, so that the body walks over the foot. */
static int landing_x(const Gait *gait, const Walker *walker)
{
    int rest = resting_x(walker, gait->turn);
    return rest + clamp_int(rest - gait->feet_x[gait->turn], 1 - STRIDE, STRIDE - 1);
}

static bool a_foot_trails(const Gait *gait, const Walker *walker)
{
    for (int leg = 0; leg < walker->leg_count; leg++) {
        if (abs(gait->feet_x[leg] - resting_x(walker, leg)) > STRIDE) {
            return true;
        }
    }
    return false;
}

void gait_update(Gait *gait, const Walker *walker, Tick tick)
{
    if (!gait->standing || tick - gait->updated > TICKS_PER_SECOND ||
        abs(walker->body.x - gait->body_x) > JUMP_DISTANCE) {
        *gait = (Gait){.standing = true};
        for (int leg = 0; leg < walker->leg_count; leg++) {
            gait->feet_x[leg] = resting_x(walker, leg);
        }
    }
    gait->updated = tick;
    gait->body_x = walker->body.x;

    if (gait->stepping && tick - gait->step_from >= STEP_TICKS) {
        gait->feet_x[gait->turn] = landing_x(gait, walker);
        gait->turn = (gait->turn + 1) % walker->leg_count;
        gait->stepping = false;
    }
    if (!gait->stepping && a_foot_trails(gait, walker)) {
        gait->stepping = true;
        gait->step_from = tick;
    }
}

static Point foot_place(const Gait *gait, const Walker *walker, int leg)
{
    Point foot = {gait->feet_x[leg], walker->floor_y};
    if (gait->stepping && leg == gait->turn) {
        int ticks = ticks_since(gait->step_from, gait->updated);
        int lift = sine((Angle)(ANGLE_TURN / 2 * ticks / STEP_TICKS));
        foot.x += (landing_x(gait, walker) - foot.x) * ticks / STEP_TICKS;
        foot.y -= (int)divide_nearest((int64_t)lift * STEP_HEIGHT, SINE_ONE);
    }
    return foot;
}

static Point offset(Point from, float dx, float dy)
{
    return (Point){from.x + (int)lroundf(dx), from.y + (int)lroundf(dy)};
}

/* Equal bones put the knee on the perpendicular through the middle of hip and foot. */
static Leg solve(Point hip, Point foot, float bone, float side)
{
    float dx = (float)(foot.x - hip.x);
    float dy = (float)(foot.y - hip.y);
    float distance = fmaxf(sqrtf(dx * dx + dy * dy), 1);
    float half = fminf(distance / 2, bone);
    float bend = side * sqrtf(bone * bone - half * half);

    dx /= distance;
    dy /= distance;
    return (Leg){hip, offset(hip, dx * half + dy * bend, dy * half - dx * bend),
                 offset(hip, dx * 2 * half, dy * 2 * half)};
}

Leg gait_leg(const Gait *gait, const Walker *walker, int leg)
{
    Box body = walker->body;
    int outward = spread(walker, leg, body.width * 3 / 4);
    Point hip = {box_centre(body).x + outward, body.y + body.height * 3 / 4};

    return solve(hip, foot_place(gait, walker, leg), (float)walker->bone_length,
                 outward < 0 ? -1 : 1);
}
