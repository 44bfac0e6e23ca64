/* pruner.c: keeps recordings and runs within their limits, and measures as seldom as it can. */
#include "server/store/store_internal.h"

/* The part of the limit that one pruning frees beyond need, and that may arrive unmeasured. */
enum { SLACK_DIVISOR = 64 };
/* How many runs may arrive before they are counted again. */
enum { UNCOUNTED_RUNS_MAX = 1000 };

/* Runs in progress share the limit with the ended ones, which get at least half. */
static uint64_t open_runs_share(const Store *store, uint64_t bytes)
{
    return bytes < store->limit_bytes / 2 ? bytes : store->limit_bytes / 2;
}

/* For the scores database, which as PostgreSQL holds the runs in progress that count. */
static uint64_t budget_bytes(const Store *store)
{
    if (sql_dialect(store->scores_db.sql) == SQL_POSTGRES) {
        return store->limit_bytes;
    }
    return store->limit_bytes - open_runs_share(store, store->runs_db_bytes);
}

static void prune(Job *job, Sql *sql)
{
    Pruner *pruner = (Pruner *)job;
    uint64_t budget = pruner->budget_bytes;

    pruner->pruned_runs = 0;
    pruner->has_more_to_delete = scores_db_delete_off_board_runs(sql, OFF_BOARD_RUNS_MAX);

    uint64_t saved = open_runs_share(job->owner, saved_runs_bytes(sql));
    pruner->found_bytes = saved + scores_db_recorded_bytes(sql);
    if (pruner->found_bytes > budget) {
        pruner->pruned_runs = scores_db_prune(sql, budget - budget / SLACK_DIVISOR - saved);
        pruner->found_bytes = saved + scores_db_recorded_bytes(sql);
    }
}

static void on_pruned(Job *job)
{
    Store *store = job->owner;
    Pruner *pruner = &store->pruner;

    arena_free(&job->arena);
    pruner->is_busy = false;
    pruner->is_due = job->has_failed || pruner->has_more_to_delete;
    if (store_check_scores_db_job(store, job)) {
        /* Jobs come back in order, so every byte added until now has been measured. */
        store->measured_bytes = pruner->found_bytes;
        store->unmeasured_bytes = 0;
        store->health.pruned_runs += pruner->pruned_runs;
    }
}

void pruner_wake(Store *store)
{
    Pruner *pruner = &store->pruner;

    bool is_due = pruner->is_due ||
                  store->health.recorded_runs - pruner->recorded_runs >= UNCOUNTED_RUNS_MAX ||
                  store->unmeasured_bytes > store->limit_bytes / SLACK_DIVISOR ||
                  store->measured_bytes + store->unmeasured_bytes > budget_bytes(store);
    if (is_due && !pruner->is_busy) {
        pruner->is_busy = true;
        pruner->recorded_runs = store->health.recorded_runs;
        pruner->budget_bytes = budget_bytes(store);
        pruner->job.owner = store;
        worker_submit(&store->scores_db, &pruner->job, prune, on_pruned);
    }
}
