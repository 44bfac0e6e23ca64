/*
 * run_sweeper.c: clears away saved runs that nobody will play: those that this server has
 * discarded, and those that any server has abandoned, which end here with their scores.
 */
#include "server/store/store_internal.h"

enum {
    INTERVAL_MS = 30000,
    /* After an outage all runs look abandoned, until their servers have saved them again. */
    GRACE_MS = 2 * SAVE_SECONDS_MAX * 1000,
};

static void on_swept(Job *job)
{
    Store *store = job->owner;
    RunSweeper *sweeper = &store->run_sweeper;
    bool has_succeeded = store_check_scores_db_job(store, job);

    if (has_succeeded && sweeper->abandoned != NULL) {
        store_end_taken_run(store, sweeper->abandoned);
        store->health.abandoned_runs++;
        sweeper->due_at_ms = 0;
    }
    arena_free(&job->arena);
    sweeper->is_busy = false;
    if (has_succeeded) {
        run_sweeper_wake(store);
    }
}

static void sweep(Job *job, Sql *sql)
{
    RunSweeper *sweeper = (RunSweeper *)job;

    sweeper->abandoned = NULL;
    if (!saved_runs_begin(sql)) {
        return;
    }
    for (size_t i = 0; i < sweeper->deleting_count; i++) {
        saved_runs_discard(sql, sweeper->deleting[i], sweeper->server);
    }
    if (sweeper->searches) {
        sweeper->abandoned =
            saved_runs_take(sql, saved_runs_find_abandoned(sql), sweeper->server, NULL);
    }
    if (sweeper->searches && sweeper->abandoned == NULL) {
        saved_runs_delete_unused(sql);
    }
}

void run_sweeper_wake(Store *store)
{
    RunSweeper *sweeper = &store->run_sweeper;
    uint64_t now_ms = uv_now(store->run_saver.timer.loop);
    bool is_due = now_ms >= sweeper->due_at_ms && !store->is_closing;

    if (sweeper->is_busy || store->run_saver.server == 0 ||
        (!is_due && sweeper->discarded_count == 0)) {
        return;
    }
    /* If this job fails, its runs are found abandoned in the end. */
    sweeper->deleting = arena_copy(&sweeper->job.arena, sweeper->discarded,
                                   sweeper->discarded_count, sizeof(RunId));
    sweeper->deleting_count = sweeper->discarded_count;
    sweeper->discarded_count = 0;
    sweeper->server = store->run_saver.server;
    sweeper->searches = is_due;
    if (is_due) {
        sweeper->due_at_ms = now_ms + INTERVAL_MS;
    }
    sweeper->is_busy = true;
    sweeper->job.owner = store;
    worker_submit(&store->scores_db, &sweeper->job, sweep, on_swept);
}

void run_sweeper_postpone(Store *store)
{
    store->run_sweeper.due_at_ms = uv_now(store->run_saver.timer.loop) + GRACE_MS;
}

void run_sweeper_note_discard(Store *store, RunId id)
{
    RunSweeper *sweeper = &store->run_sweeper;

    if (store->run_saver.server != 0 && store->health.is_database_up) {
        sweeper->discarded =
            reallocate(sweeper->discarded, sweeper->discarded_count + 1, sizeof(RunId));
        sweeper->discarded[sweeper->discarded_count++] = id;
    }
}
