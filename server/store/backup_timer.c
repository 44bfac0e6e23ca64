/* backup_timer.c: backs up at an interval that restarts do not upset, and deletes the oldest. */
#include "server/store/backups.h"
#include "server/store/store_internal.h"
#include "shared/log.h"

enum { RETRY_MS = 5 * 60 * 1000 };

static void on_timer(uv_timer_t *timer);

static void wait_at_most(BackupTimer *backup_timer, uint64_t delay_ms)
{
    uv_timer_start(&backup_timer->timer, on_timer,
                   delay_ms < backup_timer->interval_ms ? delay_ms : backup_timer->interval_ms, 0);
}

static void back_up(Job *job, Sql *sql)
{
    BackupTimer *backup_timer = (BackupTimer *)job;
    const Store *store = job->owner;

    backup_timer->path = backups_write(store->folder, sql, BACKUP_SCHEDULED);
    if (backup_timer->path != NULL) {
        backups_prune(store->folder, backup_timer->kept, backup_timer->path);
    }
}

static void on_backed_up(Job *job)
{
    BackupTimer *backup_timer = (BackupTimer *)job;
    Store *store = job->owner;
    bool is_written = store_check_scores_db_job(store, job) && backup_timer->path != NULL;

    if (is_written) {
        log_line(LOG_INFO, "backed up to %s", backup_timer->path);
    } else {
        log_line(LOG_ERROR, "the scheduled backup failed, and will be tried again");
        store->health.failed_backups++;
    }
    arena_free(&job->arena);
    if (!store->is_closing) {
        wait_at_most(backup_timer, is_written ? backup_timer->interval_ms : RETRY_MS);
    }
}

static void on_timer(uv_timer_t *timer)
{
    Store *store = timer->data;
    worker_submit(&store->scores_db, &store->backup_timer.job, back_up, on_backed_up);
}

void backup_timer_init(Store *store, const StoreDef *def)
{
    BackupTimer *backup_timer = &store->backup_timer;

    uv_timer_init(def->loop, &backup_timer->timer);
    uv_unref((uv_handle_t *)&backup_timer->timer);
    backup_timer->timer.data = backup_timer->job.owner = store;
    backup_timer->interval_ms = def->backup_interval_ms;
    backup_timer->kept = def->backups_kept;
}

void backup_timer_start(Store *store)
{
    BackupTimer *backup_timer = &store->backup_timer;

    if (backup_timer->interval_ms > 0) {
        int64_t due_in_ms = backups_last_scheduled_at(store->folder) * 1000 +
                            (int64_t)backup_timer->interval_ms - sql_now();
        wait_at_most(backup_timer, due_in_ms < 0 ? 0 : (uint64_t)due_in_ms);
    }
}
