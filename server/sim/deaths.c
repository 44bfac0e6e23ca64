#include "server/sim/deaths.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/pickups.h"
#include "server/sim/volley.h"

enum {
    SPLIT_SPREAD = ANGLE_TURN / 4,
    POINT_BLANK = 14, /* pixels, within which a ship could not dodge */
};

/* The pieces fan out to the left. */
static void split(World *world, const DeathActions *actions, Point centre)
{
    Spawn spawn = enemies_plain_spawn(world->stage, actions->split);
    Point at = bodies_centred(world, world->stage->enemies[actions->split].sprite, centre);
    int count = (int)actions->split_count;

    spawn.boss = false;
    spawn.is_minion = true;
    for (int i = 0; i < count; i++) {
        Angle angle = (Angle)(ANGLE_LEFT + SPLIT_SPREAD * (2 * i + 1 - count) / (2 * count));
        if (enemies_add(world, &spawn, motion_line(world_horizon(world), at, angle, spawn.speed),
                        NO_BODY) != NO_BODY) {
            world->tracker.left++;
        }
    }
}

static bool is_point_blank(const World *world, Point centre)
{
    Point ship;
    return crew_nearest_ship(world, centre, &ship) &&
           distance_squared(centre, ship) < POINT_BLANK * POINT_BLANK;
}

void deaths_step(World *world)
{
    for (int i = 0, count = world->events->count; i < count; i++) {
        const Event *kill = &world->events->items[i];
        if (kill->kind != EVENT_KILL || kill->value != 0) {
            continue;
        }
        const EnemyKind *kind = &world->stage->enemies[kill->enemy];
        if (kind->on_death.split_count != 0) {
            split(world, &kind->on_death, kill->at);
        }
        if (kind->on_death.drop != 0) {
            pickups_drop(world, (PickupKind)(kind->on_death.drop - 1), kill->at);
        }
        if (kind->on_death.fires && !is_point_blank(world, kill->at)) {
            volley_fire_from(world, kill->at,
                             (Bullet){.damage = kind->shot_damage, .shooter = NO_BODY},
                             &world->stage->volleys[kind->on_death.volley], 0);
        }
    }
}
