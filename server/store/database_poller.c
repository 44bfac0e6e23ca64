/* database_poller.c: polls the scores database, to reconnect and to read other servers' bans. */
#include "server/store/store_internal.h"

enum { POLL_INTERVAL_MS = 2000 };

static void on_polled(Job *job)
{
    Store *store = job->owner;

    store->database_poller.is_busy = false;
    if (store_check_scores_db_job(store, job)) {
        store_apply_bans(store, &store->database_poller.bans);
        if (!store->database_poller.is_read_only) {
            store_check_recovery(store, store->database_poller.recorded_runs);
        }
        scheduler_notify(store, STORE_EVENT_POLLED);
    }
    store->database_poller.recorded_runs = store->health.recorded_runs;
    arena_free(&job->arena);
}

static void poll_bans(Job *job, Sql *sql)
{
    DatabasePoller *poller = (DatabasePoller *)job;

    scores_db_list_bans(sql, &poller->bans);
    poller->is_read_only = sql_is_read_only(sql);
}

void database_poller_wake(Store *store)
{
    if (!store->database_poller.is_busy) {
        store->database_poller.is_busy = true;
        worker_submit(&store->scores_db, &store->database_poller.job, poll_bans, on_polled);
    }
}

static void on_timer(uv_timer_t *timer)
{
    database_poller_wake(timer->data);
}

void database_poller_wake_later(Store *store)
{
    if (!store->is_closing && !uv_is_active((uv_handle_t *)&store->database_poller.timer)) {
        uv_timer_start(&store->database_poller.timer, on_timer, POLL_INTERVAL_MS, 0);
    }
}

void database_poller_init(Store *store, uv_loop_t *loop)
{
    uv_timer_init(loop, &store->database_poller.timer);
    uv_unref((uv_handle_t *)&store->database_poller.timer);
    store->database_poller.timer.data = store->database_poller.job.owner = store;
    store->database_poller.job.reconnects = true;
}
