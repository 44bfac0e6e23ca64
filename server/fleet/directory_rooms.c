/* directory_rooms.c: reads the other servers' rooms when somebody asks, and keeps them a moment. */
#include "server/fleet/directory_internal.h"

#include <stdlib.h>

enum { FRESH_MS = 1000, FRESH_MS_PER_SERVER = 40 }; /* a large fleet has more servers that ask */

void directory_end_room_waits(Directory *directory)
{
    RoomsWaiter *waiter = directory->remote_rooms.waiters;

    directory->remote_rooms.waiters = NULL;
    for (RoomsWaiter *next = NULL; waiter != NULL; waiter = next) {
        next = waiter->next;
        waiter->ready(waiter->context);
        free(waiter);
    }
}

static void read_listings(Job *job, Sql *sql)
{
    ((RemoteRooms *)job)->reading =
        fleet_db_read_listings(sql, ((const Directory *)job->owner)->id);
}

static void on_read(Job *job)
{
    Directory *directory = job->owner;
    RemoteRooms *rooms = &directory->remote_rooms;

    arena_free(&rooms->arena);
    rooms->arena = job->arena;
    job->arena = (Arena){0};
    rooms->listings = rooms->reading;
    rooms->version++;
    rooms->is_busy = false;
    rooms->fresh_until_ms =
        directory_now_ms() +
        (uint64_t)max_int(FRESH_MS, (int)directory->totals.servers * FRESH_MS_PER_SERVER);
    directory_end_room_waits(directory);
}

void directory_fetch_rooms(Directory *directory, void *context, void (*ready)(void *context))
{
    RemoteRooms *rooms = &directory->remote_rooms;

    if (!directory_status(directory).is_up || directory_now_ms() < rooms->fresh_until_ms) {
        ready(context);
        return;
    }
    RoomsWaiter *waiter = allocate(1, sizeof *waiter);

    *waiter = (RoomsWaiter){context, ready, rooms->waiters};
    rooms->waiters = waiter;
    if (!rooms->is_busy) {
        rooms->is_busy = true;
        rooms->job.owner = directory;
        worker_submit(&directory->worker, &rooms->job, read_listings, on_read);
    }
}

void directory_visit_rooms(const Directory *directory, RoomVisitor *visit, void *context)
{
    const SqlRow *row = directory_status(directory).is_up ? directory->remote_rooms.listings : NULL;

    for (; row != NULL; row = row->next) {
        room_listing_read(row->values[1].bytes, sql_value_text(row->values[0]), visit, context);
    }
}
