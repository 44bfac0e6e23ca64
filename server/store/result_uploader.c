/*
 * result_uploader.c: a run leaves the runs database only once the scores database has it, and the
 * scores database ignores a run that it has seen. So whatever stops halfway, each arrives exactly
 * once. No run holds up the others: after a failure the next goes first, and one that the scores
 * database refuses leaves the queue for a while.
 */
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <inttypes.h>

enum { REQUEUE_FIRST_MS = 2000, REQUEUE_LONGEST_MS = 10 * 60 * 1000 };

static void read_next(Store *store);

static void become_idle(Store *store)
{
    arena_free(&store->result_uploader.job.arena);
    store->result_uploader.is_busy = false;
}

static void on_uploaded(Job *job)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    result_uploader->was_refused = job->was_refused;
    if (job->was_refused) {
        log_line(LOG_ERROR, "%s refuses run %" PRIu64 ": %s. It stays in %s for another try",
                 sql_name(store->scores_db.sql), result_uploader->result.facts.id, job->problem,
                 sql_name(store->runs_db.sql));
        store->health.errors++;
        read_next(store);
        return;
    }
    if (!store_check_scores_db_job(store, job)) {
        result_uploader->skipped++;
        result_uploader->has_result = false;
        become_idle(store);
        return;
    }
    if (result_uploader->was_superseded) {
        store_report_superseded(store, result_uploader->result.facts.id);
    }
    if (result_uploader->was_new) {
        const RunFacts *facts = &result_uploader->result.facts;
        bool may_add_content = !key_equal(&facts->content_hash, &result_uploader->last_content);

        result_uploader->last_content = facts->content_hash;
        store->health.recorded_runs++;
        store->unmeasured_bytes +=
            result_uploader->result.journal.size + (may_add_content ? facts->content.size : 0);
        scheduler_notify(store, STORE_EVENT_RESULT_UPLOADED);
    }
    read_next(store);
}

static void upload(Job *job, Sql *sql)
{
    ResultUploader *result_uploader = &((Store *)job->owner)->result_uploader;
    const EndedRun *result = &result_uploader->result;

    result_uploader->was_superseded = !saved_runs_withdraw(sql, result->facts.id, result->standing);
    result_uploader->was_new = !result_uploader->was_superseded && scores_db_add_run(sql, result);
}

static void on_read(Job *job)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    if (!store_check_runs_db_read(store, job)) {
        result_uploader->has_result = false;
        become_idle(store);
        return;
    }
    store->health.waiting_runs = result_uploader->counts.ended_runs;
    store->health.refused_runs = result_uploader->counts.refused_runs;
    if (store->health.refused_runs > 0) {
        scheduler_notify(store, STORE_EVENT_RESULTS_REFUSED);
    } else if (store->health.waiting_runs == 0) {
        result_uploader->requeue_at_ms = result_uploader->requeue_delay_ms = 0;
    }
    store->health.pruned_runs += result_uploader->dropped_journals;
    store->runs_db_bytes = result_uploader->counts.journal_bytes;
    if (store->is_closing && uv_hrtime() > store->close_deadline_ns) {
        result_uploader->has_result = false;
        become_idle(store);
    } else if (result_uploader->has_result) {
        worker_submit(&store->scores_db, job, upload, on_uploaded);
    } else if (result_uploader->must_run_again) {
        read_next(store);
    } else {
        become_idle(store);
    }
}

static void delete_and_read_next(Job *job, Sql *sql)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    if (result_uploader->requeues_refused) {
        runs_db_requeue_refused(sql);
        result_uploader->requeues_refused = false;
    }
    if (result_uploader->has_result && result_uploader->was_refused) {
        runs_db_mark_refused(sql, result_uploader->result.facts.id);
    } else if (result_uploader->has_result) {
        runs_db_delete_run(sql, result_uploader->result.facts.id);
    }
    result_uploader->counts = runs_db_counts(sql);
    result_uploader->dropped_journals = 0;
    /* The limit holds on this disk too, however long the database is unreachable. */
    while (result_uploader->is_database_down &&
           result_uploader->counts.journal_bytes > store->limit_bytes &&
           runs_db_drop_oldest_journal(sql)) {
        result_uploader->counts = runs_db_counts(sql);
        result_uploader->dropped_journals++;
    }
    if (result_uploader->skipped >= result_uploader->counts.ended_runs) {
        result_uploader->skipped = 0;
    }
    result_uploader->has_result =
        runs_db_next_result(sql, result_uploader->skipped, &result_uploader->result);
}

static void read_next(Store *store)
{
    ResultUploader *result_uploader = &store->result_uploader;

    arena_free(&result_uploader->job.arena);
    result_uploader->must_run_again = false;
    result_uploader->is_database_down = !store->health.is_database_up;
    worker_submit(&store->runs_db, &result_uploader->job, delete_and_read_next, on_read);
}

void result_uploader_wake(Store *store)
{
    store->result_uploader.must_run_again = true;
    if (!store->result_uploader.is_busy) {
        store->result_uploader.is_busy = true;
        store->result_uploader.job.owner = store;
        read_next(store);
    }
}

/* Ever less often, since the same run will most likely be refused again. */
void result_uploader_retry_refused(Store *store)
{
    ResultUploader *result_uploader = &store->result_uploader;
    uint64_t now_ms = uv_now(store->database_poller.timer.loop);
    uint64_t delay_ms = 2 * result_uploader->requeue_delay_ms + REQUEUE_FIRST_MS;

    if (store->health.refused_runs > 0 && !result_uploader->is_busy &&
        now_ms >= result_uploader->requeue_at_ms) {
        result_uploader->requeue_delay_ms =
            delay_ms < REQUEUE_LONGEST_MS ? delay_ms : REQUEUE_LONGEST_MS;
        result_uploader->requeue_at_ms = now_ms + result_uploader->requeue_delay_ms;
        result_uploader->requeues_refused = true;
        result_uploader_wake(store);
    }
}
