/* scribe.c: the lobby's Archive. On the tick it only copies; the spool's thread writes. */
#include "server/store/parts.h"
#include "shared/log.h"

#include <inttypes.h>

/* A run appends once a second, so a crash costs it at most that, this, and one write. */
enum { BATCH_MS = 500, RETRY_MS = 1000 };

static void on_timer(uv_timer_t *timer)
{
    scribe_flush(timer->data);
}

static void schedule(Store *store)
{
    Scribe *scribe = &store->scribe;

    if (scribe->is_busy || store->is_closing) {
        return;
    }
    if (scribe->is_urgent && store->health.is_saving) {
        uv_timer_start(&scribe->timer, on_timer, 1, 0);
    } else if (!uv_is_active((uv_handle_t *)&scribe->timer)) {
        uv_timer_start(&scribe->timer, on_timer, store->health.is_saving ? BATCH_MS : RETRY_MS, 0);
    }
}

bool scribe_check_job(Store *store, const Job *job)
{
    const char *name = sql_name(store->spool.sql);

    if (job->has_failed && store->health.is_saving) {
        log_line(LOG_ERROR, "cannot write %s: %s. Play goes on, and runs wait in memory", name,
                 job->problem);
    } else if (!job->has_failed && !store->health.is_saving) {
        log_line(LOG_INFO, "%s takes writes again", name);
    }
    store->health.errors += job->has_failed;
    store->health.is_saving = !job->has_failed;
    return !job->has_failed;
}

static void write_batch(Job *job, Sql *sql)
{
    Store *store = job->owner;
    spool_write(sql, &store->scribe.writing);
}

static bool ends_a_run(const Backlog *backlog)
{
    for (size_t i = 0; i < backlog->count; i++) {
        if (backlog->entries[i].is_closed) {
            return true;
        }
    }
    return false;
}

static void on_written(Job *job)
{
    Store *store = job->owner;
    Scribe *scribe = &store->scribe;
    Backlog *written = &scribe->writing;
    bool was_saving = store->health.is_saving;

    scribe->is_busy = false;
    arena_free(&job->arena);
    if (scribe_check_job(store, job)) {
        if (written->lost_journals + written->lost_runs > 0) {
            log_line(LOG_WARNING,
                     "while nothing could be written, %" PRIu64 " journals and %" PRIu64
                     " whole runs did not fit in memory",
                     written->lost_journals, written->lost_runs);
        }
        store->health.commits++;
        store->health.written_bytes += backlog_bytes(written);
        store->health.lost_journals += written->lost_journals;
        store->health.lost_runs += written->lost_runs;
        if (ends_a_run(written) || !was_saving) {
            courier_wake(store);
        }
        backlog_clear(written);
        scribe->is_urgent |= !was_saving;
    }
    if (written->count + scribe->filling.count > 0) {
        schedule(store);
    }
}

void scribe_flush(Store *store)
{
    Scribe *scribe = &store->scribe;

    if (scribe->is_busy) {
        return;
    }
    /* A batch that failed goes again before anything newer. */
    if (scribe->writing.count == 0) {
        scribe->writing = scribe->filling;
        scribe->filling = (Backlog){0};
        scribe->is_urgent = false;
    }
    if (scribe->writing.count > 0) {
        scribe->is_busy = true;
        worker_give(&store->spool, &scribe->job, write_batch, on_written);
    }
}

static bool knows_content(const Scribe *scribe, const Key *hash)
{
    for (size_t i = 0; i < SPOOL_CONTENTS_KEPT && i < scribe->content_count; i++) {
        if (key_equal(&scribe->known_contents[i], hash)) {
            return true;
        }
    }
    return false;
}

static void open_run(void *context, const RunFacts *facts)
{
    Store *store = context;
    Scribe *scribe = &store->scribe;
    RunFacts needed = *facts;

    if (knows_content(scribe, &facts->content_hash)) {
        needed.content = (Bytes){0};
    }
    if (backlog_open(&scribe->filling, &needed) && needed.content.size > 0) {
        scribe->known_contents[scribe->content_count++ % SPOOL_CONTENTS_KEPT] = facts->content_hash;
    }
    schedule(store);
}

static void append(void *context, RunId id, Bytes journal, const Standing *standing)
{
    Store *store = context;

    backlog_append(&store->scribe.filling, id, journal, standing);
    schedule(store);
}

static void keep_checkpoint(void *context, RunId id, Bytes checkpoint)
{
    Store *store = context;

    backlog_checkpoint(&store->scribe.filling, id, checkpoint);
    schedule(store);
}

static void close_run(void *context, RunId id)
{
    Store *store = context;

    backlog_close(&store->scribe.filling, id);
    store->scribe.is_urgent = true;
    schedule(store);
}

Archive store_archive(Store *store)
{
    return (Archive){store, open_run, append, keep_checkpoint, close_run};
}

void scribe_start(Store *store, uv_loop_t *loop)
{
    uv_timer_init(loop, &store->scribe.timer);
    uv_unref((uv_handle_t *)&store->scribe.timer);
    store->scribe.timer.data = store->scribe.job.owner = store;
}
