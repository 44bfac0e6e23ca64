/*
 * eraser.c: takes a player out of all that is stored. Their open runs end, also those that other
 * servers have saved, and move to the scores database, every run there is searched, and both
 * databases are then written afresh. Each step is a short job, so that results and queries go on
 * between them.
 */
#include "server/store/backups.h"
#include "server/store/store_internal.h"

#include <stdlib.h>

enum { RETRY_MS = 100 };

typedef struct Eraser {
    Job job;
    uv_timer_t timer;
    StoreReply reply;
    Erasure erasure;
    uint64_t flushed_at_commits; /* by when all that the lobby had handed over is written */
    uint64_t server;             /* our id in the directory */
    const OpenRun *taken_run;
    const SqlRow *local_runs;
    bool has_more;
    StoreAnswer answer;
} Eraser;

static Eraser *eraser_of(Job *job)
{
    return (Eraser *)job;
}

static void free_eraser(uv_handle_t *timer)
{
    free(timer->data);
}

/* `problem` is NULL for success. */
static void finish(Eraser *eraser, const char *problem)
{
    Store *store = eraser->job.owner;

    eraser->answer.status = problem == NULL ? STORE_OK : STORE_UNAVAILABLE;
    eraser->answer.problem = problem;
    eraser->answer.count = eraser->erasure.run_count;
    eraser->reply.answer(eraser->reply.context, &eraser->answer);
    arena_free(&eraser->job.arena);
    if (store->eraser == eraser) {
        store->eraser = NULL;
    }
    uv_close((uv_handle_t *)&eraser->timer, free_eraser);
}

static bool may_go_on(Job *job, bool has_succeeded)
{
    const Store *store = job->owner;

    if (!has_succeeded || store->is_closing) {
        finish(eraser_of(job), "The erasure is unfinished, as the log explains. Repeat it.");
        return false;
    }
    return true;
}

/* Those that have ended are gone by now, but for any that were discarded. */
static void delete_own_saved_runs(const Eraser *eraser, Sql *sql)
{
    for (const SqlRow *row = saved_runs_with(sql, &eraser->erasure.identity); row != NULL;
         row = row->next) {
        saved_runs_discard(sql, (RunId)row->values[0].integer, eraser->server);
    }
}

static void compact_scores_db(Job *job, Sql *sql)
{
    const Store *store = job->owner;

    delete_own_saved_runs(eraser_of(job), sql);
    scores_db_anonymise_ban(sql, &eraser_of(job)->erasure.identity);
    sql_compact(sql, store->folder);
    scores_db_list_bans(sql, &eraser_of(job)->answer);
    eraser_of(job)->answer.backup_count = backups_count(store->folder);
}

static void on_scores_db_compacted(Job *job)
{
    Store *store = job->owner;

    if (may_go_on(job, store_check_scores_db_job(store, job))) {
        store_apply_bans(store, &eraser_of(job)->answer);
        finish(eraser_of(job), NULL);
    }
}

static void erase_next(Job *job, Sql *sql)
{
    eraser_of(job)->has_more = scores_db_erase_next(sql, &eraser_of(job)->erasure);
}

static void on_erased(Job *job)
{
    Store *store = job->owner;
    bool has_more = eraser_of(job)->has_more;

    arena_free(&job->arena);
    if (may_go_on(job, store_check_scores_db_job(store, job))) {
        worker_submit(&store->scores_db, job, has_more ? erase_next : compact_scores_db,
                      has_more ? on_erased : on_scores_db_compacted);
    }
}

static void compact_runs_db(Job *job, Sql *sql)
{
    sql_compact(sql, ((const Store *)job->owner)->folder);
}

static void on_runs_db_compacted(Job *job)
{
    Store *store = job->owner;

    if (may_go_on(job, store_check_runs_db_read(store, job))) {
        worker_submit(&store->scores_db, job, erase_next, on_erased);
    }
}

static void on_timer(uv_timer_t *timer);

static void find_local_runs(Job *job, Sql *sql)
{
    eraser_of(job)->local_runs = runs_db_runs_with(sql, &eraser_of(job)->erasure.identity);
}

