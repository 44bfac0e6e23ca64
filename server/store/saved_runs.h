/*
 * saved_runs.h: runs in progress in a fleet's PostgreSQL, from where another server can take them.
 *
 * Taking a run raises its generation. A copy with a lower generation than the database has is
 * superseded: it can be neither saved nor ranked. All of these are called within a transaction.
 */
#pragma once

#include "server/store/open_run.h"

/* A migration of the fleet's tables. */
extern const char *const saved_runs_tables[];

/* False for SQLite, and for a database that no fleet has used. */
bool saved_runs_exist(Sql *sql);
/*
 * The same, for a transaction that will lock runs. A server that freezes in it loses its locks
 * before it loses its place in the directory.
 */
bool saved_runs_begin(Sql *sql);

typedef struct SavedState {
    RunId id;
    uint32_t generation; /* of our copy */
    bool is_superseded, is_saved;
    uint64_t server, journal_size, checkpoint_at;
} SavedState;

/* Fills in the rest, from `id` and `generation`. */
void saved_runs_look_up(Sql *sql, SavedState *states, size_t count);
/* Keeps those that this server has saved from looking abandoned, though they have not changed. */
void saved_runs_renew(Sql *sql, const SavedState *states, size_t count, uint64_t server);
/*
 * Adds to what is saved, or if `journal_from` is 0, replaces it. An empty checkpoint keeps the
 * last. A `server` of 0 leaves the run to any. False if nothing was saved.
 */
bool saved_runs_write(Sql *sql, const OpenRun *run, uint64_t server);
/*
 * On any scores database: deletes what is saved of the run, so that nobody can take it. False, with
 * nothing deleted, if the copy that has this standing is superseded.
 */
bool saved_runs_withdraw(Sql *sql, RunId id, Bytes standing);
/* Deletes it, if that server saved it last. */
void saved_runs_discard(Sql *sql, RunId id, uint64_t server);

/* Starts as {0}. It spares a server that takes many runs from fetching their content for each. */
typedef struct FetchedContents {
    Arena arena; /* the owner frees it */
    const struct FetchedContent *first;
    uint64_t used_at_ns;
} FetchedContents;

/*
 * The whole run, whose standing has its new generation. NULL if it is not saved. Unless `fetched`
 * is NULL, the content is kept there, for at least a minute.
 */
OpenRun *saved_runs_take(Sql *sql, RunId id, uint64_t server, FetchedContents *fetched);
/*
 * These two lock a run, or give 0. One that no live server has, and that this one could play: its
 * rules are no later, and its server had the same password.
 */
RunId saved_runs_find_for_room(Sql *sql, const Key *name_digest, uint64_t server);
/* One that no server has saved or renewed for five minutes. */
RunId saved_runs_find_abandoned(Sql *sql);
/* On any scores database: rows of the id and the server of each run that has this player. */
const SqlRow *saved_runs_with(Sql *sql, const Key *identity);

/* Deletes the contents that no run uses, and the generations of runs that ended long ago. */
void saved_runs_delete_unused(Sql *sql);
/* On any scores database. */
uint64_t saved_runs_bytes(Sql *sql);
