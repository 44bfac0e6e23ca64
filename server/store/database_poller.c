/* database_poller.c: tries again whatever has failed, and picks up what the rest of a fleet has
 * done. */
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <stdlib.h>
#include <string.h>

enum { ROUND_MS = 2000 };

void store_spread_bans(Store *store, const StoreAnswer *list)
{
    Ban *bans = allocate(list->count, sizeof *bans);

    for (size_t i = 0; i < list->count; i++) {
        bans[i] = list->bans[i].who;
    }
    bool is_news = list->count != store->ban_count ||
                   (list->count > 0 && memcmp(bans, store->bans, list->count * sizeof *bans) != 0);
    free(store->bans);
    store->bans = bans;
    store->ban_count = list->count;
    if (is_news && store->lobby != NULL) {
        lobby_set_bans(store->lobby, bans, list->count);
    }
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
    store_retry_later(store);
    return false;
}

/* A full disk can still be read, so a round that succeeds is not enough. */
static void judge_recovery(Store *store)
{
    bool has_arrears = store->score_verifier.has_unsaved_verdict || store->health.waiting_runs > 0;
    bool has_delivered = store->health.recorded_runs != store->database_poller.recorded_runs;

    if (!store->health.is_database_up && (has_delivered || !has_arrears)) {
        store->health.is_database_up = true;
        log_line(LOG_INFO, "%s is in use again", sql_name(store->scores_db.sql));
    }
}

static void on_back(Job *job)
{
    Store *store = job->owner;

    store->database_poller.is_busy = false;
    if (store_check_scores_db_job(store, job)) {
        store_spread_bans(store, &store->database_poller.bans);
        judge_recovery(store);
        if (store->health.waiting_runs > 0 || !store->health.is_saving) {
            result_uploader_wake(store);
        }
        score_verifier_wake(store);
        pruner_notice(store, 0);
    }
    store->database_poller.recorded_runs = store->health.recorded_runs;
    arena_free(&job->arena);
    if (sql_dialect(store->scores_db.sql) == SQL_POSTGRES || !store->health.is_database_up) {
        store_retry_later(store);
    }
}

static void look_around(Job *job, Sql *sql)
{
    scores_db_list_bans(sql, &((DatabasePoller *)job)->bans);
}

void database_poller_go(Store *store)
{
    if (!store->database_poller.is_busy) {
        store->database_poller.is_busy = true;
        worker_give(&store->scores_db, &store->database_poller.job, look_around, on_back);
    }
}

static void on_timer(uv_timer_t *timer)
{
    database_poller_go(timer->data);
}

void store_retry_later(Store *store)
{
    if (!store->is_closing && !uv_is_active((uv_handle_t *)&store->database_poller.timer)) {
        uv_timer_start(&store->database_poller.timer, on_timer, ROUND_MS, 0);
    }
}

void database_poller_start(Store *store, uv_loop_t *loop)
{
    uv_timer_init(loop, &store->database_poller.timer);
    uv_unref((uv_handle_t *)&store->database_poller.timer);
    store->database_poller.timer.data = store->database_poller.job.owner = store;
    store->database_poller.job.reconnects = true;
}
