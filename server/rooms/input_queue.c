#include "server/rooms/input_queue.h"

#include <string.h>

static uint64_t bit_of(Tick tick)
{
    return UINT64_C(1) << (tick % INPUT_QUEUE_TICKS);
}

void input_queue_add(InputQueue *queue, const InputPacket *packet, Tick now, int unplayed_ticks)
{
    Tick newest = tick_expand(packet->newest_tick, now);
    int earliness = ticks_since(now + 1, newest) - unplayed_ticks;

    for (int i = 0; i < packet->count; i++) {
        Tick tick = newest - (Tick)(packet->count - 1 - i);
        int ahead = ticks_since(now, tick);
        if (ahead > 0 && ahead <= INPUT_QUEUE_TICKS) {
            queue->waiting[tick % INPUT_QUEUE_TICKS] = packet->inputs[i];
            queue->filled |= bit_of(tick);
        }
    }
    /* Too late for its own tick, but still the best guess for the next. */
    if (tick_reached(newest, now) && queue->filled == 0) {
        queue->current = packet->inputs[packet->count - 1];
    }
    queue->earliness = queue->has_timing ? min_int(queue->earliness, earliness) : earliness;
    queue->newest = newest;
    queue->has_timing = true;
}

bool input_queue_is_late(const InputQueue *queue, Tick tick)
{
    return queue->has_begun && !(queue->filled & bit_of(tick));
}

Input input_queue_take(InputQueue *queue, Tick tick)
{
    queue->late_ticks = input_queue_is_late(queue, tick) ? queue->late_ticks + 1 : 0;
    if (queue->filled & bit_of(tick)) {
        queue->filled &= ~bit_of(tick);
        queue->has_begun = true;
        queue->current = queue->waiting[tick % INPUT_QUEUE_TICKS];
    }
    queue->has_changed = memcmp(&queue->current, &queue->taken, sizeof(Input)) != 0;
    queue->taken = queue->current;
    return queue->taken;
}

void input_queue_report(InputQueue *queue, Snapshot *snapshot, Tick now)
{
    snapshot->has_timing = queue->has_timing;
    snapshot->newest_input =
        clamp_int(ticks_since(now, queue->newest), -TICK_OFFSET_MAX, TICK_OFFSET_MAX);
    snapshot->earliness = clamp_int(queue->earliness, -TICK_OFFSET_MAX, TICK_OFFSET_MAX);
    queue->has_timing = false;
}
