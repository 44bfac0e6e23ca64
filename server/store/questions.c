/* questions.c: what the API asks of the ledger, each as a job with one answer. */
#include "server/sim/checkpoint.h"
#include "server/store/folder.h"
#include "server/store/parts.h"

#include <stdlib.h>
#include <string.h>

enum { QUESTION_MAX = 64, FILM_MAX = 4 };

static const char does_not_replay[] = "That run's journal does not replay to its score.";

typedef struct Question {
    Inquiry inquiry; /* its job serves every kind */
    StoreReply reply;
    StoreAnswer answer;

    BoardFilter filter;
    uint64_t id;
    int limit;
    Ban who;
    const char *reason;
} Question;

static Question *question_of(Job *job)
{
    return (Question *)job;
}

static Question *new_question(Store *store, StoreReply reply)
{
    Question *question = allocate(1, sizeof *question);

    question->inquiry.job.owner = store;
    question->reply = reply;
    return question;
}

static void refuse(Question *question, StoreStatus status, const char *problem)
{
    question->answer = (StoreAnswer){status, .problem = problem};
}

static void give_answer(Job *job)
{
    Question *question = question_of(job);

    question->reply.answer(question->reply.context, &question->answer);
    arena_free(&job->arena);
    free(question);
}

static void on_answered(Job *job)
{
    if (!store_check_ledger_job(job->owner, job)) {
        refuse(question_of(job), STORE_UNAVAILABLE, "The database is not available just now.");
    }
    give_answer(job);
}

/* Strangers' questions must not pile up before the scores that wait for the same thread. */
static void ask(Question *question, void (*work)(Job *, Sql *), void (*done)(Job *))
{
    Job *job = &question->inquiry.job;
    Store *store = job->owner;

    if (store->ledger.job_count >= QUESTION_MAX || store->is_closing) {
        refuse(question, STORE_UNAVAILABLE, "The server is busy. Try again in a moment.");
        worker_pass(&store->ledger, job, give_answer);
    } else {
        worker_give(&store->ledger, job, work, done);
    }
}

static int bounded(int limit)
{
    return limit < 0 ? 0 : limit > STORE_LIST_MAX ? STORE_LIST_MAX : limit;
}

static void list_boards(Job *job, Sql *sql)
{
    Question *question = question_of(job);
    ledger_list_boards(sql, &question->filter, question->limit, &question->answer);
}

