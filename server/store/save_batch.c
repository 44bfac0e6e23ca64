/*
 * save_batch.c: copies some open runs from the runs database to PostgreSQL, in three jobs: it looks
 * up how much of each is there, reads the rest, and writes that.
 *
 * Both workers keep their order. So a run that was open when it was read is written before its
 * result is uploaded, which deletes what was saved.
 */
#include "server/store/store_internal.h"

static SaveBatch *batch_of(Job *job)
{
    return (SaveBatch *)job;
}

static void finish(Job *job, bool has_succeeded)
{
    SaveBatch *batch = batch_of(job);

    for (size_t i = 0; i < batch->count; i++) {
        batch->was_written[i] &= has_succeeded;
    }
    arena_free(&job->arena);
    batch->done(job->owner, has_succeeded);
}

static bool may_go_on(Job *job, bool has_succeeded)
{
    const Store *store = job->owner;

    if (!has_succeeded || store->is_closing) {
        finish(job, false);
        return false;
    }
    return true;
}

static void on_written(Job *job)
{
    Store *store = job->owner;
    const SaveBatch *batch = batch_of(job);

    if (!may_go_on(job, store_check_scores_db_job(store, job))) {
        return;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->was_written[i]) {
            store->health.run_saves++;
            store->unmeasured_bytes += batch->runs[i].journal.size + batch->runs[i].checkpoint.size;
        }
    }
    finish(job, true);
}

static void write_runs(Job *job, Sql *sql)
{
    SaveBatch *batch = batch_of(job);

    saved_runs_begin(sql);
    for (size_t i = 0; i < batch->count; i++) {
        const OpenRun *run = &batch->runs[i];
        bool has_changed = run->journal.size > 0 || batch->states[i].server != batch->server;

        batch->was_written[i] =
            run->facts.id != 0 && has_changed && saved_runs_write(sql, run, batch->server);
    }
}

static void on_read(Job *job)
{
    Store *store = job->owner;

    if (may_go_on(job, store_check_runs_db_read(store, job))) {
        worker_submit(&store->scores_db, job, write_runs, on_written);
    }
}

static bool is_wanted(const SaveBatch *batch, const SavedState *state)
{
    return !state->is_superseded && (state->is_saved || batch->adds_runs);
}

/* Most runs share theirs, and it may be megabytes. */
static Bytes read_content(const SaveBatch *batch, Sql *sql, const Key *hash)
{
    for (size_t i = 0; i < batch->count; i++) {
        const RunFacts *other = &batch->runs[i].facts;
        if (other->content.size > 0 && key_equal(&other->content_hash, hash)) {
            return other->content;
        }
    }
    return runs_db_content(sql, hash);
}

static void read_runs(Job *job, Sql *sql)
{
    SaveBatch *batch = batch_of(job);

    runs_db_index_journals(sql);
    for (size_t i = 0; i < batch->count; i++) {
        const SavedState *state = &batch->states[i];
        OpenRun *run = &batch->runs[i];

        if (!is_wanted(batch, state) ||
            !runs_db_read_open_run(sql, state->id, state->journal_size, run)) {
            continue;
        }
        if (run->journal_from == 0) {
            run->facts.content = read_content(batch, sql, &run->facts.content_hash);
        } else if (run->checkpoint_at == state->checkpoint_at) {
            run->checkpoint = (Bytes){0};
        }
    }
}

/* Unless this server has meanwhile taken it back. */
static void drop_superseded(Store *store, const SavedState *state)
{
    RunReport run = lobby_find_run(store->lobby, state->id);

    if (run.id != 0 && run.generation == state->generation) {
        lobby_give_up_run(store->lobby, run.id, NULL);
        store_forget_run(store, run.id);
        store_report_superseded(store, run.id);
    }
}

static void on_looked_up(Job *job)
{
    Store *store = job->owner;
    const SaveBatch *batch = batch_of(job);
    bool has_work = false;

    if (!may_go_on(job, store_check_scores_db_job(store, job))) {
        return;
    }
    for (const SavedState *state = batch->states; state < batch->states + batch->count; state++) {
        if (state->is_superseded) {
            drop_superseded(store, state);
        }
        has_work |= is_wanted(batch, state);
    }
    if (has_work) {
        worker_submit(&store->runs_db, job, read_runs, on_read);
    } else {
        finish(job, true);
    }
}

static void look_up(Job *job, Sql *sql)
{
    SaveBatch *batch = batch_of(job);

    saved_runs_begin(sql);
    saved_runs_look_up(sql, batch->states, batch->count);
    saved_runs_renew(sql, batch->states, batch->count, batch->server);
}

void save_batch_add(SaveBatch *batch, RunReport run)
{
    if (run.id != 0) {
        batch->states[batch->count++] = (SavedState){run.id, .generation = run.generation};
    }
}

void save_batch_start(Store *store, SaveBatch *batch)
{
    batch->job.owner = store;
    worker_submit(&store->scores_db, &batch->job, look_up, on_looked_up);
}
