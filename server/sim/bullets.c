#include "server/sim/bullets.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/volley.h"

enum {
    LEG_TICKS = LEAD_TICKS + 2,  /* a body remembers only two courses */
    SPEED_LEAST = 4 * SPEED_ONE, /* so that every bullet leaves */
};

static int angle_per_leg(int32_t fine_angle_per_second)
{
    return (int)divide_nearest((int64_t)fine_angle_per_second * LEG_TICKS * ANGLE_TURN,
                               (int64_t)TICKS_PER_SECOND * FINE_ANGLE_TURN);
}

static void steer(World *world, BodyId id, const Volley *volley)
{
    const Motion *course = &world->scene.bodies[id].course;
    Box box = bodies_box(world, id, world_horizon(world));
    Point centre = box_centre(box);
    Point ship;
    int turn = angle_per_leg(volley->curve);
    int64_t speed = course->speed + (int64_t)volley->speed_gain * LEG_TICKS / TICKS_PER_SECOND;

    if (volley->homing != 0 && crew_nearest_ship(world, centre, &ship)) {
        int wanted =
            (Angle)(angle_of(ship.x - centre.x, ship.y - centre.y) - course->angle + ANGLE_LEFT) -
            ANGLE_LEFT;
        turn += clamp_int(wanted, -angle_per_leg(volley->homing), angle_per_leg(volley->homing));
    }
    bodies_steer(world, id,
                 motion_line(world_horizon(world), (Point){box.x, box.y},
                             (Angle)(course->angle + turn),
                             (Speed)clamp_int((int)speed, SPEED_LEAST, SPEED_MAX)));
}

static void announce_split(World *world, BodyId id, const Volley *volley)
{
    Box box = bodies_box(world, id, world_horizon(world));
    Bullet piece = {.damage = world->bullets[id - FIRST_BULLET].damage, .shooter = id};

    if (boxes_overlap(box, GRID_BOX)) {
        volley_fire_from(world, box_centre(box), piece, &world->stage->volleys[volley->split], 0);
    }
}

/* A bullet that is shot down before it bursts takes its pieces with it. */
static void cancel_orphans(World *world)
{
    FOR_EACH_BODY (id, &world->scene, BODY_BULLET) {
        BodyId shooter = world->bullets[id - FIRST_BULLET].shooter;
        if (shooter >= FIRST_BULLET && shooter != NO_BODY && !scene_has(&world->scene, shooter) &&
            !tick_reached(world->scene.bodies[id].appears, world->tick)) {
            bodies_discard(world, id);
        }
    }
}

void bullets_step(World *world)
{
    cancel_orphans(world);
    FOR_EACH_BODY (id, &world->scene, BODY_BULLET) {
        uint32_t number = world->bullets[id - FIRST_BULLET].volley;
        if (number == 0) {
            continue;
        }
        const Volley *volley = &world->stage->volleys[number - 1];
        uint32_t age_ticks =
            world_horizon(world) - world->scene.bodies[id].appears; /* at the horizon */
        if (volley->split_ticks != 0 && age_ticks >= volley->split_ticks) {
            if (age_ticks == volley->split_ticks) {
                announce_split(world, id, volley);
            } else if (age_ticks == volley->split_ticks + LEAD_TICKS) {
                bodies_discard(world, id);
            }
        } else if (age_ticks != 0 && age_ticks % LEG_TICKS == 0 &&
                   age_ticks <= volley->steer_ticks) {
            steer(world, id, volley);
        }
    }
}
