#include "server/store/worker.h"

#include "shared/log.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { DATABASE_PRIORITY = 10, LOWEST_PRIORITY = 19 };

static void enqueue(Job **queue, Job *job)
{
    while (*queue != NULL && (job->yields || !(*queue)->yields)) {
        queue = &(*queue)->next;
    }
    job->next = *queue;
    *queue = job;
}

static Job *await_job(Worker *worker)
{
    uv_mutex_lock(&worker->lock);
    while (worker->waiting == NULL && !worker->is_stopping) {
        uv_cond_wait(&worker->has_work, &worker->lock);
    }
    Job *job = worker->waiting;
    if (job != NULL) {
        worker->waiting = job->next;
    }
    uv_mutex_unlock(&worker->lock);
    return job;
}

static void run_in_transaction(Sql *sql, Job *job)
{
    if (job->reconnects) {
        sql_connect(sql);
    }
    sql_begin(sql, &job->arena);
    job->work(job, sql);
    job->has_failed = !sql_end(sql);
    job->was_refused = job->has_failed && sql_has_refused_data(sql);
    if (job->has_failed) {
        (void)snprintf(job->problem, sizeof job->problem, "%s", sql_problem(sql));
    }
}

static void complete_job(Worker *worker, Job *job)
{
    uv_mutex_lock(&worker->lock);
    enqueue(&worker->finished, job);
    uv_mutex_unlock(&worker->lock);
    uv_async_send(&worker->wake);
}

static void run_worker(void *argument)
{
    Worker *worker = argument;
    Job *job = NULL;

    /* On Linux each thread has its own priority. Ticks come before a visitor's queries. */
    (void)setpriority(PRIO_PROCESS, (id_t)gettid(),
                      worker->sql == NULL ? LOWEST_PRIORITY : DATABASE_PRIORITY);
    while ((job = await_job(worker)) != NULL) {
        if (worker->sql == NULL) {
            job->work(job, NULL);
        } else {
            run_in_transaction(worker->sql, job);
        }
        complete_job(worker, job);
    }
}

static void on_finished(uv_async_t *wake)
{
    Worker *worker = wake->data;

    uv_mutex_lock(&worker->lock);
    Job *job = worker->finished;
    worker->finished = NULL;
    uv_mutex_unlock(&worker->lock);

    for (Job *next = NULL; job != NULL; job = next) {
        next = job->next;
        worker->job_count--;
        job->done(job);
    }
}

void worker_start(Worker *worker, uv_loop_t *loop, Sql *sql)
{
    *worker = (Worker){.sql = sql};
    uv_async_init(loop, &worker->wake, on_finished);
    uv_unref((uv_handle_t *)&worker->wake);
    worker->wake.data = worker;
    if (uv_mutex_init(&worker->lock) != 0 || uv_cond_init(&worker->has_work) != 0 ||
        uv_thread_create(&worker->thread, run_worker, worker) != 0) {
        log_abort("cannot start a thread");
    }
}

void worker_submit(Worker *worker, Job *job, void (*work)(Job *, Sql *), void (*done)(Job *))
{
    job->work = work;
    job->done = done;
    worker->job_count++;
    uv_mutex_lock(&worker->lock);
    enqueue(&worker->waiting, job);
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->has_work);
}

void worker_skip(Worker *worker, Job *job, void (*done)(Job *))
{
    job->done = done;
    worker->job_count++;
    complete_job(worker, job);
}

void worker_wait(Worker *worker)
{
    uv_ref((uv_handle_t *)&worker->wake);
    while (worker->job_count > 0) {
        uv_run(worker->wake.loop, UV_RUN_ONCE);
    }
    uv_unref((uv_handle_t *)&worker->wake);
}

void worker_stop(Worker *worker)
{
    assert(worker->job_count == 0);
    uv_mutex_lock(&worker->lock);
    worker->is_stopping = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->has_work);
    uv_thread_join(&worker->thread);
    uv_cond_destroy(&worker->has_work);
    uv_mutex_destroy(&worker->lock);
    uv_close((uv_handle_t *)&worker->wake, NULL);
}
