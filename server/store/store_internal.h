/*
 * store_internal.h: the inside of a Store. Its tasks submit jobs to three worker threads, and
 * report events to the scheduler. A run passes from the journal writer to the result uploader to
 * the score verifier.
 */
#pragma once

#include "server/rooms/lobby_handover.h"
#include "server/store/runs_db.h"
#include "server/store/saved_runs.h"
#include "server/store/store_saves.h"
#include "server/store/worker.h"

/* Takes what the lobby hands over, and writes it to the runs database in batches. */
typedef struct JournalWriter {
    Job job;
    uv_timer_t timer;
    WriteQueue filling, writing;
    bool is_busy;
    bool is_urgent; /* a run has ended */
    /* A ring of the hashes that the runs database has, or soon will. */
    Key known_contents[RUNS_DB_CONTENTS_KEPT];
    size_t content_count;
} JournalWriter;

/* Moves ended runs from the runs database to the scores database, one at a time. */
typedef struct ResultUploader {
    Job job;
    bool is_busy, must_run_again;
    bool is_database_down; /* the scores database is unreachable */
    bool has_result, was_new, was_superseded, was_refused;
    uint64_t skipped; /* at the head of the queue: the runs whose last upload failed */
    bool requeues_refused;
    uint64_t requeue_at_ms, requeue_delay_ms;
    EndedRun result;
    Key last_content;
    RunsDbCounts counts;
    uint64_t dropped_journals;
} ResultUploader;

/* Replays one run's journal, to verify its score and build its replay file. */
typedef struct VerifyJob {
    Job job;
    Recording recording;
    bool is_found;
    Verification verification;
    Bytes replay; /* owned */
} VerifyJob;

/* Has each run that would enter a board replayed, one at a time. */
typedef struct ScoreVerifier {
    VerifyJob verify_job;
    bool is_busy, must_run_again;
    bool has_unsaved_verification;
} ScoreVerifier;

/* Keeps the scores database's journals and replays within the limit. */
typedef struct Pruner {
    Job job;
    bool is_busy, is_due;
    uint64_t budget_bytes;
    uint64_t found_bytes, pruned_runs; /* by the job */
    uint64_t recorded_runs;            /* the health's count, when it last ran */
    bool has_more_to_delete;
} Pruner;

/* Reconnects to the scores database, and reads the bans that other servers have changed. */
typedef struct DatabasePoller {
    Job job;
    uv_timer_t timer;
    bool is_busy;
    StoreAnswer bans;
    bool is_read_only;
    uint64_t recorded_runs; /* as of the last poll */
} DatabasePoller;

/* Open runs on their way to PostgreSQL. Set `server`, `adds_runs` and `done`, and zero the rest. */
typedef struct SaveBatch {
    Job job;
    uint64_t server; /* 0 releases them to any */
    bool adds_runs;  /* otherwise only those that are there already are saved */
    void (*done)(Store *store, bool has_succeeded);

    size_t count;
    SavedState states[SAVE_BATCH_RUNS_MAX];
    OpenRun runs[SAVE_BATCH_RUNS_MAX];
    bool was_written[SAVE_BATCH_RUNS_MAX];
} SaveBatch;

/* Saves open runs to PostgreSQL, for another server to go on with. */
typedef struct RunSaver {
    SaveBatch batch;
    uv_timer_t timer;
    uint64_t server; /* its id in the directory, or 0 outside one */
    bool saves_all, is_busy;
    bool has_released; /* or tried to, so that any run may have been saved */
    RunId *due;
    size_t due_count;
    RunRelease *release;      /* NULL unless one is waiting or under way */
    uint64_t awaited_commits; /* not 0 while that waits for the journal writer */
} RunSaver;

/* Clears away the saved runs that nobody will play. */
typedef struct RunSweeper {
    Job job;
    bool is_busy;
    uint64_t due_at_ms;
    RunId *discarded;
    size_t discarded_count;

    /* For the job. */
    uint64_t server;
    const RunId *deleting;
    size_t deleting_count;
    bool searches;
    const OpenRun *abandoned;
} RunSweeper;

/* Writes the scheduled backups. */
typedef struct BackupTimer {
    Job job;
    uv_timer_t timer;
    uint64_t interval_ms;
    size_t kept;
    const char *path; /* of the one just written, or NULL */
} BackupTimer;

