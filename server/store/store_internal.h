/* store_internal.h: the inside of a Store. A run passes from the journal writer to the result
 * uploader to the score verifier. */
#pragma once

#include "server/store/runs_db.h"
#include "server/store/worker.h"

/* Takes what the lobby hands over, and writes it to the runs database in batches. */
typedef struct JournalWriter {
    Job job;
    uv_timer_t timer;
    WriteQueue filling, writing;
    bool is_busy;
    bool is_urgent;                            /* a run has ended */
    Key known_contents[RUNS_DB_CONTENTS_KEPT]; /* a ring: the runs database has these, or soon will
                                                */
    size_t content_count;
} JournalWriter;

/* Moves ended runs from the runs database to the scores database, one at a time. */
typedef struct ResultUploader {
    Job job;
    bool is_busy, is_wanted;
    bool is_offline; /* the database is away */
    bool has_result, was_new;
    EndedRun result;
    Key last_content;
    RunsDbCounts counts;
    uint64_t shed_journals;
} ResultUploader;

/* One run, to be replayed and filmed. */
typedef struct VerifyJob {
    Job job;
    Recording recording;
    bool is_found;
    Verification check;
    Bytes replay; /* owned */
} VerifyJob;

/* Has each run that would enter a board replayed, one at a time. */
typedef struct ScoreVerifier {
    VerifyJob verify_job;
    bool is_busy, is_wanted;
    bool has_unsaved_verdict;
} ScoreVerifier;

/* Holds the scores database to the limit. */
typedef struct Pruner {
    Job job;
    bool is_busy, is_due;
    uint64_t allowance;
    uint64_t measured_bytes, added_bytes; /* at the last look, and by this server since */
    uint64_t found_bytes, pruned_runs;    /* by the job */
} Pruner;

/* Finds a database again that was away, and sees what the rest of a fleet has done. */
typedef struct DatabasePoller {
    Job job;
    uv_timer_t timer;
    bool is_busy;
    StoreAnswer bans;
    uint64_t recorded_runs; /* as of the last round */
} DatabasePoller;

struct Store {
    char *folder;
    int folder_lock;
    uint64_t limit_bytes;
    uint64_t runs_db_bytes; /* of journals, when the result uploader last looked */
    Lobby *lobby;           /* NULL until it is attached, and once the store is closing */
    bool is_closing;
    StoreHealth health;
    int film_count; /* asked for through the API */
    Ban *bans;      /* as the lobby has them */
    size_t ban_count;

    Worker runs_db, scores_db, replayer;
    JournalWriter journal_writer;
    ResultUploader result_uploader;
    ScoreVerifier score_verifier;
    Pruner pruner;
    DatabasePoller database_poller;
};

/* Counts and logs a job's failure on the scores database, and arranges another try. False if it
 * failed. */
bool store_check_scores_db_job(Store *store, const Job *job);
void store_retry_later(Store *store);
/* Gives the lobby these bans, if they are news. */
void store_spread_bans(Store *store, const StoreAnswer *list);

void journal_writer_start(Store *store, uv_loop_t *loop);
/* Starts to write now, unless it is writing already. */
void journal_writer_flush(Store *store);
/* Counts and logs how a write to the runs database went. False if it failed. */
bool journal_writer_check_job(Store *store, const Job *job);

void result_uploader_wake(Store *store);
void score_verifier_wake(Store *store);
/* The scores database has grown by so many bytes. */
void pruner_notice(Store *store, uint64_t bytes);
void database_poller_start(Store *store, uv_loop_t *loop);
void database_poller_go(Store *store);

/* A job for the judge: replays an VerifyJob's journal, and fills in its check and its replay. */
void verify_job_film(Job *job, Sql *none);
/* A job for the scores database. */
void verify_job_settle(Job *job, Sql *sql);
/* Once that has succeeded. */
void verify_job_count(Store *store, const VerifyJob *verify_job);
