/* movement.c: the behaviour nodes that steer. Each announces its course LEAD_TICKS ahead. */
#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/nodes.h"

#include <stdlib.h>

enum {
    CHASE_LEG_TICKS = LEAD_TICKS + 2,
    CHASE_LEG_PIXELS_MIN = 2, /* a shorter one could round to no move at all */
    CHARGE_SPEED_FACTOR = 3,
    TELEPORT_TRIES = 8,
};

enum ChargeStep { CHARGE_NOT_BEGUN, CHARGE_OUT, CHARGE_BACK };

static const Body *body_of(const NodeContext *turn)
{
    return &turn->world->scene.bodies[turn->id];
}

/* Where the next course will begin. */
static Point origin(const NodeContext *turn)
{
    return motion_at(&body_of(turn)->course, world_assets(turn->world), world_horizon(turn->world));
}

static Point centre_at(const NodeContext *turn, Point position)
{
    return box_centre(sprite_box(world_assets(turn->world), body_of(turn)->sprite, position));
}

static Speed speed_of(const NodeContext *turn)
{
    return turn->node->speed != 0 ? turn->node->speed : turn->enemy->speed;
}

static bool charge_holds(const NodeContext *turn)
{
    return !tick_reached(turn->enemy->charge_holds_until, turn->world->tick);
}

static bool may_steer(const NodeContext *turn)
{
    return bodies_may_steer(turn->world, turn->id) && !charge_holds(turn);
}

static void set_off(const NodeContext *turn, Motion motion)
{
    bodies_steer(turn->world, turn->id, motion);
    turn->state->until = turn->world->tick + motion.period_ticks;
    turn->state->step++;
}

static bool has_arrived(const NodeContext *turn)
{
    return tick_reached(turn->state->until, turn->world->tick);
}

/* Announces the motion once it may, and lasts as long as the motion does. */
static NodeResult follow(const NodeContext *turn, Motion (*plan)(const NodeContext *))
{
    if (turn->state->step == 0) {
        if (!may_steer(turn)) {
            return RESULT_RUNNING;
        }
        set_off(turn, plan(turn));
    } else if (charge_holds(turn)) {
        turn->state->until++; /* the charge will resume this motion where it broke off */
    }
    return has_arrived(turn) ? RESULT_SUCCESS : RESULT_RUNNING;
}

static Motion plan_move(const NodeContext *turn)
{
    Point from = origin(turn);
    Point base = turn->node->flag ? from : (Point){0, 0};
    Point to = {base.x + turn->node->x, base.y + turn->node->y};
    return motion_leg(world_horizon(turn->world), from, to, speed_of(turn));
}

NodeResult node_move(const NodeContext *turn)
{
    return speed_of(turn) == 0 ? RESULT_SUCCESS : follow(turn, plan_move);
}

static Motion plan_fly(const NodeContext *turn)
{
    return motion_line(world_horizon(turn->world), origin(turn), (Angle)turn->node->count,
                       speed_of(turn));
}

NodeResult node_fly(const NodeContext *turn)
{
    /* A tree that ends in this node runs it every tick; an enemy under way needs no new course. */
    const Motion *course = &body_of(turn)->course;
    bool under_way = course->kind == MOTION_LINE && course->angle == turn->node->count &&
                     course->speed == speed_of(turn);
    return under_way ? RESULT_SUCCESS : follow(turn, plan_fly);
}

static Motion plan_orbit(const NodeContext *turn)
{
    Motion motion =
        motion_line(world_horizon(turn->world), origin(turn), (Angle)turn->node->count, 0);
    motion.kind = MOTION_ORBIT;
    motion.dx = turn->node->x;
    motion.dy = turn->node->y;
    motion.period_ticks = (uint16_t)turn->node->ticks;
    return motion;
}

NodeResult node_orbit(const NodeContext *turn)
{
    return turn->enemy->speed == 0 ? RESULT_SUCCESS : follow(turn, plan_orbit);
}

