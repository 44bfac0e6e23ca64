#include "server/store/data_folder.h"

#include "server/store/runs_db.h"
#include "shared/log.h"
#include "shared/places.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define CUT_TO_NOTHING "it is damaged: the file is empty"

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

char *data_folder_name_by_time(const char *folder, const char *stem, const char *ending)
{
    int64_t now = sql_now();
    time_t seconds = (time_t)(now / 1000);
    char when[sizeof "20260314-201502"];
    char name[NAME_MAX];
    struct tm date;

    (void)strftime(when, sizeof when, "%Y%m%d-%H%M%S", gmtime_r(&seconds, &date));
    (void)snprintf(name, sizeof name, "%s-%s-%03d%s", stem, when, (int)(now % 1000), ending);
    return places_join(folder, name);
}

/* SQLite would take such a file for a new database, and delete its write-ahead log. */
static bool is_cut_to_nothing(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size <= 1;
}

/* Logs each failure but SQL_DAMAGED. */
static SqlConnectResult connect_to(Sql *sql, const char *folder)
{
    const char *path = sql_name(sql);

    /* SQLite would open it for reading, and say nothing until the first score. */
    if (access(path, R_OK | W_OK) != 0 && errno != ENOENT) {
        explain_unwritable(path, folder);
        return SQL_UNREACHABLE;
    }
    SqlConnectResult contact = sql_connect(sql);
    if (contact == SQL_UNREACHABLE) {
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
    return contact;
}

static Sql *prepare(const char *folder, const char *file, const SqlSchema *schema)
{
    char *path = places_join(folder, file);
    Sql *sql = sql_for_sqlite(path, schema);

    free(path);
    return sql;
}

static Sql *keep_if_connected(Sql *sql, SqlConnectResult contact)
{
    if (contact != SQL_CONNECTED) {
        sql_free(sql);
        return NULL;
    }
    return sql;
}

/* The runs database is made second, so without it no start has got as far as to play. */
static bool has_been_used(const char *folder)
{
    char *path = places_join(folder, RUNS_DB_FILE);
    bool is_there = access(path, F_OK) == 0;

    free(path);
    return is_there;
}

Sql *data_folder_open_scores_db(const char *folder)
{
    Sql *sql = prepare(folder, SCORES_DB_FILE, &scores_db_schema);
    const char *path = sql_name(sql);
    bool is_empty = is_cut_to_nothing(path);
    bool was_used = has_been_used(folder);

    if (is_empty ? !was_used : was_used && access(path, F_OK) != 0) {
        log_line(LOG_WARNING, "%s is %s, so the boards begin afresh", path,
                 is_empty ? "empty" : "missing");
    }
    SqlConnectResult contact = is_empty && was_used ? SQL_DAMAGED : connect_to(sql, folder);
    if (contact == SQL_DAMAGED) {
        log_line(LOG_ERROR,
                 "cannot use %s: %s. It has been left as it was: bring back a backup with"
                 " crownfire-tool restore, or move it away to start afresh",
                 path, is_empty ? CUT_TO_NOTHING : sql_problem(sql));
    }
    return keep_if_connected(sql, contact);
}

static bool set_aside(const char *folder, const char *path, const char *problem)
{
    char *new_path = data_folder_name_by_time(folder, "runs", "-damaged.db");
    bool is_moved = sql_sqlite_rename(path, new_path);

    if (is_moved) {
        log_line(
            LOG_WARNING,
            "cannot use %s: %s. It has been set aside as %s, with any runs that were in progress"
            " or not yet stored. The boards are not affected",
            path, problem, new_path);
    } else {
        explain_unwritable(path, folder);
    }
    free(new_path);
    return is_moved;
}

Sql *data_folder_open_runs_db(const char *folder)
{
    Sql *sql = prepare(folder, RUNS_DB_FILE, &runs_db_schema);
    bool is_empty = is_cut_to_nothing(sql_name(sql));
    SqlConnectResult contact = is_empty ? SQL_DAMAGED : connect_to(sql, folder);

    if (contact == SQL_DAMAGED &&
        set_aside(folder, sql_name(sql), is_empty ? CUT_TO_NOTHING : sql_problem(sql))) {
        contact = connect_to(sql, folder);
    }
    return keep_if_connected(sql, contact);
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

/* Written under another name first, so that a file with a backup's name is whole. */
const char *data_folder_back_up(const char *folder, Sql *scores_db)
{
    char *backups = places_join(folder, "backups");
    char *unfinished = places_join(backups, "unfinished");
    char *path = data_folder_name_by_time(backups, "scores", ".db");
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
