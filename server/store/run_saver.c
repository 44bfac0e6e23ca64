/*
 * run_saver.c: decides which open runs are saved to PostgreSQL, a batch at a time: all of them
 * every few seconds, and ahead of those, the ones that are being released to another server.
 */
#include "server/store/store_internal.h"

/* For a run that is saved only because it was before: a stale save would undo its progress. */
enum { DEFAULT_SECONDS = 5 };

static void start_next_batch(Store *store);

static void end_release(Store *store)
{
    RunSaver *saver = &store->run_saver;
    const SaveBatch *batch = &saver->batch;
    RunRelease *release = saver->release;

    release->count = 0;
    for (size_t i = 0; !store->is_closing && i < batch->count; i++) {
        if (batch->server == 0 && batch->was_written[i]) {
            release->runs[release->count++] = batch->states[i].id;
        } else {
            lobby_unfreeze_run(store->lobby, batch->states[i].id);
        }
    }
    saver->release = NULL;
    saver->awaited_commits = 0;
    start_next_batch(store);
    if (!store->is_closing) {
        release->done(release->context);
    }
}

static void on_released(Store *store, bool has_succeeded)
{
    (void)has_succeeded;
    end_release(store);
}

void run_saver_continue(Store *store)
{
    RunSaver *saver = &store->run_saver;

    if (saver->awaited_commits == 0) {
        return;
    }
    if (!store->health.is_saving || store->is_closing) {
        end_release(store);
    } else if (store->health.commits >= saver->awaited_commits) {
        saver->awaited_commits = 0;
        save_batch_start(store, &saver->batch);
    }
}

/* They were saved once as they played, so they stand still only for the last of their journals. */
static void freeze_runs(Store *store, bool has_succeeded)
{
    RunSaver *saver = &store->run_saver;
    const RunRelease *release = saver->release;

    if (!has_succeeded || !store->health.is_saving) {
        end_release(store);
        return;
    }
    saver->batch = (SaveBatch){.adds_runs = true, .done = on_released};
    for (size_t i = 0; i < release->count; i++) {
        lobby_freeze_run(store->lobby, release->runs[i]);
        save_batch_add(&saver->batch, lobby_find_run(store->lobby, release->runs[i]));
    }
    if (saver->batch.count == 0) {
        end_release(store);
    } else {
        saver->awaited_commits = journal_writer_flush(store);
    }
}

static void on_saved(Store *store, bool has_succeeded)
{
    RunSaver *saver = &store->run_saver;

    if (!has_succeeded) {
        saver->due_count = 0;
    }
    start_next_batch(store);
}

static void start_next_batch(Store *store)
{
    RunSaver *saver = &store->run_saver;
    SaveBatch *batch = &saver->batch;

    saver->is_busy = !store->is_closing && (saver->release != NULL || saver->due_count > 0);
    if (!saver->is_busy) {
        return;
    }
    if (saver->release != NULL) {
        *batch = (SaveBatch){.server = saver->server, .adds_runs = true, .done = freeze_runs};
        for (size_t i = 0; i < saver->release->count; i++) {
            save_batch_add(batch, lobby_find_run(store->lobby, saver->release->runs[i]));
        }
    } else {
        *batch =
            (SaveBatch){.server = saver->server, .adds_runs = saver->saves_all, .done = on_saved};
        while (saver->due_count > 0 && batch->count < SAVE_BATCH_RUNS_MAX) {
            RunReport run = lobby_find_run(store->lobby, saver->due[--saver->due_count]);
            /* A frozen run has been released, and a save would take it back. */
            if (!run.is_frozen) {
                save_batch_add(batch, run);
            }
        }
    }
    save_batch_start(store, batch);
}

static void on_timer(uv_timer_t *timer)
{
    Store *store = timer->data;
    RunSaver *saver = &store->run_saver;
    int room_count = lobby_status(store->lobby).rooms;

    if (saver->due_count > 0) {
        return;
    }
    saver->due = reallocate(saver->due, (size_t)room_count + 1, sizeof(RunId));
    for (int i = 0; i < room_count; i++) {
        RunReport run = lobby_report_run(store->lobby, i);
        if (run.id != 0 && (saver->saves_all || saver->has_released || run.was_restored)) {
            saver->due[saver->due_count++] = run.id;
        }
    }
    if (!saver->is_busy) {
        start_next_batch(store);
    }
}

void store_start_saving(Store *store, uint64_t server, uint32_t every_seconds)
{
    RunSaver *saver = &store->run_saver;

    saver->server = server;
    saver->saves_all = every_seconds != 0;
    run_sweeper_postpone(store);
    uv_timer_start(&saver->timer, on_timer, 0,
                   (saver->saves_all ? every_seconds : DEFAULT_SECONDS) * UINT64_C(1000));
}

void store_release_runs(Store *store, RunRelease *release)
{
    store->run_saver.release = release;
    store->run_saver.has_released = true;
    if (!store->run_saver.is_busy) {
        start_next_batch(store);
    }
}

void run_saver_init(Store *store, uv_loop_t *loop)
{
    uv_timer_init(loop, &store->run_saver.timer);
    uv_unref((uv_handle_t *)&store->run_saver.timer);
    store->run_saver.timer.data = store;
}
