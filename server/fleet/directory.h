/*
 * directory.h: this server's membership of a fleet, kept in PostgreSQL by a thread of its own. Call
 * it only on the loop's thread. After directory_open() nothing waits for the database.
 */
#pragma once

#include "server/fleet/fleet_db.h"
#include "server/fleet/room_listing.h"
#include "server/store/worker.h"

typedef struct Directory Directory;

enum { DIRECTORY_ADDRESS_BYTES = 272 };

typedef struct DirectoryDef {
    uv_loop_t *loop;
    const char *database; /* a postgres:// URL */
    Lobby *lobby;
    ServerKey key;          /* its own, which it offers to the fleet */
    bool packs_named_rooms; /* see FleetLink */
    void *context;
    /* The fleet has another key. Called by directory_open() too. */
    void (*adopt_key)(void *context, const Key *secret);
} DirectoryDef;

/* Waits for the fleet's key, unless the database is unreachable. NULL after logging why. */
Directory *directory_open(const DirectoryDef *def);
/* Joins, once the server knows where it can be reached. Copies both; see FleetMember. */
void directory_join(Directory *directory, const char *address, const char *relay_address);
/* Begins to leave, and lets the loop end. This and the next accept NULL. */
void directory_stop(Directory *directory);
/* Once the loop has ended. Waits for the worker's jobs. */
void directory_close(Directory *directory);

/* For whoever keeps runs in the database. Each may be NULL. */
typedef struct DirectoryHooks {
    void *context;
    /*
     * On the thread, in the transaction that gave this server a name that a hello asked for, and
     * that has no room here. Gives something in sql_arena(), or NULL.
     */
    void *(*load_room)(void *context, Sql *sql, const Key *name_digest);
    /* With that, after the commit and before the hello is decided again. */
    void (*open_room)(void *context, void *loaded);
    /* After it has joined, or joined again, and has claimed all its rooms. */
    void (*joined)(void *context);
} DirectoryHooks;

void directory_set_hooks(Directory *directory, DirectoryHooks hooks);
/* Hellos wait behind its jobs, and a transaction that idles for 5 s is ended. */
Worker *directory_worker(Directory *directory);

ServerId directory_server_id(const Directory *directory);
/* "" until it has begun to join. */
const char *directory_address(const Directory *directory);
Key directory_secret_key(const Directory *directory);
/* Of the member at `address`, as of the last heartbeat. NULL for none. */
const char *directory_relay_address(const Directory *directory, const char *address);

typedef struct DirectoryStatus {
    bool is_up;
    int64_t servers, rooms; /* of the whole fleet, as of the last heartbeat */
    uint64_t errors;
    uint64_t rooms_version; /* changes with what directory_visit_rooms() gives */
} DirectoryStatus;

DirectoryStatus directory_status(const Directory *directory);

/* Of all servers' rooms, about this many are offered to the others' lists. */
enum { LISTED_ROOMS_MAX = 1000 };

/* Calls `ready` once, now or later, when the other servers' rooms are fresh or cannot be had. */
void directory_fetch_rooms(Directory *directory, void *context, void (*ready)(void *context));
/* Those that were last fetched. None while the directory is down. */
void directory_visit_rooms(const Directory *directory, RoomVisitor *visit, void *context);
