/*
 * courier.c: a run leaves the spool only once the ledger has it, and the ledger ignores a run that
 * it has seen. So whatever stops halfway, each arrives exactly once.
 */
#include "server/store/parts.h"

static void fetch(Store *store);

static void rest(Store *store)
{
    arena_free(&store->courier.job.arena);
    store->courier.is_busy = false;
}

static void on_recorded(Job *job)
{
    Store *store = job->owner;
    Courier *courier = &store->courier;

    if (!store_check_ledger_job(store, job)) {
        courier->has_result = false;
        rest(store);
        return;
    }
    if (courier->was_new) {
        const RunFacts *facts = &courier->result.facts;
        bool may_add_content = !key_equal(&facts->content_hash, &courier->last_content);

        courier->last_content = facts->content_hash;
        store->health.recorded_runs++;
        pruner_notice(store,
                      courier->result.journal.size + (may_add_content ? facts->content.size : 0));
        examiner_wake(store);
    }
    fetch(store);
}

static void record(Job *job, Sql *sql)
{
    Courier *courier = &((Store *)job->owner)->courier;
    courier->was_new = ledger_record(sql, &courier->result);
}

static void on_fetched(Job *job)
{
    Store *store = job->owner;
    Courier *courier = &store->courier;

    if (job->has_failed) {
        scribe_check_job(store, job);
        store_retry_later(store);
        courier->has_result = false;
        rest(store);
        return;
    }
    if (store->scribe.writing.count == 0) {
        scribe_check_job(store, job); /* no batch will come to say that all is well again */
    }
    store->health.waiting_runs = courier->census.ended_runs;
    store->health.pruned_runs += courier->shed_journals;
    store->spooled_bytes = courier->census.journal_bytes;
    if (courier->has_result) {
        worker_give(&store->ledger, job, record, on_recorded);
    } else if (courier->is_wanted) {
        fetch(store);
    } else {
        rest(store);
    }
}

static void trade_for_next(Job *job, Sql *sql)
{
    Store *store = job->owner;
    Courier *courier = &store->courier;

    if (courier->has_result) {
        spool_forget(sql, courier->result.facts.id);
    }
    courier->census = spool_census(sql);
    courier->shed_journals = 0;
    /* The limit holds on this disk too, however long the database stays away. */
    while (courier->is_stranded && courier->census.journal_bytes > store->limit_bytes &&
           spool_shed(sql)) {
        courier->census = spool_census(sql);
        courier->shed_journals++;
    }
    courier->has_result = spool_next_result(sql, &courier->result);
}

static void fetch(Store *store)
{
    Courier *courier = &store->courier;

    arena_free(&courier->job.arena);
    courier->is_wanted = false;
    courier->is_stranded = !store->health.is_database_up;
    worker_give(&store->spool, &courier->job, trade_for_next, on_fetched);
}

void courier_wake(Store *store)
{
    store->courier.is_wanted = true;
    if (!store->courier.is_busy) {
        store->courier.is_busy = true;
        store->courier.job.owner = store;
        fetch(store);
    }
}
