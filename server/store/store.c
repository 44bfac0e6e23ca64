/* store.c: opens the databases, brings runs back, and at the end leaves nothing unsaved. */
#include "server/store/folder.h"
#include "server/store/parts.h"
#include "shared/log.h"
#include "shared/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* One that is only away does not stop the start: the patrol will report it, and find it. */
static Sql *open_postgres(const char *url)
{
    Sql *sql = sql_for_postgres(url, &ledger_schema);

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
    int lock = folder_claim(def->folder);

    if (lock < 0) {
        return NULL;
    }
    Sql *ledger = def->database != NULL ? open_postgres(def->database)
                                        : folder_open(def->folder, LEDGER_FILE, &ledger_schema);
    Sql *spool = ledger == NULL ? NULL : folder_open(def->folder, SPOOL_FILE, &spool_schema);
    if (spool == NULL) {
        sql_free(ledger);
        (void)close(lock);
        return NULL;
    }
    Store *store = allocate(1, sizeof *store);
    size_t folder_size = strlen(def->folder) + 1;
    *store = (Store){
        .folder = memcpy(allocate(folder_size, 1), def->folder, folder_size),
        .folder_lock = lock,
        .limit_bytes = def->limit_bytes,
        .health = {.is_saving = true, .is_database_up = true},
        .pruner.is_due = true,
    };
    worker_start(&store->spool, def->loop, spool);
    worker_start(&store->ledger, def->loop, ledger);
    worker_start(&store->judge, def->loop, NULL);
    scribe_start(store, def->loop);
    patrol_start(store, def->loop);
    return store;
}

static void restore_run(Store *store, RunId id)
{
    Sql *sql = store->spool.sql;
    Arena arena = {0};
    SavedRun run;

    sql_begin(sql, &arena);
    bool is_saved = spool_saved_run(sql, id, &run);
    if (!sql_end(sql)) {
        log_line(LOG_ERROR, "cannot read run %" PRIu64 ": %s", id, sql_problem(sql));
    } else if (is_saved && lobby_restore(store->lobby, &run)) {
        store->health.restored_runs++;
    } else {
        Archive archive = store_archive(store);
        archive.close(archive.context, id);
    }
    arena_free(&arena);
}

static void restore_runs(Store *store)
{
    Sql *sql = store->spool.sql;
    Arena arena = {0};

    sql_begin(sql, &arena);
    spool_sort(sql);
    sql_end(sql); /* on a full disk, reading is only slower */
    sql_begin(sql, &arena);
    const SqlRow *runs = spool_open_runs(sql);
    sql_end(sql);

    for (const SqlRow *run = runs; run != NULL; run = run->next) {
        restore_run(store, (RunId)run->values[0].integer);
    }
    if (runs != NULL) {
        log_line(LOG_INFO,
                 "runs brought back: %" PRIu64 "; closed with their scores kept: %" PRIu64,
                 store->health.restored_runs, sql_count(runs) - store->health.restored_runs);
    }
    arena_free(&arena);
}

static void read_bans(Store *store)
{
    Arena arena = {0};
    StoreAnswer list = {0};

    sql_begin(store->ledger.sql, &arena);
    ledger_list_bans(store->ledger.sql, &list);
    sql_end(store->ledger.sql);
    store_spread_bans(store, &list);
    arena_free(&arena);
}

/* No worker has had a job yet, so this thread may use their connections. */
void store_attach(Store *store, Lobby *lobby)
{
    store->lobby = lobby;
    read_bans(store);
    restore_runs(store);
    patrol_go(store);
    courier_wake(store);
}

/* A job on one worker may lead to a job on another. */
static void finish_all_jobs(Store *store)
{
    while (store->spool.job_count + store->ledger.job_count + store->judge.job_count > 0) {
        worker_finish(&store->spool);
        worker_finish(&store->ledger);
        worker_finish(&store->judge);
    }
}

static void save_the_rest(Store *store)
{
    /* The batch under way, one that failed before, and the one that is filling. */
    for (int batch = 0; batch < 3; batch++) {
        scribe_flush(store);
        worker_finish(&store->spool);
    }
    finish_all_jobs(store);
    if (store->health.waiting_runs > 0) {
        patrol_go(store);
        finish_all_jobs(store);
    }

    if (store->scribe.writing.count > 0) {
        log_line(LOG_ERROR, "stopping with %" PRIu64 " bytes of runs that could not be written",
                 store_health(store).unsaved_bytes);
    }
    if (store->health.waiting_runs > 0) {
        log_line(LOG_WARNING, "results left in %s for the next start: %" PRIu64,
                 sql_name(store->spool.sql), store->health.waiting_runs);
    }
}

void store_close(Store *store)
{
    uv_loop_t *loop = store->scribe.timer.loop;

    store->lobby = NULL;
    store->is_closing = true;
    uv_close((uv_handle_t *)&store->scribe.timer, NULL);
    uv_close((uv_handle_t *)&store->patrol.timer, NULL);
    save_the_rest(store);

    worker_stop(&store->spool);
    worker_stop(&store->ledger);
    worker_stop(&store->judge);
    uv_run(loop, UV_RUN_NOWAIT);
    sql_free(store->spool.sql);
    sql_free(store->ledger.sql);
    (void)close(store->folder_lock);

    backlog_clear(&store->scribe.filling);
    backlog_clear(&store->scribe.writing);
    free((void *)store->examiner.inquiry.replay.data);
    free(store->bans);
    free(store->folder);
    free(store);
}

StoreHealth store_health(const Store *store)
{
    const Backlog *backlogs[] = {&store->scribe.filling, &store->scribe.writing};
    StoreHealth health = store->health;

    for (size_t i = 0; i < COUNT_OF(backlogs); i++) {
        health.unsaved_bytes += backlog_bytes(backlogs[i]);
        health.lost_journals += backlogs[i]->lost_journals;
        health.lost_runs += backlogs[i]->lost_runs;
    }
    health.stored_bytes =
        store->pruner.measured_bytes + store->pruner.added_bytes + store->spooled_bytes;
    return health;
}

bool store_has_delivered(const Store *store)
{
    return store->scribe.filling.count + store->scribe.writing.count == 0 &&
           !store->courier.is_busy && store->health.waiting_runs == 0;
}
