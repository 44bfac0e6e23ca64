#include "server/ops/room_counter.h"

#include <string.h>

bool room_counter_is_settled(const RoomCounter *counter, uint64_t now_ms)
{
    return now_ms >= counter->settled_at_ms;
}

/* Each new room keeps the oldest promise, and those that have waited too long lapse. */
static void end_promises(RoomCounter *counter, int opened, uint64_t now_ms)
{
    uint64_t *promises = counter->promised_at_ms;
    int ended = 0;

    while (ended < counter->promise_count &&
           (ended < opened || now_ms - promises[ended] >= counter->hold_ms)) {
        ended++;
    }
    counter->promise_count -= ended;
    memmove(promises, promises + ended, (size_t)counter->promise_count * sizeof *promises);
}

int64_t room_counter_reconcile(RoomCounter *counter, Counter reading, int rooms, bool is_draining,
                               uint64_t now_ms)
{
    for (int64_t count = counter->expected;
         count < reading.count && counter->promise_count < PROMISE_MAX; count++) {
        counter->promised_at_ms[counter->promise_count++] = now_ms;
    }
    end_promises(counter, rooms - counter->rooms, now_ms);
    counter->rooms = rooms;

    int64_t wanted = (int64_t)rooms + counter->promise_count;
    counter->expected = is_draining || wanted > reading.capacity ? reading.capacity : wanted;
    if (counter->expected != reading.count) {
        counter->settled_at_ms = now_ms + COUNTER_SETTLING_MS;
    }
    return counter->expected - reading.count;
}

void room_counter_doubt(RoomCounter *counter, Counter reading)
{
    /* Otherwise a decrease that was lost would look like an allocation. */
    if (reading.count > counter->expected) {
        counter->expected = reading.count;
    }
}
