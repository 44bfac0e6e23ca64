#include "server/store/data_folder.h"

#include "server/store/runs_db.h"
#include "shared/log.h"
#include "shared/places.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

int data_folder_lock(const char *folder, const char *remedy)
{
    int lock = -1;

    if (folder == NULL) {
        log_line(LOG_ERROR, "user %u has no home folder: name a data folder with --data",
                 geteuid());
    } else if (!places_make_folder(folder) || access(folder, W_OK | X_OK) != 0 ||
               (lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0) {
        explain_unwritable(folder, folder);
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        log_line(LOG_ERROR, "cannot lock %s: %s. %s", folder,
                 errno == EWOULDBLOCK ? "another server is using it" : strerror(errno), remedy);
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
    bool is_empty = sql_sqlite_is_empty(path);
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
    bool is_empty = sql_sqlite_is_empty(sql_name(sql));
    SqlConnectResult contact = is_empty ? SQL_DAMAGED : connect_to(sql, folder);

    if (contact == SQL_DAMAGED &&
        set_aside(folder, sql_name(sql), is_empty ? CUT_TO_NOTHING : sql_problem(sql))) {
        contact = connect_to(sql, folder);
    }
    return keep_if_connected(sql, contact);
}
