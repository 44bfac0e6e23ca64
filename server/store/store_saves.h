/* store_saves.h: the store of a fleet's server also keeps runs in progress in PostgreSQL. */
#pragma once

#include "server/store/open_run.h"
#include "server/store/store.h"

enum { SAVE_BATCH_RUNS_MAX = 32, SAVE_SECONDS_MAX = 30 };

/*
 * Each time that the server has joined the directory. With `every_seconds` 0, only the runs that
 * have been saved before are saved again. Rooms whose runs another server has taken are closed.
 */
void store_start_saving(Store *store, uint64_t server, uint32_t every_seconds);

/* Opens the room of a run from saved_runs_take(), or failing that, ends the run with its score. */
void store_adopt(Store *store, const OpenRun *run);

typedef struct RunRelease {
    RunId runs[SAVE_BATCH_RUNS_MAX];
    size_t count;
    void *context;
    /* Later, with only the released runs left in the list. Not called once the store is closing. */
    void (*done)(void *context);
} RunRelease;

/*
 * Freezes the runs, and saves them for any server to take. Those that cannot be saved play on.
 * Borrows `release`. One at a time.
 */
void store_release_runs(Store *store, RunRelease *release);
/* Deletes this server's copy of a run that the lobby has given up. */
void store_forget_run(Store *store, RunId id);