/* With no ship to chase it flies off, so that it cannot hold up a level. */
static Motion plan_chase(const NodeContext *turn)
{
    Point from = origin(turn);
    Point centre = centre_at(turn, from);
    Point ship;

    if (!crew_nearest_ship(turn->world, centre, &ship)) {
        return motion_line(world_horizon(turn->world), from, ANGLE_LEFT, speed_of(turn));
    }
    Motion line = motion_line(world_horizon(turn->world), from,
                              angle_of(ship.x - centre.x, ship.y - centre.y), speed_of(turn));
    uint16_t ticks = (uint16_t)max_int(CHASE_LEG_TICKS, CHASE_LEG_PIXELS_MIN * SPEED_ONE *
                                                            TICKS_PER_SECOND / line.speed);
    Point to = motion_at(&line, world_assets(turn->world), line.start + ticks);
    Motion leg = motion_leg(line.start, from, to, speed_of(turn));
    leg.period_ticks = ticks;
    return leg;
}

/* `step` counts the ticks of the chase. */
NodeResult node_chase(const NodeContext *turn)
{
    if (speed_of(turn) == 0 || (turn->node->ticks != 0 && turn->state->step >= turn->node->ticks)) {
        return RESULT_SUCCESS;
    }
    if (may_steer(turn) && has_arrived(turn)) {
        Motion motion = plan_chase(turn);
        const Motion *course = &body_of(turn)->course;
        bool flying_off = motion.kind == MOTION_LINE && course->kind == MOTION_LINE &&
                          course->angle == motion.angle && course->speed == motion.speed;
        if (!flying_off) {
            set_off(turn, motion);
            return RESULT_RUNNING;
        }
    }
    turn->state->step++;
    return RESULT_RUNNING;
}

static void charge_out(const NodeContext *turn, Speed speed)
{
    World *world = turn->world;
    Motion *before = &turn->enemy->before_charge;
    Point from = origin(turn);
    Point target = {0, centre_at(turn, from).y};
    SpriteId sprite = body_of(turn)->sprite;

    *before = body_of(turn)->course;
    before->head_start_ticks += world_horizon(world) - before->start;
    crew_nearest_ship(world, centre_at(turn, from), &target);
    target = bodies_kept_in(world, sprite, bodies_centred(world, sprite, target));
    set_off(turn, motion_leg(world_horizon(world), from, target, speed));
    enemies_wind_up(world, turn->id);
}

NodeResult node_charge(const NodeContext *turn)
{
    World *world = turn->world;
    Motion *before = &turn->enemy->before_charge;
    Speed speed = turn->node->speed != 0
                      ? turn->node->speed
                      : (Speed)min_int(turn->enemy->speed * CHARGE_SPEED_FACTOR, SPEED_MAX);

    if (turn->state->step == CHARGE_NOT_BEGUN) {
        if (speed == 0 ||
            !boxes_overlap(bodies_box(world, turn->id, world_horizon(world)), GRID_BOX)) {
            return RESULT_SUCCESS;
        }
        if (!may_steer(turn)) {
            return RESULT_RUNNING;
        }
        charge_out(turn, speed);
    } else if (has_arrived(turn) && bodies_may_steer(turn->world, turn->id)) {
        before->start = world_horizon(world);
        if (turn->state->step == CHARGE_BACK) {
            set_off(turn, *before);
            turn->enemy->charge_holds_until = world->tick;
            return RESULT_SUCCESS;
        }
        Point home = motion_at(before, world_assets(world), before->start);
        set_off(turn, motion_leg(before->start, origin(turn), home, (Speed)(speed - speed / 3)));
    }
    /* Into the next tick, so that nodes which run earlier in it are held too. */
    turn->enemy->charge_holds_until = world->tick + 2;
    return RESULT_RUNNING;
}

/* Of a few places by chance, the one furthest from the ships and from the row that it is in. */
static Point find_refuge(const NodeContext *turn)
{
    World *world = turn->world;
    Point from = origin(turn);
    Point best = from;
    int best_safety = -1;

    for (int i = 0; i < TELEPORT_TRIES; i++) {
        Point place = {GRID_WIDTH / 3 + random_below(&world->random, 2 * GRID_WIDTH / 3), 0};
        place.y = random_below(&world->random, GRID_HEIGHT);
        place = bodies_kept_in(world, body_of(turn)->sprite, place);

        Point centre = centre_at(turn, place);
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

static Motion plan_teleport(const NodeContext *turn)
{
    Point to = turn->node->flag ? find_refuge(turn) : (Point){turn->node->x, turn->node->y};
    enemies_wind_up(turn->world, turn->id);
    return motion_line(world_horizon(turn->world), to, ANGLE_LEFT, 0);
}

NodeResult node_teleport(const NodeContext *turn)
{
    return follow(turn, plan_teleport);
}
