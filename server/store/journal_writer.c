/*
 * journal_writer.c: the lobby's Archive. On the tick it only copies; the runs database's thread
 * writes.
 */
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <inttypes.h>

/* A run appends once a second, so a crash costs it at most that, this, and one write. */
enum { WRITE_INTERVAL_MS = 500, RETRY_MS = 1000 };

static void on_timer(uv_timer_t *timer)
{
    journal_writer_wake(timer->data);
}

static void start_timer(Store *store)
{
    JournalWriter *journal_writer = &store->journal_writer;

    if (journal_writer->is_busy || store->is_closing) {
        return;
    }
    if (journal_writer->is_urgent && store->health.is_saving) {
        uv_timer_start(&journal_writer->timer, on_timer, 1, 0);
    } else if (!uv_is_active((uv_handle_t *)&journal_writer->timer)) {
        uv_timer_start(&journal_writer->timer, on_timer,
                       store->health.is_saving ? WRITE_INTERVAL_MS : RETRY_MS, 0);
    }
}

static void write_pending(Job *job, Sql *sql)
{
    Store *store = job->owner;
    runs_db_write(sql, &store->journal_writer.writing);
}

static bool ends_a_run(const WriteQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++) {
        if (queue->entries[i].is_closed) {
            return true;
        }
    }
    return false;
}

static void on_written(Job *job)
{
    Store *store = job->owner;
    JournalWriter *journal_writer = &store->journal_writer;
    WriteQueue *written = &journal_writer->writing;
    bool was_saving = store->health.is_saving;

    journal_writer->is_busy = false;
    arena_free(&job->arena);
    if (store_check_runs_db_write(store, job)) {
        if (written->lost_journals + written->lost_runs > 0) {
            log_line(LOG_WARNING,
                     "while nothing could be written, %" PRIu64 " journals and %" PRIu64
                     " whole runs did not fit in memory",
                     written->lost_journals, written->lost_runs);
        }
        store->health.commits++;
        store->health.written_bytes += write_queue_bytes(written);
        store->health.lost_journals += written->lost_journals;
        store->health.lost_runs += written->lost_runs;
        if (ends_a_run(written) || !was_saving) {
            scheduler_notify(store, STORE_EVENT_RESULTS_WRITTEN);
        }
        write_queue_clear(written);
        journal_writer->is_urgent |= !was_saving;
    }
    if (written->count + journal_writer->filling.count > 0) {
        start_timer(store);
    }
    scheduler_notify(store, STORE_EVENT_WRITE_ENDED);
}

uint64_t journal_writer_flush(Store *store)
{
    JournalWriter *journal_writer = &store->journal_writer;
    bool is_filling = journal_writer->filling.count > 0;

    if (is_filling) {
        journal_writer->is_urgent = true;
        start_timer(store);
    }
    return store->health.commits + (journal_writer->writing.count > 0) + is_filling;
}

void journal_writer_wake(Store *store)
{
    JournalWriter *journal_writer = &store->journal_writer;

    if (journal_writer->is_busy) {
        return;
    }
    /* A batch that failed goes again before anything newer. */
    if (journal_writer->writing.count == 0) {
        journal_writer->writing = journal_writer->filling;
        journal_writer->filling = (WriteQueue){0};
        journal_writer->is_urgent = false;
    }
    if (journal_writer->writing.count > 0) {
        journal_writer->is_busy = true;
        worker_submit(&store->runs_db, &journal_writer->job, write_pending, on_written);
    }
}

static bool knows_content(const JournalWriter *journal_writer, const Key *hash)
{
    for (size_t i = 0; i < RUNS_DB_CONTENTS_KEPT && i < journal_writer->content_count; i++) {
        if (key_equal(&journal_writer->known_contents[i], hash)) {
            return true;
        }
    }
    return false;
}

static void open_run(void *context, const RunFacts *facts)
{
    Store *store = context;
    JournalWriter *journal_writer = &store->journal_writer;
    RunFacts needed = *facts;

    if (knows_content(journal_writer, &facts->content_hash)) {
        needed.content = (Bytes){0};
    }
    if (write_queue_open(&journal_writer->filling, &needed) && needed.content.size > 0) {
        journal_writer->known_contents[journal_writer->content_count++ % RUNS_DB_CONTENTS_KEPT] =
            facts->content_hash;
    }
    start_timer(store);
}

void journal_writer_adopt(Store *store, const OpenRun *run)
{
    store_forget_run(store, run->facts.id);
    open_run(store, &run->facts);
    write_queue_adopt(&store->journal_writer.filling, run);
    journal_writer_flush(store);
}

static void append(void *context, RunId id, Bytes journal, const Standing *standing)
{
    Store *store = context;

    write_queue_append(&store->journal_writer.filling, id, journal, standing);
    start_timer(store);
}

static void keep_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    Store *store = context;

    write_queue_checkpoint(&store->journal_writer.filling, id, checkpoint);
    start_timer(store);
}

static void close_run(void *context, RunId id)
{
    Store *store = context;

    write_queue_close(&store->journal_writer.filling, id);
    store->journal_writer.is_urgent = true;
    start_timer(store);
}

void store_forget_run(Store *store, RunId id)
{
    write_queue_discard(&store->journal_writer.filling, id);
    start_timer(store);
}

static void discard_run(void *store, RunId id)
{
    store_forget_run(store, id);
    run_sweeper_note_discard(store, id);
}

Archive store_archive(Store *store)
{
    return (Archive){store, open_run, append, keep_checkpoint, close_run, discard_run};
}

void journal_writer_init(Store *store, uv_loop_t *loop)
{
    uv_timer_init(loop, &store->journal_writer.timer);
    uv_unref((uv_handle_t *)&store->journal_writer.timer);
    store->journal_writer.timer.data = store->journal_writer.job.owner = store;
}
