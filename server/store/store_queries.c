/* store_queries.c: what the API asks of the scores database, each as a job with one answer. */
#include "server/sim/checkpoint.h"
#include "server/store/backups.h"
#include "server/store/store_internal.h"

#include <stdlib.h>
#include <string.h>

enum { QUERIES_MAX = 64, REPLAY_JOBS_MAX = 4 };

static const char does_not_replay[] = "That run's journal does not replay to its score.";

typedef struct StoreQuery {
    VerifyJob verify_job; /* its job serves every kind */
    StoreReply reply;
    StoreAnswer answer;

    BoardFilter filter;
    uint64_t id;
    int limit;
    Ban who;
    const char *reason;
} StoreQuery;

static StoreQuery *query_of(Job *job)
{
    return (StoreQuery *)job;
}

static StoreQuery *new_query(Store *store, StoreReply reply)
{
    StoreQuery *query = allocate(1, sizeof *query);

    query->verify_job.job.owner = store;
    query->reply = reply;
    return query;
}

static void refuse(StoreQuery *query, StoreStatus status, const char *problem)
{
    query->answer = (StoreAnswer){status, .problem = problem};
}

static void give_answer(Job *job)
{
    StoreQuery *query = query_of(job);

    query->reply.answer(query->reply.context, &query->answer);
    arena_free(&job->arena);
    free(query);
}

static void on_answered(Job *job)
{
    if (!store_check_scores_db_job(job->owner, job)) {
        refuse(query_of(job), STORE_UNAVAILABLE, "The database is not available just now.");
    }
    give_answer(job);
}

/* Limits public queries, so that they cannot delay the results that use the same thread. */
static void submit_query(StoreQuery *query, void (*work)(Job *, Sql *), void (*done)(Job *))
{
    Job *job = &query->verify_job.job;
    Store *store = job->owner;

    if (store->scores_db.job_count >= QUERIES_MAX || store->is_closing) {
        refuse(query, STORE_UNAVAILABLE, "The server is busy. Try again in a moment.");
        worker_skip(&store->scores_db, job, give_answer);
    } else {
        job->yields = true;
        worker_submit(&store->scores_db, job, work, done);
    }
}

static int clamp_limit(int limit)
{
    return limit < 0 ? 0 : limit > STORE_LIST_MAX ? STORE_LIST_MAX : limit;
}

static void list_boards(Job *job, Sql *sql)
{
    StoreQuery *query = query_of(job);
    scores_db_list_boards(sql, &query->filter, query->limit, &query->answer);
}

static StoreQuery *new_filtered(Store *store, const BoardFilter *filter, int limit,
                                StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);

    query->filter = *filter;
    if (filter->level != NULL) {
        query->filter.level = arena_copy_text(&query->verify_job.job.arena, filter->level);
    }
    if (filter->player != NULL) {
        query->filter.player = arena_copy_text(&query->verify_job.job.arena, filter->player);
    }
    query->limit = clamp_limit(limit);
    return query;
}

void store_list_boards(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    submit_query(new_filtered(store, filter, limit, reply), list_boards, on_answered);
}

static void list_best_runs(Job *job, Sql *sql)
{
    StoreQuery *query = query_of(job);
    scores_db_best_runs(sql, &query->filter, query->limit, &query->answer);
}

void store_best_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    submit_query(new_filtered(store, filter, limit, reply), list_best_runs, on_answered);
}

static void list_recent_runs(Job *job, Sql *sql)
{
    StoreQuery *query = query_of(job);
    scores_db_recent_runs(sql, &query->filter, query->limit, &query->answer);
}

void store_recent_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    submit_query(new_filtered(store, filter, limit, reply), list_recent_runs, on_answered);
}

static void find_run(Job *job, Sql *sql)
{
    StoreQuery *query = query_of(job);

    scores_db_find_run(sql, query->id, &query->filter.viewer, &query->answer);
    if (query->answer.count == 0) {
        refuse(query, STORE_NOT_FOUND, "There is no such run.");
    }
}

void store_find_run(Store *store, RunId run, const Viewer *viewer, StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);

    query->id = run;
    query->filter.viewer = *viewer;
    submit_query(query, find_run, on_answered);
}

/* The caller gets the replay even if the scores database could not store it. */
static void on_replay_saved(Job *job)
{
    StoreQuery *query = query_of(job);
    Store *store = job->owner;

    store->replay_job_count--;
    if (store_check_scores_db_job(store, job)) {
        verify_job_report(store, &query->verify_job);
    }
    query->answer.replay = query->verify_job.replay;
    if (query->verify_job.verification != VERIFICATION_VERIFIED) {
        refuse(query, STORE_NOT_FOUND, does_not_replay);
    }
    give_answer(job);
}

