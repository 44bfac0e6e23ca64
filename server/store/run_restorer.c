/* run_restorer.c: gives the lobby runs to go on with: this server's own, and those it has taken. */
#include "server/store/standing_codec.h"
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <inttypes.h>

static bool restore(Store *store, const OpenRun *run)
{
    Standing standing = standing_decode(run->standing);
    size_t tail_at = run->checkpoint_at - run->journal_from;

    return tail_at <= run->journal.size &&
           lobby_restore(store->lobby,
                         &(SavedRun){
                             .id = run->facts.id,
                             .content = run->facts.content,
                             .checkpoint = run->checkpoint,
                             .tail = {run->journal.data + tail_at, run->journal.size - tail_at},
                             .has_bots = standing.has_bots,
                             .generation = standing.generation,
                         });
}

static void close_run(Store *store, RunId id)
{
    Archive archive = store_archive(store);
    archive.close(archive.context, id);
}

/* This server may still be playing an earlier generation of it. */
static void replace_own_copy(Store *store, const OpenRun *run)
{
    if (store->lobby != NULL) {
        lobby_give_up_run(store->lobby, run->facts.id, NULL);
    }
    journal_writer_adopt(store, run);
}

void store_adopt(Store *store, const OpenRun *run)
{
    replace_own_copy(store, run);
    if (restore(store, run)) {
        store->health.adopted_runs++;
        lobby_open_standing_rooms(store->lobby);
        log_line(LOG_INFO, "room %s: took over run %" PRIu64, run->facts.room, run->facts.id);
    } else {
        close_run(store, run->facts.id);
        log_line(LOG_WARNING, "room %s: run %" PRIu64 " cannot go on here, and ends with its score",
                 run->facts.room, run->facts.id);
    }
}

void store_end_taken_run(Store *store, const OpenRun *run)
{
    Standing standing = standing_decode(run->standing);
    Archive archive = store_archive(store);

    replace_own_copy(store, run);
    (standing_has_score(&standing) ? archive.close : archive.discard)(archive.context,
                                                                      run->facts.id);
}

void store_report_superseded(Store *store, RunId id)
{
    store->health.fenced_runs++;
    log_line(LOG_INFO, "another server has taken run %" PRIu64 ", so the copy here is dropped", id);
}

/*
 * With the database away it goes on, and its next save or its upload finds out. A server that has
 * left the fleet will not save it again, so it withdraws what was saved.
 */
static bool is_superseded(Store *store, const OpenRun *run)
{
    Sql *sql = store->scores_db.sql;
    SavedState state = {run->facts.id, .generation = standing_decode(run->standing).generation};
    Arena arena = {0};

    sql_begin(sql, &arena);
    if (!store->is_in_fleet) {
        state.is_superseded = !saved_runs_withdraw(sql, state.id, run->standing);
    } else if (saved_runs_exist(sql)) {
        saved_runs_look_up(sql, &state, 1);
    }
    sql_end(sql);
    arena_free(&arena);
    return state.is_superseded;
}

static void restore_own_run(Store *store, RunId id)
{
    Sql *sql = store->runs_db.sql;
    Arena arena = {0};
    OpenRun run;

    sql_begin(sql, &arena);
    bool is_saved = runs_db_read_to_restore(sql, id, &run);
    if (!sql_end(sql)) {
        log_line(LOG_ERROR, "cannot read run %" PRIu64 ": %s", id, sql_problem(sql));
    } else if (is_saved && is_superseded(store, &run)) {
        store_forget_run(store, id);
        store_report_superseded(store, id);
    } else if (is_saved && restore(store, &run)) {
        store->health.restored_runs++;
    } else {
        close_run(store, id);
    }
    arena_free(&arena);
}

void store_restore_own_runs(Store *store)
{
    Sql *sql = store->runs_db.sql;
    const StoreHealth *health = &store->health;
    Arena arena = {0};

    sql_begin(sql, &arena);
    runs_db_index_journals(sql);
    sql_end(sql); /* on a full disk, reading is only slower */
    sql_begin(sql, &arena);
    const SqlRow *runs = runs_db_open_runs(sql);
    sql_end(sql);

    for (const SqlRow *run = runs; run != NULL; run = run->next) {
        restore_own_run(store, (RunId)run->values[0].integer);
    }
    if (runs != NULL) {
        log_line(
            LOG_INFO, "runs brought back: %" PRIu64 "; closed with their scores kept: %" PRIu64,
            health->restored_runs, sql_count(runs) - health->restored_runs - health->fenced_runs);
    }
    arena_free(&arena);
}
