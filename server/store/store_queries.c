/* store_queries.c: what the API asks of the scores database, each as a job with one answer. */
#include "server/sim/checkpoint.h"
#include "server/store/data_folder.h"
#include "server/store/store_internal.h"

#include <stdlib.h>
#include <string.h>

enum { QUESTION_MAX = 64, FILM_MAX = 4 };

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

static StoreQuery *question_of(Job *job)
{
    return (StoreQuery *)job;
}

static StoreQuery *new_question(Store *store, StoreReply reply)
{
    StoreQuery *question = allocate(1, sizeof *question);

    question->verify_job.job.owner = store;
    question->reply = reply;
    return question;
}

static void refuse(StoreQuery *question, StoreStatus status, const char *problem)
{
    question->answer = (StoreAnswer){status, .problem = problem};
}

static void give_answer(Job *job)
{
    StoreQuery *question = question_of(job);

    question->reply.answer(question->reply.context, &question->answer);
    arena_free(&job->arena);
    free(question);
}

static void on_answered(Job *job)
{
    if (!store_check_scores_db_job(job->owner, job)) {
        refuse(question_of(job), STORE_UNAVAILABLE, "The database is not available just now.");
    }
    give_answer(job);
}

/* Strangers' questions must not array up before the scores that wait for the same thread. */
static void ask(StoreQuery *question, void (*work)(Job *, Sql *), void (*done)(Job *))
{
    Job *job = &question->verify_job.job;
    Store *store = job->owner;

    if (store->scores_db.job_count >= QUESTION_MAX || store->is_closing) {
        refuse(question, STORE_UNAVAILABLE, "The server is busy. Try again in a moment.");
        worker_pass(&store->scores_db, job, give_answer);
    } else {
        worker_give(&store->scores_db, job, work, done);
    }
}

static int bounded(int limit)
{
    return limit < 0 ? 0 : limit > STORE_LIST_MAX ? STORE_LIST_MAX : limit;
}

static void list_boards(Job *job, Sql *sql)
{
    StoreQuery *question = question_of(job);
    scores_db_list_boards(sql, &question->filter, question->limit, &question->answer);
}

static StoreQuery *new_filtered(Store *store, const BoardFilter *filter, int limit,
                                StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);

    question->filter = *filter;
    if (filter->level != NULL) {
        question->filter.level = arena_copy_text(&question->verify_job.job.arena, filter->level);
    }
    question->limit = bounded(limit);
    return question;
}

void store_list_boards(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    ask(new_filtered(store, filter, limit, reply), list_boards, on_answered);
}

static void list_best_runs(Job *job, Sql *sql)
{
    StoreQuery *question = question_of(job);
    scores_db_best_runs(sql, &question->filter, question->limit, &question->answer);
}

void store_best_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    ask(new_filtered(store, filter, limit, reply), list_best_runs, on_answered);
}

static void list_top_scores(Job *job, Sql *sql)
{
    StoreQuery *question = question_of(job);
    scores_db_top_scores(sql, question->id, question->limit, &question->answer);
}

void store_top_scores(Store *store, BoardId board, int limit, StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);

    question->id = board;
    question->limit = bounded(limit);
    ask(question, list_top_scores, on_answered);
}

static void list_recent_runs(Job *job, Sql *sql)
{
    scores_db_recent_runs(sql, question_of(job)->limit, &question_of(job)->answer);
}

void store_recent_runs(Store *store, int limit, StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);

    question->limit = bounded(limit);
    ask(question, list_recent_runs, on_answered);
}

/* The asker gets the film even if the scores database could not keep it. */
static void on_film_kept(Job *job)
{
    StoreQuery *question = question_of(job);
    Store *store = job->owner;

    store->film_count--;
    if (store_check_scores_db_job(store, job)) {
        verify_job_count(store, &question->verify_job);
    }
    question->answer.replay = question->verify_job.replay;
    if (question->verify_job.check != VERIFICATION_VERIFIED) {
        refuse(question, STORE_NOT_FOUND, does_not_replay);
    }
    give_answer(job);
}

