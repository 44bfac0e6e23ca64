#include "server/store/data_folder.h"

#include "server/store/scores_db.h"
#include "shared/log.h"
#include "shared/places.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

static void explain_unwritable(const char *path, const char *folder)
{
    log_line(LOG_ERROR,
             "cannot write to %s as user %u: %s. Let that user write there (chown -R %u:%u %s),"
             " or name another folder with --data",
             path, geteuid(), strerror(errno), geteuid(), getegid(), folder);
}

int data_folder_lock(const char *folder)
{
    int lock = -1;

    if (folder == NULL) {
        log_line(LOG_ERROR, "user %u has no home folder: name a data folder with --data",
                 geteuid());
    } else if (!places_make_folder(folder) || access(folder, W_OK | X_OK) != 0 ||
               (lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0) {
        explain_unwritable(folder, folder);
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        log_line(LOG_ERROR, "cannot lock %s: %s. Each server needs a --data folder of its own",
                 folder, errno == EWOULDBLOCK ? "another server is using it" : strerror(errno));
        (void)close(lock);
        lock = -1;
    }
    return lock;
}

Sql *data_folder_open(const char *folder, const char *file, const SqlSchema *schema)
{
    char *path = places_join(folder, file);
    Sql *sql = sql_for_sqlite(path, schema);
    SqlConnectResult contact = SQL_UNREACHABLE;

    /* SQLite would open it for reading, and say nothing until the first score. */
    if (access(path, R_OK | W_OK) != 0 && errno != ENOENT) {
        explain_unwritable(path, folder);
    } else if ((contact = sql_connect(sql)) == SQL_UNREACHABLE) {
        log_line(
            LOG_ERROR,
            "cannot open %s: %s. See that its disk has room, and that no other program holds it",
            path, sql_problem(sql));
    } else if (contact == SQL_REFUSED) {
        log_line(LOG_ERROR,
                 "cannot use %s: %s. It has been left as it was: restore a backup, or move it away"
                 " to start afresh",
                 path, sql_problem(sql));
    }
    free(path);
    if (contact != SQL_CONNECTED) {
        sql_free(sql);
        return NULL;
    }
    return sql;
}

static bool copy_to_file(Sql *scores_db, const char *path)
{
    Sql *copy = sql_for_sqlite(path, &scores_db_schema);
    uint64_t runs = 0;
    bool is_copied = sql_connect(copy) == SQL_CONNECTED && scores_db_copy(scores_db, copy, &runs) &&
                     sql_sqlite_merge_wal(copy);

    if (!is_copied) {
        log_line(LOG_ERROR, "cannot write %s: %s", path, sql_problem(copy));
    }
    sql_free(copy);
    return is_copied && !sql_has_failed(scores_db);
}

static char *name_backup(const char *backups)
{
    int64_t now = sql_now();
    time_t seconds = (time_t)(now / 1000);
    char name[NAME_MAX];
    struct tm date;

    size_t size = strftime(name, sizeof name, "scores-%Y%m%d-%H%M%S", gmtime_r(&seconds, &date));
    (void)snprintf(name + size, sizeof name - size, "-%03d.db", (int)(now % 1000));
    return places_join(backups, name);
}

/* Written under another name first, so that a file with a backup's name is whole. */
const char *data_folder_back_up(const char *folder, Sql *scores_db)
{
    char *backups = places_join(folder, "backups");
    char *unfinished = places_join(backups, "unfinished");
    char *path = name_backup(backups);
    const char *kept = NULL;

    (void)places_make_folder(backups);
    sql_sqlite_remove(unfinished);
    if (copy_to_file(scores_db, unfinished)) {
        if (rename(unfinished, path) == 0) {
            kept = arena_copy_text(sql_arena(scores_db), path);
        } else {
            log_line(LOG_ERROR, "cannot write %s: %s", path, strerror(errno));
        }
    }
    sql_sqlite_remove(unfinished);
    free(path);
    free(unfinished);
    free(backups);
    return kept;
}

size_t data_folder_count_backups(const char *folder)
{
    char *path = places_join(folder, "backups");
    DIR *backups = opendir(path);
    size_t count = 0;

    free(path);
    if (backups == NULL) {
        return 0;
    }
    for (const struct dirent *entry = readdir(backups); entry != NULL; entry = readdir(backups)) {
        count += entry->d_name[0] != '.';
    }
    (void)closedir(backups);
    return count;
}
