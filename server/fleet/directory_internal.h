/* directory_internal.h: the inside of a Directory. */
#pragma once

#include "server/fleet/directory.h"

typedef struct RoomsWaiter {
    void *context;
    void (*ready)(void *context);
    struct RoomsWaiter *next;
} RoomsWaiter;

/* The other servers' listings. They are read only when somebody asks. */
typedef struct RemoteRooms {
    Job job;
    bool is_busy;
    const SqlRow *reading; /* the job's result */
    const SqlRow *listings;
    Arena arena; /* of those */
    uint64_t fresh_until_ms, version;
    RoomsWaiter *waiters;
} RemoteRooms;

typedef struct PublicNumbers {
    uint32_t next, left; /* in the block in use */
    uint32_t spare;      /* the first of another block, or 0 */
} PublicNumbers;

struct Directory {
    DirectoryDef def;
    DirectoryHooks hooks;
    FleetLink link;
    Worker worker;
    uv_timer_t heartbeat_timer, sync_timer, stall_timer;
    uint64_t stall_at_ms, down_since_ms;
    bool was_frozen_in_sync;

    ServerId id;
    char address[DIRECTORY_ADDRESS_BYTES], relay_address[DIRECTORY_ADDRESS_BYTES];
    bool is_down; /* so the server goes on alone */
    bool is_stopped;
    bool has_ever_joined;
    bool needs_join; /* the database may not have this server's rooms as they are */
    uint64_t lease_until_ms;
    uint64_t errors;

    bool is_syncing, is_sync_wanted, is_heartbeat_due;
    Key *unused_names; /* that it may still have in the directory */
    size_t unused_name_count;
    Key sent_load, sent_listing; /* their hashes */
    PublicNumbers public_numbers;

    FleetTotals totals;
    FleetMember *members;
    size_t member_count;
    Arena member_arena;
    RemoteRooms remote_rooms;
};

static inline uint64_t directory_now_ms(void)
{
    return uv_hrtime() / 1000000;
}

/* directory.c */
/* By its own clock, no other server can yet have taken it for dead. */
bool directory_has_lease(const Directory *directory);
void directory_sync_soon(Directory *directory);
void directory_release_name(Directory *directory, const Key *name);
void directory_take_key(Directory *directory, const ServerKey *key);
/* Decides all that waits for the database, and from now on lets nothing wait. */
void directory_go_alone(Directory *directory, const char *problem);

/* directory_sync.c: begins a transaction, unless there is nothing to tell or to ask. */
void directory_sync(Directory *directory);

/* directory_rooms.c */
void directory_end_room_waits(Directory *directory);
