/* store_health.c: tracks whether each database works, and logs when that changes. */
#include "server/store/store_internal.h"
#include "shared/log.h"
#include "shared/numbers.h"

bool store_check_runs_db_write(Store *store, const Job *job)
{
    const char *name = sql_name(store->runs_db.sql);

    if (job->has_failed && store->health.is_saving) {
        log_line(LOG_ERROR, "cannot write %s: %s. Play goes on, and runs wait in memory", name,
                 job->problem);
    } else if (!job->has_failed && !store->health.is_saving) {
        log_line(LOG_INFO, "%s takes writes again", name);
    }
    store->health.errors += job->has_failed;
    store->health.is_saving = !job->has_failed;
    return !job->has_failed;
}

bool store_check_runs_db_read(Store *store, const Job *job)
{
    /* While a batch is waiting, only its write can show that the disk has recovered. */
    if (job->has_failed || store->journal_writer.writing.count == 0) {
        store_check_runs_db_write(store, job);
    }
    if (job->has_failed) {
        scheduler_notify(store, STORE_EVENT_JOB_FAILED);
    }
    return !job->has_failed;
}

bool store_check_scores_db_job(Store *store, const Job *job)
{
    if (!job->has_failed) {
        return true;
    }
    if (store->health.is_database_up) {
        log_line(LOG_ERROR, "cannot use %s: %s. Play goes on, and results wait in %s",
                 sql_name(store->scores_db.sql), job->problem, sql_name(store->runs_db.sql));
    }
    store->health.is_database_up = false;
    store->health.errors++;
    scheduler_notify(store, STORE_EVENT_JOB_FAILED);
    return false;
}

/* A full disk can still be read, so a poll that succeeds is not enough. */
void store_check_recovery(Store *store, uint64_t recorded_runs_before)
{
    bool has_pending_writes =
        store->score_verifier.has_unsaved_verification || store->health.waiting_runs > 0;
    bool has_uploaded = store->health.recorded_runs != recorded_runs_before;

    if (!store->health.is_database_up && (has_uploaded || !has_pending_writes)) {
        store->health.is_database_up = true;
        log_line(LOG_INFO, "%s is in use again", sql_name(store->scores_db.sql));
    }
}

StoreHealth store_health(const Store *store)
{
    const WriteQueue *queues[] = {&store->journal_writer.filling, &store->journal_writer.writing};
    StoreHealth health = store->health;

    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        health.unsaved_bytes += write_queue_bytes(queues[i]);
        health.lost_journals += queues[i]->lost_journals;
        health.lost_runs += queues[i]->lost_runs;
    }
    health.stored_bytes = store->measured_bytes + store->unmeasured_bytes + store->runs_db_bytes;
    return health;
}

bool store_has_delivered(const Store *store)
{
    return store->journal_writer.filling.count + store->journal_writer.writing.count == 0 &&
           !store->result_uploader.is_busy &&
           store->health.waiting_runs + store->health.refused_runs == 0;
}
