#include "server/sim/spawning.h"

#include "server/sim/bodies.h"
#include "server/sim/enemies.h"
#include "server/sim/horde.h"
#include "server/sim/pickups.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

/* A pattern swings towards whichever edge of the playfield is further away. */
static int swing_from(const World *world, const Spawn *spawn)
{
    SpriteId sprite = world->stage->enemies[spawn->enemy].sprite;
    int up = bodies_kept_in(world, sprite, (Point){0, -COORDINATE_MAX}).y - spawn->y;
    int down = bodies_kept_in(world, sprite, (Point){0, COORDINATE_MAX}).y - spawn->y;
    return down >= -up ? down : up;
}

static Motion first_motion(const World *world, const Spawn *spawn)
{
    Motion motion =
        motion_line(world_horizon(world), (Point){spawn->x, spawn->y}, ANGLE_LEFT, spawn->speed);

    if (spawn->path != NO_INDEX) {
        motion.kind = MOTION_PATH;
        motion.angle = 0;
        motion.shape = (uint32_t)spawn->path;
    } else if (spawn->pattern != NO_PATTERN) {
        motion.kind = MOTION_PATTERN;
        motion.angle = 0;
        motion.shape = (uint8_t)spawn->pattern;
        motion.dy = (int16_t)swing_from(world, spawn);
    }
    return motion;
}

static bool is_due(const Order *order, Tick now)
{
    int64_t delay_us = (int64_t)(order->spawn.interval_us * order->done);
    return order->done < order->spawn.count &&
           now - order->given >=
               divide_nearest(delay_us * TICKS_PER_SECOND, MICROSECONDS_PER_SECOND);
}

static bool spawn_one(World *world, const Order *order)
{
    const Spawn *spawn = &order->spawn;
    return order->is_power_up ? pickups_add(world, order->power_up, (Point){spawn->x, spawn->y},
                                            world_horizon(world))
                              : enemies_add(world, spawn, first_motion(world, spawn), NO_BODY);
}

void spawning_step(World *world)
{
    SpawnQueue *queue = &world->spawns;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < queue->order_count; i++) {
        Order *order = &queue->orders[i];
        while (is_due(order, world->tick) && spawn_one(world, order)) {
            order->done++;
        }
        if (order->done < order->spawn.count) {
            queue->orders[kept++] = *order;
        }
    }
    queue->order_count = kept;
    horde_step(world);
}
