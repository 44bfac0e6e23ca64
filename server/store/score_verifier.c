/* score_verifier.c: a score enters a board only if replaying its journal reproduces it. */
#include "proto/replay_file.h"
#include "server/rooms/replay.h"
#include "server/store/store_internal.h"
#include "shared/log.h"

#include <inttypes.h>
#include <stdlib.h>

/* A replay file holds its content twice, where journals share one copy. */
enum { STORED_REPLAY_CONTENT_BYTES_MAX = 256 << 10 };

static Bytes replay_to_store(const VerifyJob *verify_job)
{
    return verify_job->recording.content.size <= STORED_REPLAY_CONTENT_BYTES_MAX
               ? verify_job->replay
               : (Bytes){0};
}

void verify_job_run(Job *job, Sql *none)
{
    VerifyJob *verify_job = (VerifyJob *)job;
    const Recording *recording = &verify_job->recording;
    Verdict verdict = replay_film(recording->content, recording->journal, &verify_job->replay);

    (void)none;
    verify_job->verification = VERIFICATION_VERIFIED;
    if (verdict.kind != VERDICT_CONFIRMED || verdict.standing.score != recording->score) {
        verify_job->verification = VERIFICATION_FAILED;
        free((void *)verify_job->replay.data);
        verify_job->replay = (Bytes){0};
    }
    arena_free(&job->arena);
}

void verify_job_save(Job *job, Sql *sql)
{
    const VerifyJob *verify_job = (VerifyJob *)job;
    RunId id = verify_job->recording.id;
    Bytes replay = replay_to_store(verify_job);
    ReplayFile file;

    /* A player may have been erased from the journal while it was being filmed. */
    bool is_current =
        replay_file_read(replay, &file) == NULL && scores_db_holds_journal(sql, id, file.journal);
    scores_db_set_verification(sql, id, verify_job->verification, is_current ? replay : (Bytes){0});
}

void verify_job_report(Store *store, const VerifyJob *verify_job)
{
    if (verify_job->verification == VERIFICATION_FAILED) {
        log_line(LOG_WARNING, "run %" PRIu64 " does not replay to its score of %" PRIu64,
                 verify_job->recording.id, verify_job->recording.score);
    }
    store->health.verified_runs += verify_job->verification == VERIFICATION_VERIFIED;
    store->health.failed_checks += verify_job->verification == VERIFICATION_FAILED;
    store->unmeasured_bytes += replay_to_store(verify_job).size;
    scheduler_notify(store, STORE_EVENT_VERIFICATION_SAVED);
}

static void on_saved(Job *job)
{
    Store *store = job->owner;
    ScoreVerifier *score_verifier = &store->score_verifier;

    arena_free(&job->arena);
    score_verifier->is_busy = false;
    score_verifier->has_unsaved_verification = job->has_failed;
    if (job->was_refused && score_verifier->verify_job.replay.size > 0) {
        /* The verdict then goes alone, and the journal stays in place of the replay. */
        free((void *)score_verifier->verify_job.replay.data);
        score_verifier->verify_job.replay = (Bytes){0};
        score_verifier_wake(store);
    } else if (store_check_scores_db_job(store, job)) {
        verify_job_report(store, &score_verifier->verify_job);
        free((void *)score_verifier->verify_job.replay.data);
        score_verifier->verify_job.replay = (Bytes){0};
        score_verifier_wake(store);
    }
}

static void save_verification(Job *job)
{
    Store *store = job->owner;
    worker_submit(&store->scores_db, job, verify_job_save, on_saved);
}

static void on_claimed(Job *job)
{
    Store *store = job->owner;
    ScoreVerifier *score_verifier = &store->score_verifier;
    VerifyJob *verify_job = &score_verifier->verify_job;

    if (!store_check_scores_db_job(store, job) || !verify_job->is_found) {
        arena_free(&job->arena);
        score_verifier->is_busy = false;
        if (score_verifier->must_run_again && !job->has_failed) {
            score_verifier_wake(store);
        }
    } else if (verify_job->recording.verification == VERIFICATION_WAITING) {
        worker_submit(&store->replay_worker, job, verify_job_run, save_verification);
    } else {
        verify_job->verification = verify_job->recording.verification;
        save_verification(job);
    }
}

static void claim(Job *job, Sql *sql)
{
    VerifyJob *verify_job = (VerifyJob *)job;
    verify_job->is_found = scores_db_claim(sql, &verify_job->recording);
}

void score_verifier_wake(Store *store)
{
    ScoreVerifier *score_verifier = &store->score_verifier;
    Job *job = &score_verifier->verify_job.job;

    score_verifier->must_run_again = score_verifier->is_busy;
    /* What is still waiting at a stop is checked after the next start, or by another server. */
    if (score_verifier->is_busy || store->is_closing) {
        return;
    }
    score_verifier->is_busy = true;
    job->owner = store;
    if (score_verifier->has_unsaved_verification) {
        save_verification(job);
    } else {
        worker_submit(&store->scores_db, job, claim, on_claimed);
    }
}
