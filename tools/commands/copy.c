/* copy.c: copies an SQLite store into PostgreSQL. */
#include "tools/commands/copy.h"

#include "server/store/scores_db.h"
#include "shared/log.h"
#include "shared/options.h"
#include "shared/places.h"
#include "tools/commands/server_location.h"
#include "tools/commands/subcommands.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Usage usage = {
    .program = "crownfire-tool copy",
    .operands = "DATA-FOLDER|BACKUP [postgres://...]",
    .summary =
        "Copies scores, replays and bans from SQLite into PostgreSQL. What is there already\n"
        "stays, so it can be run again, or for several servers.",
    .epilogue = "Without a URL it takes the server's, such as CROWNFIRE_DATABASE, which other\n"
                "users cannot see.",
    .operands_min = 1,
    .operands_max = 2,
};

static bool log_problem(const char *verb, const Sql *sql)
{
    log_line(LOG_ERROR, "cannot %s %s: %s", verb, sql_name(sql), sql_problem(sql));
    return false;
}

static bool copy(Sql *from, Sql *to)
{
    Arena arena = {0};
    uint64_t runs = 0;

    if (sql_connect(from) != SQL_CONNECTED) {
        return log_problem("read", from);
    }
    if (sql_connect(to) != SQL_CONNECTED) {
        return log_problem("use", to);
    }
    sql_begin(from, &arena);
    bool is_written = scores_db_copy(from, to, &runs) || log_problem("write to", to);
    bool is_read = sql_end(from) || log_problem("read", from);
    arena_free(&arena);
    if (is_written && is_read) {
        printf("{\"new_runs\":%" PRIu64 "}\n", runs);
    }
    return is_written && is_read;
}

bool copy_to_postgres(Sql *from, const char *url)
{
    Sql *to = sql_for_postgres(url, &scores_db_schema);
    bool is_copied = to != NULL && copy(from, to);

    sql_free(to);
    return is_copied;
}

/* NULL after logging why not. */
static Sql *find_source(const char *place)
{
    struct stat status;
    bool is_folder = stat(place, &status) == 0 && S_ISDIR(status.st_mode);
    char *inside = places_join(place, SCORES_DB_FILE);
    const char *path = is_folder ? inside : place;
    Sql *sql = NULL;

    if (stat(path, &status) != 0) {
        log_line(LOG_ERROR, "cannot read %s: %s", path, strerror(errno));
    } else if (sql_sqlite_is_empty(path)) {
        log_line(LOG_ERROR, "cannot read %s: it is empty", path);
    } else {
        sql = sql_for_sqlite(path, &scores_db_schema);
    }
    free(inside);
    return sql;
}

int command_copy(int argc, char **argv)
{
    Arguments arguments = options_parse(&usage, argc, argv, NULL);
    ServerLocation location = {.database = arguments.operands[1]};
    bool is_located = location.database != NULL ||
                      server_location_read(&location, usage.program, LOCATION_WITH_DATABASE);

    if (is_located && (location.database == NULL || strstr(arguments.operands[0], "://") != NULL)) {
        options_fail(&usage, "name the SQLite store, and then the URL or set CROWNFIRE_DATABASE");
    }
    Sql *from = is_located ? find_source(arguments.operands[0]) : NULL;
    bool is_copied = from != NULL && copy_to_postgres(from, location.database);

    sql_free(from);
    arena_free(&location.texts);
    return is_copied ? EXIT_SUCCESS : EXIT_FAILURE;
}
