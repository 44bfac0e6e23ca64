/* examiner.c: no score reaches a board until its journal, played again, has given the same. */
#include "server/rooms/replay.h"
#include "server/store/parts.h"
#include "shared/log.h"

#include <inttypes.h>
#include <stdlib.h>

void inquiry_film(Job *job, Sql *none)
{
    Inquiry *inquiry = (Inquiry *)job;
    const Recording *recording = &inquiry->recording;
    Verdict verdict = replay_film(recording->content, recording->journal, &inquiry->replay);

    (void)none;
    inquiry->check = CHECK_VERIFIED;
    if (verdict.kind != VERDICT_CONFIRMED || verdict.standing.score != recording->score) {
        inquiry->check = CHECK_FAILED;
        free((void *)inquiry->replay.data);
        inquiry->replay = (Bytes){0};
    }
    arena_free(&job->arena);
}

void inquiry_settle(Job *job, Sql *sql)
{
    const Inquiry *inquiry = (Inquiry *)job;
    ledger_settle(sql, inquiry->recording.id, inquiry->check, inquiry->replay);
}

void inquiry_count(Store *store, const Inquiry *inquiry)
{
    if (inquiry->check == CHECK_FAILED) {
        log_line(LOG_WARNING, "run %" PRIu64 " does not replay to its score of %" PRIu64,
                 inquiry->recording.id, inquiry->recording.score);
    }
    store->health.verified_runs += inquiry->check == CHECK_VERIFIED;
    store->health.failed_checks += inquiry->check == CHECK_FAILED;
    pruner_notice(store, inquiry->replay.size);
}

static void on_settled(Job *job)
{
    Store *store = job->owner;
    Examiner *examiner = &store->examiner;

    arena_free(&job->arena);
    examiner->is_busy = false;
    examiner->has_unsaved_verdict = job->has_failed;
    if (store_check_ledger_job(store, job)) {
        inquiry_count(store, &examiner->inquiry);
        free((void *)examiner->inquiry.replay.data);
        examiner->inquiry.replay = (Bytes){0};
        examiner_wake(store);
    }
}

static void settle(Job *job)
{
    Store *store = job->owner;
    worker_give(&store->ledger, job, inquiry_settle, on_settled);
}

static void on_claimed(Job *job)
{
    Store *store = job->owner;
    Examiner *examiner = &store->examiner;
    Inquiry *inquiry = &examiner->inquiry;

    if (!store_check_ledger_job(store, job) || !inquiry->is_found) {
        arena_free(&job->arena);
        examiner->is_busy = false;
        if (examiner->is_wanted && !job->has_failed) {
            examiner_wake(store);
        }
    } else if (inquiry->recording.check == CHECK_WAITING) {
        worker_give(&store->judge, job, inquiry_film, settle);
    } else {
        inquiry->check = inquiry->recording.check;
        settle(job);
    }
}

static void claim(Job *job, Sql *sql)
{
    Inquiry *inquiry = (Inquiry *)job;
    inquiry->is_found = ledger_claim(sql, &inquiry->recording);
}

void examiner_wake(Store *store)
{
    Examiner *examiner = &store->examiner;
    Job *job = &examiner->inquiry.job;

    examiner->is_wanted = examiner->is_busy;
    /* What is still waiting at a stop is checked after the next start, or by another server. */
    if (examiner->is_busy || store->is_closing) {
        return;
    }
    examiner->is_busy = true;
    job->owner = store;
    if (examiner->has_unsaved_verdict) {
        settle(job);
    } else {
        worker_give(&store->ledger, job, claim, on_claimed);
    }
}
