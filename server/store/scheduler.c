/* scheduler.c: decides which of the store's tasks run after each event. No task starts another. */
#include "server/store/store_internal.h"

static void after_poll(Store *store)
{
    if (store->health.waiting_runs > 0 || !store->health.is_saving) {
        result_uploader_wake(store);
    }
    result_uploader_retry_refused(store);
    score_verifier_wake(store);
    pruner_wake(store);
    run_sweeper_wake(store);
    /* Other servers change only a PostgreSQL database, so a working SQLite one needs no polls. */
    if (sql_dialect(store->scores_db.sql) == SQL_POSTGRES || !store->health.is_database_up ||
        store->health.refused_runs > 0) {
        database_poller_wake_later(store);
    }
}

void scheduler_notify(Store *store, StoreEvent event)
{
    switch (event) {
    case STORE_EVENT_ATTACHED:
        backup_timer_start(store);
        database_poller_wake(store);
        result_uploader_wake(store);
        break;
    case STORE_EVENT_WRITE_ENDED:
        run_saver_continue(store);
        run_sweeper_wake(store);
        break;
    case STORE_EVENT_RESULTS_WRITTEN:
        result_uploader_wake(store);
        break;
    case STORE_EVENT_RESULT_UPLOADED:
    case STORE_EVENT_RUN_REMOVED:
        pruner_wake(store);
        score_verifier_wake(store);
        break;
    case STORE_EVENT_VERIFICATION_SAVED:
        pruner_wake(store);
        break;
    case STORE_EVENT_POLLED:
        after_poll(store);
        break;
    case STORE_EVENT_RESULTS_REFUSED:
    case STORE_EVENT_JOB_FAILED:
        run_sweeper_postpone(store);
        database_poller_wake_later(store);
        break;
    case STORE_EVENT_CLOSING:
        journal_writer_wake(store);
        break;
    case STORE_EVENT_CLOSING_WITH_RESULTS:
        database_poller_wake(store);
        break;
    }
}
