#include "server/rooms/sight.h"

enum {
    /* Three packets lost in a row. Fewer put the ship little out of place. */
    LATE_INPUT_TICKS_MAX = 3,
    /* Past the lead, or the round trip: an acknowledgement's wait, and a few lost packets. */
    UNACKNOWLEDGED_SLACK_TICKS = 10,
};

static bool misses_changes(const Room *room, const Connection *connection)
{
    if (!change_log_holds(&room->log, connection->next_batch)) {
        return !connection->needs_assets;
    }
    int age = change_log_age(&room->log, connection->next_batch, world_tick(room->run.world)) -
              UNACKNOWLEDGED_SLACK_TICKS;
    return age > LEAD_TICKS &&
           age > connection_peer_info(connection).round_trip_ms * TICKS_PER_SECOND / 1000;
}

void sight_check(Room *room, const Connection *connection)
{
    const World *world = room->run.world;

    if (world_stage(world)->rules.mechanics.blindness.budget_ticks == 0) {
        return;
    }
    bool is_blind = connection->is_cut_off ||
                    connection->inputs.late_ticks > LATE_INPUT_TICKS_MAX ||
                    misses_changes(room, connection);
    if (is_blind != world_is_blind(world, connection->seat)) {
        recorder_apply(
            room, (Record){is_blind ? RECORD_BLIND : RECORD_SIGHTED, .seat = connection->seat});
    }
}
