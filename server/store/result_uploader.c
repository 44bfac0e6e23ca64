/*
 * result_uploader.c: a run leaves the runs database only once the scores database has it, and the
 * scores database ignores a run that it has seen. So whatever stops halfway, each arrives exactly
 * once.
 */
#include "server/store/store_internal.h"

static void fetch(Store *store);

static void rest(Store *store)
{
    arena_free(&store->result_uploader.job.arena);
    store->result_uploader.is_busy = false;
}

static void on_recorded(Job *job)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    if (!store_check_scores_db_job(store, job)) {
        result_uploader->has_result = false;
        rest(store);
        return;
    }
    if (result_uploader->was_new) {
        const RunFacts *facts = &result_uploader->result.facts;
        bool may_add_content = !key_equal(&facts->content_hash, &result_uploader->last_content);

        result_uploader->last_content = facts->content_hash;
        store->health.recorded_runs++;
        pruner_notice(store, result_uploader->result.journal.size +
                                 (may_add_content ? facts->content.size : 0));
        score_verifier_wake(store);
    }
    fetch(store);
}

static void record(Job *job, Sql *sql)
{
    ResultUploader *result_uploader = &((Store *)job->owner)->result_uploader;
    result_uploader->was_new = scores_db_add_run(sql, &result_uploader->result);
}

static void on_fetched(Job *job)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    if (job->has_failed) {
        journal_writer_check_job(store, job);
        store_retry_later(store);
        result_uploader->has_result = false;
        rest(store);
        return;
    }
    if (store->journal_writer.writing.count == 0) {
        journal_writer_check_job(store, job); /* no batch will come to say that all is well again */
    }
    store->health.waiting_runs = result_uploader->counts.ended_runs;
    store->health.pruned_runs += result_uploader->shed_journals;
    store->runs_db_bytes = result_uploader->counts.journal_bytes;
    if (result_uploader->has_result) {
        worker_give(&store->scores_db, job, record, on_recorded);
    } else if (result_uploader->is_wanted) {
        fetch(store);
    } else {
        rest(store);
    }
}

static void trade_for_next(Job *job, Sql *sql)
{
    Store *store = job->owner;
    ResultUploader *result_uploader = &store->result_uploader;

    if (result_uploader->has_result) {
        runs_db_forget(sql, result_uploader->result.facts.id);
    }
    result_uploader->counts = runs_db_counts(sql);
    result_uploader->shed_journals = 0;
    /* The limit holds on this disk too, however long the database stays away. */
    while (result_uploader->is_offline &&
           result_uploader->counts.journal_bytes > store->limit_bytes &&
           runs_db_drop_oldest_journal(sql)) {
        result_uploader->counts = runs_db_counts(sql);
        result_uploader->shed_journals++;
    }
    result_uploader->has_result = runs_db_next_result(sql, &result_uploader->result);
}

static void fetch(Store *store)
{
    ResultUploader *result_uploader = &store->result_uploader;

    arena_free(&result_uploader->job.arena);
    result_uploader->is_wanted = false;
    result_uploader->is_offline = !store->health.is_database_up;
    worker_give(&store->runs_db, &result_uploader->job, trade_for_next, on_fetched);
}

void result_uploader_wake(Store *store)
{
    store->result_uploader.is_wanted = true;
    if (!store->result_uploader.is_busy) {
        store->result_uploader.is_busy = true;
        store->result_uploader.job.owner = store;
        fetch(store);
    }
}
