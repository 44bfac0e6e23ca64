#include "server/rooms/room_ticker.h"

#include "shared/prefetch.h"

enum { LOOK_AHEAD_ROOMS = 6, PEER_HOT_BYTES = 3 * CACHE_LINE_BYTES };

static void fetch_room(Room *room)
{
    prefetch(room, offsetof(Room, run.bundle));
    prefetch(&room->published, offsetof(Room, log.open) - offsetof(Room, published));
    prefetch(&room->moderation, 1);
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        prefetch(&room->seats[seat], 1);
    }
}

static void fetch_world_and_connections(Room *room)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const Connection *connection = room->seats[seat].connection;
        if (connection != NULL) {
            prefetch(connection, offsetof(Connection, inputs.waiting));
            prefetch(&connection->inputs.waiting[(room->tick + 1) % INPUT_QUEUE_TICKS], 1);
        }
    }
    prefetch(&room->log.starts[room->log.next % LOG_BATCH_MAX], 1);
    prefetch(&room->log.bytes[room->log.end % LOG_BYTES], 1);
    prefetch(&room->facts, 1);
    world_prefetch(room->run.world, room->player_count);
}

static void fetch_bodies_and_peers(Room *room)
{
    const Connection *connection = NULL;

    LIST_FOREACH (connection, &room->connections, siblings) {
        prefetch(connection->peer, PEER_HOT_BYTES);
    }
    world_prefetch_bodies(room->run.world);
}

/* Each stage reads what the one before it has fetched, while another room was being played. */
static void (*const stages[])(Room *) = {fetch_room, fetch_world_and_connections,
                                         fetch_bodies_and_peers, room_play_ticks};

/* Moves each room on by one stage. NULL stands for no room. */
static void advance(Room *pipeline[static COUNT_OF(stages)], Room *entering)
{
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        Room *leaving = pipeline[stage];

        pipeline[stage] = entering;
        if (entering != NULL) {
            stages[stage](entering);
        }
        entering = leaving;
    }
}

void room_ticker_run(Room *const *rooms, int count)
{
    Room *pipeline[COUNT_OF(stages)] = {0};

    for (int i = 0; i < count; i++) {
        if (i + LOOK_AHEAD_ROOMS < count) {
            prefetch(rooms[i + LOOK_AHEAD_ROOMS], offsetof(Room, pause));
        }
        if (room_count_tick(rooms[i])) {
            advance(pipeline, rooms[i]);
        }
    }
    for (size_t stage = 1; stage < COUNT_OF(stages); stage++) {
        advance(pipeline, NULL);
    }
}