static void on_replay_built(Job *job)
{
    Store *store = job->owner;
    worker_submit(&store->scores_db, job, verify_job_save, on_replay_saved);
}

static void on_recording_read(Job *job)
{
    StoreQuery *query = query_of(job);
    const Recording *recording = &query->verify_job.recording;
    Store *store = job->owner;

    if (job->has_failed) {
        free((void *)query->answer.replay.data);
    } else if (query->answer.replay.size > 0) {
        query->answer.status = STORE_OK;
    } else if (!query->verify_job.is_found) {
        refuse(query, STORE_NOT_FOUND, "There is no such run.");
    } else if (recording->journal.size == 0) {
        refuse(query, STORE_NOT_FOUND, "That run's replay is no longer kept.");
    } else if (recording->rules_version > RULES_VERSION) {
        refuse(query, STORE_NOT_FOUND, "That run was played by other rules, and not filmed.");
    } else if (recording->verification == VERIFICATION_FAILED) {
        refuse(query, STORE_NOT_FOUND, does_not_replay);
    } else if (store->replay_job_count >= REPLAY_JOBS_MAX || store->is_closing) {
        refuse(query, STORE_UNAVAILABLE, "Other replays are being filmed. Try again soon.");
    } else {
        store->replay_job_count++;
        worker_submit(&store->replay_worker, job, verify_job_run, on_replay_built);
        return;
    }
    on_answered(job);
}

static void read_recording(Job *job, Sql *sql)
{
    StoreQuery *query = query_of(job);
    VerifyJob *verify_job = &query->verify_job;

    verify_job->is_found = scores_db_shows_run(sql, query->id, &query->filter.viewer) &&
                           scores_db_read_recording(sql, query->id, &verify_job->recording);
    Bytes replay = verify_job->recording.replay;
    if (replay.size > 0) {
        query->answer.replay =
            (Bytes){memcpy(allocate(replay.size, 1), replay.data, replay.size), replay.size};
        arena_free(&job->arena);
    }
}

void store_replay(Store *store, RunId run, const Viewer *viewer, StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);

    query->id = run;
    query->filter.viewer = *viewer;
    submit_query(query, read_recording, on_recording_read);
}

static void list_bans(Job *job, Sql *sql)
{
    scores_db_list_bans(sql, &query_of(job)->answer);
}

static void on_bans_listed(Job *job)
{
    if (!job->has_failed) {
        query_of(job)->answer.kicked = store_apply_bans(job->owner, &query_of(job)->answer);
    }
    on_answered(job);
}

void store_list_bans(Store *store, StoreReply reply)
{
    submit_query(new_query(store, reply), list_bans, on_bans_listed);
}

static void add_ban(Job *job, Sql *sql)
{
    scores_db_add_ban(sql, query_of(job)->who, query_of(job)->reason);
    list_bans(job, sql);
}

/* An admin's change is not subject to QUERIES_MAX. */
void store_add_ban(Store *store, Ban who, const char *reason, StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);
    Job *job = &query->verify_job.job;

    query->who = who;
    query->reason = arena_copy_text(&job->arena, reason == NULL ? "" : reason);
    worker_submit(&store->scores_db, job, add_ban, on_bans_listed);
}

static void remove_ban(Job *job, Sql *sql)
{
    if (!scores_db_remove_ban(sql, query_of(job)->who)) {
        refuse(query_of(job), STORE_NOT_FOUND, "There is no such ban.");
    }
    list_bans(job, sql);
}

void store_remove_ban(Store *store, Ban who, StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);

    query->who = who;
    worker_submit(&store->scores_db, &query->verify_job.job, remove_ban, on_bans_listed);
}

static void remove_run(Job *job, Sql *sql)
{
    if (!scores_db_remove_run(sql, query_of(job)->id)) {
        refuse(query_of(job), STORE_NOT_FOUND, "There is no such run.");
    }
}

static void on_run_removed(Job *job)
{
    scheduler_notify(job->owner, STORE_EVENT_RUN_REMOVED);
    on_answered(job);
}

void store_remove_run(Store *store, RunId run, StoreReply reply)
{
    StoreQuery *query = new_query(store, reply);

    query->id = run;
    worker_submit(&store->scores_db, &query->verify_job.job, remove_run, on_run_removed);
}

static void back_up(Job *job, Sql *sql)
{
    const Store *store = job->owner;
    StoreQuery *query = query_of(job);

    query->answer.path = backups_write(store->folder, sql, BACKUP_MANUAL);
    if (query->answer.path == NULL) {
        refuse(query, STORE_UNAVAILABLE, "The backup could not be written. The log says why.");
    }
}

void store_backup(Store *store, StoreReply reply)
{
    worker_submit(&store->scores_db, &new_query(store, reply)->verify_job.job, back_up,
                  on_answered);
}