struct Store {
    char *folder;
    int folder_lock;
    bool is_in_fleet;
    bool is_folder_temporary;
    uint64_t limit_bytes;
    uint64_t runs_db_bytes;    /* of journals, when the result uploader last looked */
    uint64_t measured_bytes;   /* in the scores database, when the pruner last ran */
    uint64_t unmeasured_bytes; /* added to it by this server since */
    Lobby *lobby;              /* NULL until it is attached, and once the store is closing */
    bool is_closing;
    uint64_t
        close_deadline_ns; /* results that are still waiting then are left for the next start */
    StoreHealth health;
    int replay_job_count; /* asked for through the API */
    Ban *bans;            /* as the lobby has them */
    size_t ban_count;

    Worker runs_db, scores_db, replay_worker;
    JournalWriter journal_writer;
    ResultUploader result_uploader;
    ScoreVerifier score_verifier;
    Pruner pruner;
    DatabasePoller database_poller;
    BackupTimer backup_timer;
    RunSaver run_saver;
    RunSweeper run_sweeper;
    struct Eraser *eraser; /* NULL unless an erasure is under way */
};

typedef enum StoreEvent {
    STORE_EVENT_ATTACHED,
    STORE_EVENT_WRITE_ENDED,     /* the journal writer has written a batch, or has failed to */
    STORE_EVENT_RESULTS_WRITTEN, /* the runs database may have ended runs that it had not before */
    STORE_EVENT_RESULT_UPLOADED,
    STORE_EVENT_RESULTS_REFUSED, /* some wait in the runs database for another try */
    STORE_EVENT_VERIFICATION_SAVED,
    STORE_EVENT_RUN_REMOVED,
    STORE_EVENT_POLLED,     /* the scores database answered */
    STORE_EVENT_JOB_FAILED, /* other than a journal write, which has its own retry timer */
    STORE_EVENT_CLOSING,    /* once for each batch that may be unwritten */
    STORE_EVENT_CLOSING_WITH_RESULTS, /* that the scores database has not taken */
} StoreEvent;

void scheduler_notify(Store *store, StoreEvent event);

/* Each starts its task if that is idle and has work. For the scheduler and the task itself. */
void journal_writer_wake(Store *store);
void result_uploader_wake(Store *store);
void result_uploader_retry_refused(Store *store);
void score_verifier_wake(Store *store);
void pruner_wake(Store *store);
void database_poller_wake(Store *store);
void database_poller_wake_later(Store *store);
void backup_timer_start(Store *store);
void run_sweeper_wake(Store *store);
void run_saver_continue(Store *store);

/* Hurries what is in memory to the disk. Gives the health's count of commits by when it is there.
 */
uint64_t journal_writer_flush(Store *store);
/* Writes a run from saved_runs_take(), in place of any copy that is here. */
void journal_writer_adopt(Store *store, const OpenRun *run);

/* Leaves out a run that is no longer open. */
void save_batch_add(SaveBatch *batch, RunReport run);
/* It closes the rooms of the runs that it finds superseded. */
void save_batch_start(Store *store, SaveBatch *batch);

/* After a time out of touch with the database. */
void run_sweeper_postpone(Store *store);
void run_sweeper_note_discard(Store *store, RunId id);

/* No worker may have had a job yet, as this uses their connections. */
void store_restore_own_runs(Store *store);
/* Ends a run from saved_runs_take(), with the score that it has. */
void store_end_taken_run(Store *store, const OpenRun *run);
void store_report_superseded(Store *store, RunId id);

/* Fails an erasure that is waiting. One with a job fails when that ends. */
void eraser_stop(Store *store);

void journal_writer_init(Store *store, uv_loop_t *loop);
void database_poller_init(Store *store, uv_loop_t *loop);
void backup_timer_init(Store *store, const StoreDef *def);
void run_saver_init(Store *store, uv_loop_t *loop);

/* These three put a finished job's outcome in the health and the log. False if the job failed. */
bool store_check_runs_db_write(Store *store, const Job *job);
bool store_check_runs_db_read(Store *store, const Job *job);
bool store_check_scores_db_job(Store *store, const Job *job);
/* After a successful poll. The count is the health's, as of the poll before. */
void store_check_recovery(Store *store, uint64_t recorded_runs_before);

/* Gives the lobby these bans, if they have changed, and says how many it dropped. */
int store_apply_bans(Store *store, const StoreAnswer *list);

/* On the replay worker: replays a VerifyJob's journal, and fills in its verification and replay. */
void verify_job_run(Job *job, Sql *none);
/* On the scores database's worker: stores those two. */
void verify_job_save(Job *job, Sql *sql);
/* On the loop, once they are stored. */
void verify_job_report(Store *store, const VerifyJob *verify_job);
