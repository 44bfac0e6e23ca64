#include "server/sim/spawning.h"

#include "server/sim/enemies.h"
#include "server/sim/formation.h"
#include "server/sim/horde.h"
#include "server/sim/pickups.h"

enum { MICROSECONDS_PER_SECOND = 1000000 };

static bool is_due(const Order *order, Tick now)
{
    uint32_t intervals =
        order->spawn.formation == FORMATION_MIRRORED ? order->done / 2 : order->done;
    int64_t delay_us = (int64_t)(order->spawn.interval_us * intervals);
    return order->done < order->spawn.count &&
           now - order->given >=
               divide_nearest(delay_us * TICKS_PER_SECOND, MICROSECONDS_PER_SECOND);
}

static bool spawn_one(World *world, Order *order)
{
    const Spawn *spawn = &order->spawn;

    if (order->is_power_up) {
        return pickups_add(world, order->power_up, (Point){spawn->x, spawn->y},
                           world_horizon(world));
    }
    BodyId id = enemies_add(world, spawn, formation_motion(world, spawn, order->done), NO_BODY);
    if (id == NO_BODY) {
        return false;
    }
    order->group = order->done == 0 ? formation_open(world, spawn) : order->group;
    world->enemies[id].group = order->group;
    return true;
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
