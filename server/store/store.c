/* store.c: opens the databases, restores open runs, and saves what is pending at the close. */
#include "server/store/data_folder.h"
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLOSE_UPLOADS_NS UINT64_C(5000000000)

/* An unreachable database does not stop the start: the poller reports it, and reconnects. */
static Sql *open_postgres(const char *url)
{
    Sql *sql = sql_for_postgres(url, &scores_db_schema);

    if (sql != NULL && sql_connect(sql) == SQL_REFUSED) {
        log_line(LOG_ERROR, "cannot use %s: %s. It has been left as it was", sql_name(sql),
                 sql_problem(sql));
        sql_free(sql);
        return NULL;
    }
    return sql;
}

Store *store_open(const StoreDef *def)
{
    int lock = data_folder_lock(def->folder, "Each server needs a --data folder of its own");

    if (lock < 0) {
        return NULL;
    }
    Sql *scores_db = def->database != NULL ? open_postgres(def->database)
                                           : data_folder_open_scores_db(def->folder);
    Sql *runs_db = scores_db == NULL ? NULL : data_folder_open_runs_db(def->folder);
    if (runs_db == NULL) {
        sql_free(scores_db);
        (void)close(lock);
        return NULL;
    }
    Store *store = allocate(1, sizeof *store);
    size_t folder_size = strlen(def->folder) + 1;
    *store = (Store){
        .folder = memcpy(allocate(folder_size, 1), def->folder, folder_size),
        .folder_lock = lock,
        .is_in_fleet = def->is_in_fleet,
        .is_folder_temporary = def->is_folder_temporary,
        .limit_bytes = def->limit_bytes,
        .health = {.is_saving = true, .is_database_up = true},
        .pruner.is_due = true,
    };
    worker_start(&store->runs_db, def->loop, runs_db);
    worker_start(&store->scores_db, def->loop, scores_db);
    worker_start(&store->replay_worker, def->loop, NULL);
    journal_writer_init(store, def->loop);
    database_poller_init(store, def->loop);
    backup_timer_init(store, def);
    run_saver_init(store, def->loop);
    return store;
}

int store_apply_bans(Store *store, const StoreAnswer *list)
{
    Ban *bans = allocate(list->count, sizeof *bans);

    for (size_t i = 0; i < list->count; i++) {
        bans[i] = list->bans[i].who;
    }
    bool has_changed =
        list->count != store->ban_count ||
        (list->count > 0 && memcmp(bans, store->bans, list->count * sizeof *bans) != 0);
    free(store->bans);
    store->bans = bans;
    store->ban_count = list->count;
    return has_changed && store->lobby != NULL ? lobby_set_bans(store->lobby, bans, list->count)
                                               : 0;
}

static void read_bans(Store *store)
{
    Arena arena = {0};
    StoreAnswer list = {0};

    sql_begin(store->scores_db.sql, &arena);
    scores_db_list_bans(store->scores_db.sql, &list);
    sql_end(store->scores_db.sql);
    store_apply_bans(store, &list);
    arena_free(&arena);
}

/* No worker has had a job yet, so this thread may use their connections. */
void store_attach(Store *store, Lobby *lobby)
{
    store->lobby = lobby;
    read_bans(store);
    store_restore_own_runs(store);
    scheduler_notify(store, STORE_EVENT_ATTACHED);
}

/* A job on one worker may lead to a job on another. */
static void finish_all_jobs(Store *store)
{
    while (store->runs_db.job_count + store->scores_db.job_count + store->replay_worker.job_count >
           0) {
        worker_wait(&store->runs_db);
        worker_wait(&store->scores_db);
        worker_wait(&store->replay_worker);
    }
}

static void flush_at_close(Store *store)
{
    /* The batch under way, one that failed before, and the one that is filling. */
    for (int batch = 0; batch < 3; batch++) {
        scheduler_notify(store, STORE_EVENT_CLOSING);
        worker_wait(&store->runs_db);
    }
    finish_all_jobs(store);
    if (store->health.waiting_runs > 0) {
        scheduler_notify(store, STORE_EVENT_CLOSING_WITH_RESULTS);
        finish_all_jobs(store);
    }
}

/* False if any of it is lost. */
static bool report_what_is_left(const Store *store)
{
    const JournalWriter *writer = &store->journal_writer;
    const char *runs_db = sql_name(store->runs_db.sql);
    uint64_t results = store->health.waiting_runs + store->health.refused_runs;
    bool is_written = writer->writing.count + writer->filling.count == 0;

    if (!is_written) {
        log_line(LOG_ERROR, "stopping with %" PRIu64 " bytes of runs that could not be written",
                 store_health(store).unsaved_bytes);
    }
    if (results > 0 && store->is_folder_temporary) {
        log_line(LOG_ERROR, "results left in %s, which ends with the pod: %" PRIu64, runs_db,
                 results);
        return false;
    }
    if (results > 0) {
        log_line(LOG_WARNING, "results left in %s for the next start: %" PRIu64, runs_db, results);
    }
    return is_written;
}

void store_detach(Store *store)
{
    if (store->is_closing) {
        return;
    }
    store->lobby = NULL;
    store->is_closing = true;
    store->close_deadline_ns = uv_hrtime() + CLOSE_UPLOADS_NS;
    uv_close((uv_handle_t *)&store->journal_writer.timer, NULL);
    uv_close((uv_handle_t *)&store->database_poller.timer, NULL);
    uv_close((uv_handle_t *)&store->run_saver.timer, NULL);
    uv_close((uv_handle_t *)&store->backup_timer.timer, NULL);
    eraser_stop(store);
}

bool store_close(Store *store)
{
    uv_loop_t *loop = store->journal_writer.timer.loop;

    store_detach(store);
    flush_at_close(store);
    bool is_whole = report_what_is_left(store);

    worker_stop(&store->runs_db);
    worker_stop(&store->scores_db);
    worker_stop(&store->replay_worker);
    uv_run(loop, UV_RUN_NOWAIT);
    sql_free(store->runs_db.sql);
    sql_free(store->scores_db.sql);
    (void)close(store->folder_lock);

    write_queue_clear(&store->journal_writer.filling);
    write_queue_clear(&store->journal_writer.writing);
    free((void *)store->score_verifier.verify_job.replay.data);
    free(store->run_saver.due);
    free(store->run_sweeper.discarded);
    free(store->bans);
    free(store->folder);
    free(store);
    return is_whole;
}
