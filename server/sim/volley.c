#include "server/sim/volley.h"

#include "server/sim/arc.h"
#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"

enum { FINE_PER_ANGLE = FINE_ANGLE_TURN / ANGLE_TURN };

static int64_t heading_of(const World *world, const Volley *volley, Point from)
{
    Point ship;
    if (volley->aimed && crew_nearest_ship(world, from, &ship)) {
        return (int64_t)angle_of(ship.x - from.x, ship.y - from.y) * FINE_PER_ANGLE;
    }
    return volley->aimed ? ANGLE_LEFT * FINE_PER_ANGLE : volley->heading;
}

void volley_fire(World *world, BodyId shooter, const Volley *volley, uint32_t burst)
{
    Box box = bodies_box(world, shooter, world_horizon(world));
    uint32_t damage = world->stage->enemies[world->enemies[shooter].kind].shot_damage;

    if (boxes_overlap(box, GRID_BOX) &&
        tick_reached(world->scene.bodies[shooter].appears, world_horizon(world))) {
        enemies_wind_up(world, shooter);
        volley_fire_from(world, box_centre(box), (Bullet){.damage = damage, .shooter = shooter},
                         volley, burst);
    }
}

void volley_fire_from(World *world, Point centre, Bullet bullet, const Volley *volley,
                      uint32_t burst)
{
    Point from = {centre.x + volley->muzzle_x, centre.y + volley->muzzle_y};
    Point muzzle = bodies_centred(world, volley->sprite, from);
    int64_t first = heading_of(world, volley, from) + (int64_t)volley->turn * burst -
                    (int64_t)volley->gap * (volley->count - 1) / 2;
    Speed speed = arc_bullet_speed(world, volley->speed);
    bool is_plain = volley->steer_ticks == 0 && volley->split_ticks == 0;

    bullet.volley = is_plain ? 0 : (uint32_t)(volley - world->stage->volleys) + 1;
    for (int i = 0; i < volley->count; i++) {
        BodyId id = bodies_reserve(world, BODY_BULLET);
        if (id == NO_BODY) {
            return;
        }
        Angle angle = (Angle)divide_nearest(first + (int64_t)volley->gap * i, FINE_PER_ANGLE);
        world->bullets[id - FIRST_BULLET] = bullet;
        bodies_add(world,
                   (Event){.kind = EVENT_BULLET,
                           .body = id,
                           .sprite = volley->sprite,
                           .motion = motion_line(world_horizon(world), muzzle, angle, speed)});
    }
}
