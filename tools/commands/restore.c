/* restore.c: brings a backup back. It works on a copy, so a failure changes nothing. */
#include "server/store/backups.h"
#include "server/store/data_folder.h"
#include "server/store/runs_db.h"
#include "shared/log.h"
#include "shared/numbers.h"
#include "shared/places.h"
#include "tools/commands/copy.h"
#include "tools/commands/server_location.h"
#include "tools/commands/subcommands.h"

#include <cJSON.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Option options[] = {
    {"data", OPTION_PATH, offsetof(ServerLocation, data), "DIR",
     .help = "the server's folder (default: as for the server)"},
    {"config", OPTION_PATH, offsetof(ServerLocation, config), "FILE",
     .help = "the server's settings file (default: as for the server)"},
};

static const Usage usage = {
    .program = "crownfire-tool restore",
    .operands = "BACKUP",
    .summary = "Puts a backup in place of a stopped server's scores, replays and bans. What it\n"
               "replaces is kept under another name.",
    .epilogue = "BACKUP is a path, a name in the folder's backups/, \"latest\" for the newest,\n"
                "or - for standard input. If the server's settings name a PostgreSQL database,\n"
                "that gets what it lacks, and loses nothing.",
    .operands_min = 1,
    .operands_max = 1,
    .options = options,
    .option_count = COUNT_OF(options),
};

static bool log_failure(const char *verb, const char *path)
{
    log_line(LOG_ERROR, "cannot %s %s as user %u: %s", verb, path, geteuid(), strerror(errno));
    return false;
}

/* NULL after logging why not. free() it. */
static char *find_backup(const char *folder, const char *name)
{
    if (strcmp(name, "latest") == 0) {
        char *newest = backups_newest(folder);
        if (newest == NULL) {
            log_line(LOG_ERROR, "there is no backup in %s/" BACKUPS_FOLDER, folder);
        }
        return newest;
    }
    if (strcmp(name, "-") == 0 || strchr(name, '/') != NULL || access(name, F_OK) == 0) {
        return strdup(name);
    }
    char *backups = places_join(folder, BACKUPS_FOLDER);
    char *path = places_join(backups, name);
    free(backups);
    return path;
}

static bool copy_stream(FILE *from, const char *from_name, const char *path)
{
    FILE *to = fopen(path, "wbe");
    char bytes[BUFSIZ];
    size_t size = 0;

    if (to == NULL) {
        return log_failure("write", path);
    }
    while ((size = fread(bytes, 1, sizeof bytes, from)) > 0 && fwrite(bytes, 1, size, to) == size) {
    }
    bool is_copied =
        (!ferror(from) || log_failure("read", from_name)) &&
        ((size == 0 && fflush(to) == 0 && fsync(fileno(to)) == 0) || log_failure("write", path));
    (void)fclose(to);
    return is_copied;
}

static bool copy_file(const char *from_path, const char *path)
{
    FILE *from = fopen(from_path, "rbe");

    if (from == NULL) {
        return log_failure("read", from_path);
    }
    bool is_copied = copy_stream(from, from_path, path);
    (void)fclose(from);
    return is_copied;
}

/* A database that was replaced or moved away may have its newest runs in a write-ahead log. */
static bool make_draft(const char *backup, const char *draft)
{
    char log[PATH_MAX];
    char draft_log[PATH_MAX];

    if (strcmp(backup, "-") == 0) {
        return copy_stream(stdin, "standard input", draft);
    }
    (void)snprintf(log, sizeof log, "%s-wal", backup);
    (void)snprintf(draft_log, sizeof draft_log, "%s-wal", draft);
    return copy_file(backup, draft) && (access(log, F_OK) != 0 || copy_file(log, draft_log));
}

static bool check_draft(Sql *draft, const char *backup)
{
    bool is_empty = sql_sqlite_is_empty(sql_name(draft));

    if (is_empty || sql_connect(draft) != SQL_CONNECTED) {
        log_line(LOG_ERROR, "%s is no backup that can be used: %s. Nothing was changed",
                 strcmp(backup, "-") == 0 ? "standard input" : backup,
                 is_empty ? "it is empty" : sql_problem(draft));
        return false;
    }
    return true;
}

/* Under sudo, the file must still be the server's. In the image, its folder is root's. */
static bool give_to_server(const char *folder, const char *draft)
{
    char *runs_db = places_join(folder, RUNS_DB_FILE);
    struct stat owner;
    bool is_known = stat(runs_db, &owner) == 0 || stat(folder, &owner) == 0;

    free(runs_db);
    return geteuid() != 0 || !is_known || chown(draft, owner.st_uid, owner.st_gid) == 0 ||
           log_failure("change the owner of", draft);
}

static void print_result(int64_t runs, const char *replaced)
{
    cJSON *result = cJSON_CreateObject();
    char absolute[PATH_MAX];

    cJSON_AddNumberToObject(result, "runs", (double)runs);
    if (realpath(replaced, absolute) != NULL) {
        cJSON_AddStringToObject(result, "replaced", absolute);
    }
    char *text = cJSON_PrintUnformatted(result);
    puts(text);
    free(text);
    cJSON_Delete(result);
}

static bool replace_scores_db(const char *folder, Sql *draft)
{
    Arena arena = {0};

    sql_begin(draft, &arena);
    int64_t runs = sql_number(draft, "SELECT count(*) FROM runs", SQL_NO_ARGS);
    bool is_ready = sql_end(draft) && sql_sqlite_merge_wal(draft);
    arena_free(&arena);
    if (!is_ready) {
        log_line(LOG_ERROR, "cannot write %s: %s", sql_name(draft), sql_problem(draft));
        return false;
    }
    char *path = places_join(folder, SCORES_DB_FILE);
    char *replaced = data_folder_name_by_time(folder, "scores", "-replaced.db");
    bool is_replaced = give_to_server(folder, sql_name(draft)) &&
                       ((sql_sqlite_rename(path, replaced) && rename(sql_name(draft), path) == 0) ||
                        log_failure("replace", path));
    if (is_replaced) {
        print_result(runs, replaced);
    }
    free(replaced);
    free(path);
    return is_replaced;
}

static bool restore(const ServerLocation *location, const char *name)
{
    char *backup = find_backup(location->data, name);

    if (backup == NULL) {
        return false;
    }
    char *path = places_join(location->data, "restoring");
    Sql *draft = sql_for_sqlite(path, &scores_db_schema);

    sql_sqlite_remove(path);
    bool is_restored = make_draft(backup, path) && check_draft(draft, backup) &&
                       (location->database != NULL ? copy_to_postgres(draft, location->database)
                                                   : replace_scores_db(location->data, draft));
    sql_free(draft);
    sql_sqlite_remove(path);
    free(path);
    free(backup);
    return is_restored;
}

int command_restore(int argc, char **argv)
{
    ServerLocation location = {0};
    Arguments arguments = options_parse(&usage, argc, argv, &location);
    bool is_restored = false;

    if (server_location_read(&location, usage.program, LOCATION_WITH_DATABASE)) {
        int lock = data_folder_lock(location.data, "Stop that server first");
        if (lock >= 0) {
            is_restored = restore(&location, arguments.operands[0]);
            (void)close(lock);
        }
    }
    arena_free(&location.texts);
    return is_restored ? EXIT_SUCCESS : EXIT_FAILURE;
}
