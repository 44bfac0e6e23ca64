#include "server/sim/spawn_queue.h"

#include <stddef.h>
#include <string.h>

bool spawn_queue_add(SpawnQueue *queue, Tracker *tracker, const Order *order)
{
    if (queue->order_count == ORDER_MAX) {
        return false;
    }
    queue->orders[queue->order_count++] = *order;
    if (!order->is_power_up) {
        tracker->left += order->spawn.count;
        tracker->bosses_left += order->spawn.boss ? order->spawn.count : 0;
    }
    return true;
}

void spawn_queue_add_horde(SpawnQueue *queue, Tracker *tracker, const Horde *horde, Tick now)
{
    for (HordeRole role = 0; role < HORDE_ROLE_COUNT; role++) {
        queue->horde[role] += horde->counts[role];
        tracker->left += horde->counts[role];
    }
    queue->horde_due = now;
}

uint64_t spawn_queue_horde_size(const SpawnQueue *queue)
{
    return queue->horde[HORDE_BASIC] + queue->horde[HORDE_FAST] + queue->horde[HORDE_TANK];
}

void spawn_queue_clear(SpawnQueue *queue)
{
    memset(queue, 0, offsetof(SpawnQueue, orders));
}
