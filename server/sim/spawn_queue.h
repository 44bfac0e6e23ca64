/* spawn_queue.h: orders that the spawn system has taken and not yet carried out. */
#pragma once

#include "server/sim/survival.h"
#include "server/sim/tracker.h"

enum { ORDER_MAX = 1024, RULES_1_ORDER_MAX = 256 };

/* An enemy, a group or a power-up. */
typedef struct Order {
    Spawn spawn; /* a power-up uses only its x, y and count */
    Tick given;
    uint32_t done; /* of spawn.count */
    uint8_t group; /* see formation.h; 0 until its first enemy comes */
    bool is_power_up;
    PickupKind power_up;
} Order;

typedef struct SpawnQueue {
    uint64_t horde[HORDE_ROLE_COUNT]; /* a survival wave is only ever counts */
    Tick horde_due;
    uint32_t order_count;
    Order orders[ORDER_MAX]; /* oldest first */
} SpawnQueue;

/* False, with nothing changed, while the queue is full. */
bool spawn_queue_add(SpawnQueue *queue, Tracker *tracker, const Order *order);
void spawn_queue_add_horde(SpawnQueue *queue, Tracker *tracker, const Horde *horde, Tick now);
uint64_t spawn_queue_horde_size(const SpawnQueue *queue);
void spawn_queue_clear(SpawnQueue *queue);
