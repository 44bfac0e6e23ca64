/* movement.c: the behaviour nodes that steer. Each announces its course LEAD_TICKS ahead. */
#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/nodes.h"
#include "server/sim/parts.h"
#include "server/sim/tree_opening.h"

#include <stdlib.h>

enum {
    CHASE_LEG_TICKS = LEAD_TICKS + 2,
    CHASE_LEG_PIXELS_MIN = 2, /* a shorter one could round to no move at all */
    CHARGE_SPEED_FACTOR = 3,
    TELEPORT_TRIES = 8,
};

enum ChargeStep { CHARGE_NOT_BEGUN, CHARGE_OUT, CHARGE_BACK };

static const Body *body_of(const NodeContext *context)
{
    return &context->world->scene.bodies[context->id];
}

/* Where the next course will begin. */
static Point origin(const NodeContext *context)
{
    return motion_at(&body_of(context)->course, world_assets(context->world),
                     world_horizon(context->world));
}

static Point centre_at(const NodeContext *context, Point position)
{
    return box_centre(sprite_box(world_assets(context->world), body_of(context)->sprite, position));
}

static Speed speed_of(const NodeContext *context)
{
    return context->node->speed != 0 ? context->node->speed : context->enemy->speed;
}

static bool charge_holds(const NodeContext *context)
{
    return !tick_reached(context->enemy->charge_holds_until, context->world->tick);
}

static bool may_steer(const NodeContext *context)
{
    return bodies_may_steer(context->world, context->id) && !charge_holds(context) &&
           parts_of_body(context->world, context->id) == NULL;
}

static void start_course(const NodeContext *context, Motion motion)
{
    bodies_steer(context->world, context->id, motion);
    context->state->until = context->world->tick + motion.period_ticks;
    context->state->step++;
}

/*
 * A tree that steers from the start would leave nothing of a path, so there the path outranks it up
 * to its last point. One that steers later ends the path then, as levels for 0.1.0 expect.
 */
static bool keeps_to_path(const NodeContext *context)
{
    const World *world = context->world;
    const Motion *course = &body_of(context)->course;

    if (course->kind != MOTION_PATH || course->speed == 0 || world->stage->is_rules_1) {
        return false;
    }
    const Path *path = &world_assets(world)->paths[course->shape];
    int64_t age = (int64_t)(world_horizon(world) - course->start) + course->head_start_ticks;
    return distance_covered(course->speed, age) < path->points[path->count - 1].distance &&
           tree_steers_at_once(world->stage, context->enemy->behavior);
}

/* On a path the node only takes its time, so that the rest of its tree keeps its pace. */
static void start_unless_on_path(const NodeContext *context, Motion motion)
{
    if (keeps_to_path(context)) {
        context->state->until =
            context->world->tick + (Tick)max_int(motion.period_ticks, LEAD_TICKS);
        context->state->step++;
    } else {
        start_course(context, motion);
    }
}

static bool has_arrived(const NodeContext *context)
{
    return tick_reached(context->state->until, context->world->tick);
}

/* Announces the motion once it may, and lasts as long as the motion does. */
static NodeResult follow(const NodeContext *context, Motion (*plan)(const NodeContext *))
{
    if (context->state->step == 0) {
        if (!may_steer(context)) {
            return RESULT_RUNNING;
        }
        start_unless_on_path(context, plan(context));
    } else if (charge_holds(context)) {
        context->state->until++; /* the charge will resume this motion where it broke off */
    }
    return has_arrived(context) ? RESULT_SUCCESS : RESULT_RUNNING;
}

static Motion plan_move(const NodeContext *context)
{
    Point from = origin(context);
    Point base = context->node->flag ? from : (Point){0, 0};
    Point to = {base.x + context->node->x, base.y + context->node->y};
    return motion_leg(world_horizon(context->world), from, to, speed_of(context));
}

NodeResult node_move(const NodeContext *context)
{
    return speed_of(context) == 0 ? RESULT_SUCCESS : follow(context, plan_move);
}

static Motion plan_fly(const NodeContext *context)
{
    return motion_line(world_horizon(context->world), origin(context), (Angle)context->node->count,
                       speed_of(context));
}

NodeResult node_fly(const NodeContext *context)
{
    /* A tree that ends in this node runs it every tick; an enemy under way needs no new course. */
    const Motion *course = &body_of(context)->course;
    bool under_way = course->kind == MOTION_LINE && course->angle == context->node->count &&
                     course->speed == speed_of(context);
    return under_way || keeps_to_path(context) ? RESULT_SUCCESS : follow(context, plan_fly);
}

static Motion plan_orbit(const NodeContext *context)
{
    Motion motion =
        motion_line(world_horizon(context->world), origin(context), (Angle)context->node->count, 0);
    motion.kind = MOTION_ORBIT;
    motion.dx = context->node->x;
    motion.dy = context->node->y;
    motion.period_ticks = (uint16_t)context->node->ticks;
    return motion;
}

NodeResult node_orbit(const NodeContext *context)
{
    return context->enemy->speed == 0 ? RESULT_SUCCESS : follow(context, plan_orbit);
}

