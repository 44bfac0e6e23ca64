#include "server/ops/room_counter.h"

#include <string.h>

bool room_counter_is_settled(const RoomCounter *counter, uint64_t now_ms)
{
    return now_ms >= counter->settled_at_ms;
}

/* Each new room uses up the oldest reservation, and those older than `hold_ms` expire. */
static void end_reservations(RoomCounter *counter, int opened, uint64_t now_ms)
{
    uint64_t *reservations = counter->reserved_at_ms;
    int ended = 0;

    while (ended < counter->reservation_count &&
           (ended < opened || now_ms - reservations[ended] >= counter->hold_ms)) {
        ended++;
    }
    counter->reservation_count -= ended;
    memmove(reservations, reservations + ended,
            (size_t)counter->reservation_count * sizeof *reservations);
}

int64_t room_counter_reconcile(RoomCounter *counter, Counter reading, int rooms, bool is_draining,
                               uint64_t now_ms)
{
    for (int64_t count = counter->expected;
         count < reading.count && counter->reservation_count < RESERVATION_MAX; count++) {
        counter->reserved_at_ms[counter->reservation_count++] = now_ms;
    }
    end_reservations(counter, rooms - counter->rooms, now_ms);
    counter->rooms = rooms;

    int64_t wanted = (int64_t)rooms + counter->reservation_count;
    counter->expected = is_draining || wanted > reading.capacity ? reading.capacity : wanted;
    if (counter->expected != reading.count) {
        counter->settled_at_ms = now_ms + COUNTER_SETTLING_MS;
    }
    return counter->expected - reading.count;
}

void room_counter_note_failure(RoomCounter *counter, Counter reading)
{
    /* Otherwise a decrease that was lost would look like an allocation. */
    if (reading.count > counter->expected) {
        counter->expected = reading.count;
    }
}
