/* pruner.c: keeps journals and replays within the limit, and measures them as seldom as it can. */
#include "server/store/store_internal.h"

/* The part of the limit that one pruning frees beyond need, and that may arrive unmeasured. */
enum { SLACK_DIVISOR = 64 };

/* Runs in progress share the disk with an SQLite scores database, but never crowd it out. */
static uint64_t allowance(const Store *store)
{
    uint64_t half = store->limit_bytes / 2;

    if (sql_dialect(store->scores_db.sql) == SQL_POSTGRES) {
        return store->limit_bytes;
    }
    return store->limit_bytes - (store->runs_db_bytes < half ? store->runs_db_bytes : half);
}

static void prune(Job *job, Sql *sql)
{
    Pruner *pruner = (Pruner *)job;

    pruner->pruned_runs = 0;
    pruner->found_bytes = scores_db_recorded_bytes(sql);
    if (pruner->found_bytes > pruner->allowance) {
        pruner->pruned_runs =
            scores_db_prune(sql, pruner->allowance - pruner->allowance / SLACK_DIVISOR);
        pruner->found_bytes = scores_db_recorded_bytes(sql);
    }
}

static void on_pruned(Job *job)
{
    Store *store = job->owner;
    Pruner *pruner = &store->pruner;

    arena_free(&job->arena);
    pruner->is_busy = false;
    pruner->is_due = job->has_failed;
    if (store_check_scores_db_job(store, job)) {
        /* Jobs come back in order, so all that was noticed until now has been measured. */
        pruner->measured_bytes = pruner->found_bytes;
        pruner->added_bytes = 0;
        store->health.pruned_runs += pruner->pruned_runs;
    }
}

void pruner_notice(Store *store, uint64_t bytes)
{
    Pruner *pruner = &store->pruner;

    pruner->added_bytes += bytes;
    bool is_due = pruner->is_due || pruner->added_bytes > store->limit_bytes / SLACK_DIVISOR ||
                  pruner->measured_bytes + pruner->added_bytes > allowance(store);
    if (is_due && !pruner->is_busy) {
        pruner->is_busy = true;
        pruner->allowance = allowance(store);
        pruner->job.owner = store;
        worker_give(&store->scores_db, &pruner->job, prune, on_pruned);
    }
}
