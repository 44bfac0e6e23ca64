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
    if (!boxes_overlap(box, GRID_BOX)) {
        return;
    }
    Point muzzle = bodies_centred(world, volley->sprite, box_centre(box));
    int64_t first = heading_of(world, volley, box_centre(box)) + (int64_t)volley->turn * burst -
                    (int64_t)volley->gap * (volley->count - 1) / 2;

    Speed speed = arc_bullet_speed(world, volley->speed);
    enemies_wind_up(world, shooter);
    for (int i = 0; i < volley->count; i++) {
        BodyId id = bodies_reserve(world, BODY_BULLET);
        if (id == NO_BODY) {
            return;
        }
        Angle angle = (Angle)divide_nearest(first + (int64_t)volley->gap * i, FINE_PER_ANGLE);
        world->bullets[id - FIRST_BULLET] = (Bullet){
            .damage = world->stage->enemies[world->enemies[shooter].kind].shot_damage,
            .shooter = shooter,
        };
        bodies_add(world,
                   (Event){.kind = EVENT_BULLET,
                           .body = id,
                           .sprite = volley->sprite,
                           .motion = motion_line(world_horizon(world), muzzle, angle, speed)});
    }
}