/* With no ship to chase it flies off, so that it cannot hold up a level. */
static Motion plan_chase(const NodeContext *context)
{
    Point from = origin(context);
    Point centre = centre_at(context, from);
    Point ship;

    if (!crew_nearest_ship(context->world, centre, &ship)) {
        return motion_line(world_horizon(context->world), from, ANGLE_LEFT, speed_of(context));
    }
    Motion line = motion_line(world_horizon(context->world), from,
                              angle_of(ship.x - centre.x, ship.y - centre.y), speed_of(context));
    uint16_t ticks = (uint16_t)max_int(CHASE_LEG_TICKS, CHASE_LEG_PIXELS_MIN * SPEED_ONE *
                                                            TICKS_PER_SECOND / line.speed);
    Point to = motion_at(&line, world_assets(context->world), line.start + ticks);
    Motion leg = motion_leg(line.start, from, to, speed_of(context));
    leg.period_ticks = ticks;
    return leg;
}

/* `step` counts the ticks of the chase. */
NodeResult node_chase(const NodeContext *context)
{
    if (speed_of(context) == 0 ||
        (context->node->ticks != 0 && context->state->step >= context->node->ticks)) {
        return RESULT_SUCCESS;
    }
    if (may_steer(context) && has_arrived(context)) {
        Motion motion = plan_chase(context);
        const Motion *course = &body_of(context)->course;
        bool flying_off = motion.kind == MOTION_LINE && course->kind == MOTION_LINE &&
                          course->angle == motion.angle && course->speed == motion.speed;
        if (!flying_off) {
            start_unless_on_path(context, motion);
            return RESULT_RUNNING;
        }
    }
    context->state->step++;
    return RESULT_RUNNING;
}

static void charge_out(const NodeContext *context, Speed speed)
{
    World *world = context->world;
    Motion *before = &context->enemy->before_charge;
    Point from = origin(context);
    Point target = {0, centre_at(context, from).y};
    SpriteId sprite = body_of(context)->sprite;

    *before = body_of(context)->course;
    before->head_start_ticks += world_horizon(world) - before->start;
    crew_nearest_ship(world, centre_at(context, from), &target);
    target = bodies_kept_in(world, sprite, bodies_centred(world, sprite, target));
    start_course(context, motion_leg(world_horizon(world), from, target, speed));
    enemies_wind_up(world, context->id);
}

NodeResult node_charge(const NodeContext *context)
{
    World *world = context->world;
    Motion *before = &context->enemy->before_charge;
    Speed speed = context->node->speed != 0
                      ? context->node->speed
                      : (Speed)min_int(context->enemy->speed * CHARGE_SPEED_FACTOR, SPEED_MAX);

    if (context->state->step == CHARGE_NOT_BEGUN) {
        if (speed == 0 ||
            !boxes_overlap(bodies_box(world, context->id, world_horizon(world)), GRID_BOX)) {
            return RESULT_SUCCESS;
        }
        if (!may_steer(context)) {
            return RESULT_RUNNING;
        }
        charge_out(context, speed);
    } else if (has_arrived(context) && bodies_may_steer(context->world, context->id)) {
        before->start = world_horizon(world);
        if (context->state->step == CHARGE_BACK) {
            start_course(context, *before);
            context->enemy->charge_holds_until = world->tick;
            return RESULT_SUCCESS;
        }
        Point home = motion_at(before, world_assets(world), before->start);
        start_course(context,
                     motion_leg(before->start, origin(context), home, (Speed)(speed - speed / 3)));
    }
    /* Into the next tick, so that nodes which run earlier in it are held too. */
    context->enemy->charge_holds_until = world->tick + 2;
    return RESULT_RUNNING;
}

/* Of a few places by chance, the one furthest from the ships and from the row that it is in. */
static Point find_teleport_target(const NodeContext *context)
{
    World *world = context->world;
    Point from = origin(context);
    Point best = from;
    int best_safety = -1;

    for (int i = 0; i < TELEPORT_TRIES; i++) {
        Point place = {GRID_WIDTH / 3 + random_below(&world->random, 2 * GRID_WIDTH / 3), 0};
        place.y = random_below(&world->random, GRID_HEIGHT);
        place = bodies_kept_in(world, body_of(context)->sprite, place);

        Point centre = centre_at(context, place);
        Point ship = {0, centre.y};
        crew_nearest_ship(world, centre, &ship);
        int safety =
            length_of(ship.x - centre.x, ship.y - centre.y) / FIX_ONE + 2 * abs(place.y - from.y);
        if (safety > best_safety) {
            best_safety = safety;
            best = place;
        }
    }
    return best;
}

static Motion plan_teleport(const NodeContext *context)
{
    Point to = context->node->flag ? find_teleport_target(context)
                                   : (Point){context->node->x, context->node->y};
    if (!keeps_to_path(context)) {
        enemies_wind_up(context->world, context->id);
    }
    return motion_line(world_horizon(context->world), to, ANGLE_LEFT, 0);
}

NodeResult node_teleport(const NodeContext *context)
{
    return follow(context, plan_teleport);
}