static bool has_refused_run(const SqlRow *row)
{
    while (row != NULL && row->values[1].integer == 0) {
        row = row->next;
    }
    return row != NULL;
}

static void on_local_runs_found(Job *job)
{
    Store *store = job->owner;
    Eraser *eraser = eraser_of(job);

    if (!may_go_on(job, store_check_runs_db_read(store, job))) {
        return;
    }
    /* A journal may hold somebody whom its room has forgotten, or who has come back since. */
    for (const SqlRow *row = eraser->local_runs; row != NULL; row = row->next) {
        eraser->answer.ended_runs +=
            lobby_erase(store->lobby, &eraser->erasure.identity, (RunId)row->values[0].integer);
    }
    if (has_refused_run(eraser->local_runs)) {
        finish(eraser,
               "The database refuses one of their runs, as the log explains. Mend that first.");
    } else if (eraser->local_runs == NULL) {
        worker_submit(&store->runs_db, job, compact_runs_db, on_runs_db_compacted);
    } else {
        uv_timer_start(&eraser->timer, on_timer, RETRY_MS, 0);
    }
}

static void on_timer(uv_timer_t *timer)
{
    Eraser *eraser = timer->data;
    Store *store = eraser->job.owner;

    if (!may_go_on(&eraser->job, store->health.is_saving && store->health.is_database_up)) {
        return;
    }
    if (store->health.commits < eraser->flushed_at_commits) {
        uv_timer_start(timer, on_timer, RETRY_MS, 0);
    } else {
        arena_free(&eraser->job.arena);
        worker_submit(&store->runs_db, &eraser->job, find_local_runs, on_local_runs_found);
    }
}

static void take_saved_run(Job *job, Sql *sql)
{
    Eraser *eraser = eraser_of(job);
    const SqlRow *row = saved_runs_with(sql, &eraser->erasure.identity);

    while (row != NULL && (uint64_t)row->values[1].integer == eraser->server) {
        row = row->next;
    }
    eraser->taken_run =
        row == NULL ? NULL
                    : saved_runs_take(sql, (RunId)row->values[0].integer, eraser->server, NULL);
}

static void on_saved_run_taken(Job *job)
{
    Store *store = job->owner;
    Eraser *eraser = eraser_of(job);

    if (!may_go_on(job, store_check_scores_db_job(store, job))) {
        return;
    }
    if (eraser->taken_run == NULL) {
        eraser->flushed_at_commits = journal_writer_flush(store);
        uv_timer_start(&eraser->timer, on_timer, 0, 0);
        return;
    }
    store_end_taken_run(store, eraser->taken_run);
    eraser->answer.ended_runs++;
    arena_free(&job->arena);
    worker_submit(&store->scores_db, job, take_saved_run, on_saved_run_taken);
}

static void refuse_second(Job *job)
{
    finish(eraser_of(job), "Another erasure is under way. Try again when it has ended.");
}

void store_erase(Store *store, const Key *identity, StoreReply reply)
{
    Eraser *eraser = allocate(1, sizeof *eraser);

    *eraser = (Eraser){.job.owner = store,
                       .reply = reply,
                       .erasure.identity = *identity,
                       /* Outside a directory, one that no server has, for the runs it takes. */
                       .server = store->run_saver.server != 0 ? store->run_saver.server : 1};
    uv_timer_init(store->journal_writer.timer.loop, &eraser->timer);
    uv_unref((uv_handle_t *)&eraser->timer);
    eraser->timer.data = eraser;
    if (store->eraser != NULL) {
        worker_skip(&store->scores_db, &eraser->job, refuse_second);
        return;
    }
    store->eraser = eraser;
    eraser->answer.ended_runs = lobby_erase(store->lobby, identity, 0);
    worker_submit(&store->scores_db, &eraser->job, take_saved_run, on_saved_run_taken);
}

void eraser_stop(Store *store)
{
    if (store->eraser != NULL && uv_is_active((uv_handle_t *)&store->eraser->timer)) {
        may_go_on(&store->eraser->job, false);
    }
}