static Question *new_filtered(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    Question *question = new_question(store, reply);

    question->filter = *filter;
    if (filter->level != NULL) {
        question->filter.level = arena_copy_text(&question->inquiry.job.arena, filter->level);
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
    Question *question = question_of(job);
    ledger_best_runs(sql, &question->filter, question->limit, &question->answer);
}

void store_best_runs(Store *store, const BoardFilter *filter, int limit, StoreReply reply)
{
    ask(new_filtered(store, filter, limit, reply), list_best_runs, on_answered);
}

static void list_top_scores(Job *job, Sql *sql)
{
    Question *question = question_of(job);
    ledger_top_scores(sql, question->id, question->limit, &question->answer);
}

void store_top_scores(Store *store, BoardId board, int limit, StoreReply reply)
{
    Question *question = new_question(store, reply);

    question->id = board;
    question->limit = bounded(limit);
    ask(question, list_top_scores, on_answered);
}

static void list_recent_runs(Job *job, Sql *sql)
{
    ledger_recent_runs(sql, question_of(job)->limit, &question_of(job)->answer);
}

void store_recent_runs(Store *store, int limit, StoreReply reply)
{
    Question *question = new_question(store, reply);

    question->limit = bounded(limit);
    ask(question, list_recent_runs, on_answered);
}

/* The asker gets the film even if the ledger could not keep it. */
static void on_film_kept(Job *job)
{
    Question *question = question_of(job);
    Store *store = job->owner;

    store->film_count--;
    if (store_check_ledger_job(store, job)) {
        inquiry_count(store, &question->inquiry);
    }
    question->answer.replay = question->inquiry.replay;
    if (question->inquiry.check != CHECK_VERIFIED) {
        refuse(question, STORE_NOT_FOUND, does_not_replay);
    }
    give_answer(job);
}

static void on_filmed(Job *job)
{
    Store *store = job->owner;
    worker_give(&store->ledger, job, inquiry_settle, on_film_kept);
}

static void on_recording_read(Job *job)
{
    Question *question = question_of(job);
    const Recording *recording = &question->inquiry.recording;
    Store *store = job->owner;

    if (job->has_failed) {
        free((void *)question->answer.replay.data);
    } else if (question->answer.replay.size > 0) {
        question->answer.status = STORE_OK;
    } else if (!question->inquiry.is_found) {
        refuse(question, STORE_NOT_FOUND, "There is no such run.");
    } else if (recording->journal.size == 0) {
        refuse(question, STORE_NOT_FOUND, "That run's replay is no longer kept.");
    } else if (recording->rules_version != RULES_VERSION) {
        refuse(question, STORE_NOT_FOUND, "That run was played by other rules, and not filmed.");
    } else if (recording->check == CHECK_FAILED) {
        refuse(question, STORE_NOT_FOUND, does_not_replay);
    } else if (store->film_count >= FILM_MAX || store->is_closing) {
        refuse(question, STORE_UNAVAILABLE, "Other replays are being filmed. Try again soon.");
    } else {
        store->film_count++;
        worker_give(&store->judge, job, inquiry_film, on_filmed);
        return;
    }
    on_answered(job);
}

static void read_recording(Job *job, Sql *sql)
{
    Question *question = question_of(job);
    Inquiry *inquiry = &question->inquiry;

    inquiry->is_found = ledger_read_recording(sql, question->id, &inquiry->recording);
    Bytes replay = inquiry->recording.replay;
    if (replay.size > 0) {
        question->answer.replay =
            (Bytes){memcpy(allocate(replay.size, 1), replay.data, replay.size), replay.size};
        arena_free(&job->arena);
    }
}

void store_replay(Store *store, RunId run, StoreReply reply)
{
    Question *question = new_question(store, reply);

    question->id = run;
    ask(question, read_recording, on_recording_read);
}

static void list_bans(Job *job, Sql *sql)
{
    ledger_list_bans(sql, &question_of(job)->answer);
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
    ledger_add_ban(sql, question_of(job)->who, question_of(job)->reason);
    list_bans(job, sql);
}

/* An admin's change does not count as one question too many. */
void store_add_ban(Store *store, Ban who, const char *reason, StoreReply reply)
{
    Question *question = new_question(store, reply);
    Job *job = &question->inquiry.job;

    question->who = who;
    question->reason = arena_copy_text(&job->arena, reason == NULL ? "" : reason);
    worker_give(&store->ledger, job, add_ban, on_bans_listed);
}

static void remove_ban(Job *job, Sql *sql)
{
    if (!ledger_remove_ban(sql, question_of(job)->who)) {
        refuse(question_of(job), STORE_NOT_FOUND, "There is no such ban.");
    }
    list_bans(job, sql);
}

void store_remove_ban(Store *store, Ban who, StoreReply reply)
{
    Question *question = new_question(store, reply);

    question->who = who;
    worker_give(&store->ledger, &question->inquiry.job, remove_ban, on_bans_listed);
}

static void back_up(Job *job, Sql *sql)
{
    const Store *store = job->owner;
    Question *question = question_of(job);

    question->answer.path = folder_back_up(store->folder, sql);
    if (question->answer.path == NULL) {
        refuse(question, STORE_UNAVAILABLE, "The backup could not be written. The log says why.");
    }
}

void store_backup(Store *store, StoreReply reply)
{
    worker_give(&store->ledger, &new_question(store, reply)->inquiry.job, back_up, on_answered);
}
