/* parts.h: the inside of a Store. A run passes from the scribe to the courier to the examiner. */
#pragma once

#include "server/store/spool.h"
#include "server/store/worker.h"

/* Takes what the lobby hands over, and writes it to the spool in batches. */
typedef struct Scribe {
    Job job;
    uv_timer_t timer;
    Backlog filling, writing;
    bool is_busy;
    bool is_urgent;                          /* a run has ended */
    Key known_contents[SPOOL_CONTENTS_KEPT]; /* a ring: the spool has these, or soon will */
    size_t content_count;
} Scribe;

/* Moves ended runs from the spool to the ledger, one at a time. */
typedef struct Courier {
    Job job;
    bool is_busy, is_wanted;
    bool is_stranded; /* the database is away */
    bool has_result, was_new;
    Result result;
    Key last_content;
    SpoolCensus census;
    uint64_t shed_journals;
} Courier;

/* One run, to be replayed and filmed. */
typedef struct Inquiry {
    Job job;
    Recording recording;
    bool is_found;
    Check check;
    Bytes replay; /* owned */
} Inquiry;

/* Has each run that would enter a board replayed, one at a time. */
typedef struct Examiner {
    Inquiry inquiry;
    bool is_busy, is_wanted;
    bool has_unsaved_verdict;
} Examiner;

/* Holds the ledger to the limit. */
typedef struct Pruner {
    Job job;
    bool is_busy, is_due;
    uint64_t allowance;
    uint64_t measured_bytes, added_bytes; /* at the last look, and by this server since */
    uint64_t found_bytes, pruned_runs;    /* by the job */
} Pruner;

/* Finds a database again that was away, and sees what the rest of a fleet has done. */
typedef struct Patrol {
    Job job;
    uv_timer_t timer;
    bool is_busy;
    StoreAnswer bans;
    uint64_t recorded_runs; /* as of the last round */
} Patrol;

struct Store {
    char *folder;
    int folder_lock;
    uint64_t limit_bytes;
    uint64_t spooled_bytes; /* of journals, when the courier last looked */
    Lobby *lobby;           /* NULL until it is attached, and once the store is closing */
    bool is_closing;
    StoreHealth health;
    int film_count; /* asked for through the API */
    Ban *bans;      /* as the lobby has them */
    size_t ban_count;

    Worker spool, ledger, judge;
    Scribe scribe;
    Courier courier;
    Examiner examiner;
    Pruner pruner;
    Patrol patrol;
};

/* Counts and logs a job's failure on the ledger, and arranges another try. False if it failed. */
bool store_check_ledger_job(Store *store, const Job *job);
void store_retry_later(Store *store);
/* Gives the lobby these bans, if they are news. */
void store_spread_bans(Store *store, const StoreAnswer *list);

void scribe_start(Store *store, uv_loop_t *loop);
/* Starts to write now, unless it is writing already. */
void scribe_flush(Store *store);
/* Counts and logs how a write to the spool went. False if it failed. */
bool scribe_check_job(Store *store, const Job *job);

void courier_wake(Store *store);
void examiner_wake(Store *store);
/* The ledger has grown by so many bytes. */
void pruner_notice(Store *store, uint64_t bytes);
void patrol_start(Store *store, uv_loop_t *loop);
void patrol_go(Store *store);

/* A job for the judge: replays an Inquiry's journal, and fills in its check and its replay. */
void inquiry_film(Job *job, Sql *none);
/* A job for the ledger. */
void inquiry_settle(Job *job, Sql *sql);
/* Once that has succeeded. */
void inquiry_count(Store *store, const Inquiry *inquiry);
