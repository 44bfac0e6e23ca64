/* worker.h: a thread that does jobs one at a time, and hands each back to the loop. */
#pragma once

#include "server/store/sql.h"

#include <uv.h>

/* The first member of a job's own struct. */
typedef struct Job {
    /* On the thread: within one transaction, unless the worker has no database. */
    void (*work)(struct Job *job, Sql *sql);
    /* Then on the loop, where it may be freed or given to a worker again. */
    void (*done)(struct Job *job);
    void *owner;
    bool reconnects; /* other jobs fail at once while the scores database is unreachable */
    bool yields;     /* it waits behind every job that does not */
    Arena arena;     /* for the transaction's results; the owner frees it */

    bool has_failed;
    bool was_refused; /* see sql_has_refused_data() */
    char problem[SQL_PROBLEM_BYTES];
    struct Job *next;
} Job;

typedef struct Worker {
    Sql *sql;
    int job_count; /* submitted, and not yet done */

    uv_thread_t thread;
    uv_async_t wake;
    uv_mutex_t lock; /* for all below */
    uv_cond_t has_work;
    Job *waiting, *finished;
    bool is_stopping;
} Worker;

/* Borrows `sql`. With NULL, the thread runs at the lowest priority. Keeps no loop alive. */
void worker_start(Worker *worker, uv_loop_t *loop, Sql *sql);
void worker_submit(Worker *worker, Job *job, void (*work)(Job *, Sql *), void (*done)(Job *));
/* Calls `done` on the loop's next turn, with no work done. */
void worker_skip(Worker *worker, Job *job, void (*done)(Job *));
/* Runs the loop until it has no job left. */
void worker_wait(Worker *worker);
/* It must have no job. The loop then has a handle to close. */
void worker_stop(Worker *worker);