static void on_filmed(Job *job)
{
    Store *store = job->owner;
    worker_give(&store->scores_db, job, verify_job_settle, on_film_kept);
}

static void on_recording_read(Job *job)
{
    StoreQuery *question = question_of(job);
    const Recording *recording = &question->verify_job.recording;
    Store *store = job->owner;

    if (job->has_failed) {
        free((void *)question->answer.replay.data);
    } else if (question->answer.replay.size > 0) {
        question->answer.status = STORE_OK;
    } else if (!question->verify_job.is_found) {
        refuse(question, STORE_NOT_FOUND, "There is no such run.");
    } else if (recording->journal.size == 0) {
        refuse(question, STORE_NOT_FOUND, "That run's replay is no longer kept.");
    } else if (recording->rules_version != RULES_VERSION) {
        refuse(question, STORE_NOT_FOUND, "That run was played by other rules, and not filmed.");
    } else if (recording->check == VERIFICATION_FAILED) {
        refuse(question, STORE_NOT_FOUND, does_not_replay);
    } else if (store->film_count >= FILM_MAX || store->is_closing) {
        refuse(question, STORE_UNAVAILABLE, "Other replays are being filmed. Try again soon.");
    } else {
        store->film_count++;
        worker_give(&store->replayer, job, verify_job_film, on_filmed);
        return;
    }
    on_answered(job);
}

static void read_recording(Job *job, Sql *sql)
{
    StoreQuery *question = question_of(job);
    VerifyJob *verify_job = &question->verify_job;

    verify_job->is_found = scores_db_read_recording(sql, question->id, &verify_job->recording);
    Bytes replay = verify_job->recording.replay;
    if (replay.size > 0) {
        question->answer.replay =
            (Bytes){memcpy(allocate(replay.size, 1), replay.data, replay.size), replay.size};
        arena_free(&job->arena);
    }
}

void store_replay(Store *store, RunId run, StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);

    question->id = run;
    ask(question, read_recording, on_recording_read);
}

static void list_bans(Job *job, Sql *sql)
{
    scores_db_list_bans(sql, &question_of(job)->answer);
}

static void on_bans_listed(Job *job)
{
    if (!job->has_failed) {
        store_spread_bans(job->owner, &question_of(job)->answer);
    }
    on_answered(job);
}

void store_list_bans(Store *store, StoreReply reply)
{
    ask(new_question(store, reply), list_bans, on_bans_listed);
}

static void add_ban(Job *job, Sql *sql)
{
    scores_db_add_ban(sql, question_of(job)->who, question_of(job)->reason);
    list_bans(job, sql);
}

/* An admin's change does not count as one question too many. */
void store_add_ban(Store *store, Ban who, const char *reason, StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);
    Job *job = &question->verify_job.job;

    question->who = who;
    question->reason = arena_copy_text(&job->arena, reason == NULL ? "" : reason);
    worker_give(&store->scores_db, job, add_ban, on_bans_listed);
}

static void remove_ban(Job *job, Sql *sql)
{
    if (!scores_db_remove_ban(sql, question_of(job)->who)) {
        refuse(question_of(job), STORE_NOT_FOUND, "There is no such ban.");
    }
    list_bans(job, sql);
}

void store_remove_ban(Store *store, Ban who, StoreReply reply)
{
    StoreQuery *question = new_question(store, reply);

    question->who = who;
    worker_give(&store->scores_db, &question->verify_job.job, remove_ban, on_bans_listed);
}

static void back_up(Job *job, Sql *sql)
{
    const Store *store = job->owner;
    StoreQuery *question = question_of(job);

    question->answer.path = data_folder_back_up(store->folder, sql);
    if (question->answer.path == NULL) {
        refuse(question, STORE_UNAVAILABLE, "The backup could not be written. The log says why.");
    }
}

void store_backup(Store *store, StoreReply reply)
{
    worker_give(&store->scores_db, &new_question(store, reply)->verify_job.job, back_up,
                on_answered);
}
