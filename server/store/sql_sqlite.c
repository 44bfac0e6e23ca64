/* sql_sqlite.c: the SQLite driver. */
#include "server/store/sql_driver.h"
#include "shared/numbers.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 2000, APPLICATION_ID = 0x43524F57 /* "CROW" */ };

typedef struct Sqlite {
    Sql sql;
    sqlite3 *handle;
} Sqlite;

static sqlite3 *handle_of(Sql *sql)
{
    return ((Sqlite *)sql)->handle;
}

static void fail(Sql *sql)
{
    sqlite3 *handle = handle_of(sql);
    int code = sqlite3_errcode(handle);

    sql->has_refused_data |=
        !sql->has_failed && (code == SQLITE_CONSTRAINT || code == SQLITE_TOOBIG);
    if (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) {
        sql_fail(sql, "%s: %s", sqlite3_errmsg(handle), strerror(sqlite3_system_errno(handle)));
    } else if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        sql_fail(sql, "it is damaged: %s", sqlite3_errmsg(handle));
    } else {
        sql_fail(sql, "%s", sqlite3_errmsg(handle));
    }
}

/* SQLite lists a connection's prepared statements, so that list serves as their cache. */
static sqlite3_stmt *prepare(sqlite3 *handle, const char *text)
{
    sqlite3_stmt *statement = NULL;

    while ((statement = sqlite3_next_stmt(handle, statement)) != NULL) {
        if (strcmp(sqlite3_sql(statement), text) == 0) {
            return statement;
        }
    }
    sqlite3_prepare_v2(handle, text, -1, &statement, NULL);
    return statement;
}

static int bind(sqlite3_stmt *statement, int index, const SqlValue *value)
{
    const char *data = (const char *)value->bytes.data;

    switch (value->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_TEXT:
        return sqlite3_bind_text64(statement, index, data, value->bytes.size, NULL, SQLITE_UTF8);
    case SQL_BYTES:
        return sqlite3_bind_blob64(statement, index, data, value->bytes.size, NULL);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static SqlValue read_column(Sql *sql, sqlite3_stmt *statement, int column)
{
    int type = sqlite3_column_type(statement, column);

    if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
        const void *data = sqlite3_column_blob(statement, column);
        return sql_copy_value(sql, type == SQLITE_TEXT ? SQL_TEXT : SQL_BYTES, data,
                              (size_t)sqlite3_column_bytes(statement, column));
    }
    return type == SQLITE_NULL ? (SqlValue){0}
                               : sql_integer(sqlite3_column_int64(statement, column));
}

static void run(Sql *sql, const char *text, SqlArguments arguments)
{
    sqlite3_stmt *statement = prepare(handle_of(sql), text);
    int code = statement == NULL ? SQLITE_ERROR : SQLITE_OK;

    /* To SQLite $2 is only a name, numbered by where it first appears. */
    for (int i = 1; code == SQLITE_OK && i <= sqlite3_bind_parameter_count(statement); i++) {
        long number = strtol(sqlite3_bind_parameter_name(statement, i) + 1, NULL, 10);
        code = bind(statement, i, &arguments.values[number - 1]);
    }
    if (code == SQLITE_OK) {
        while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
            int count = sqlite3_column_count(statement);
            SqlValue *values = sql_add_row(sql, count);
            for (int i = 0; i < count; i++) {
                values[i] = read_column(sql, statement, i);
            }
        }
    }
    if (code != SQLITE_DONE) {
        fail(sql);
    }
    sqlite3_reset(statement);
}

static void configure(Sql *sql, const char *pragmas)
{
    if (!sql->has_failed && sqlite3_exec(handle_of(sql), pragmas, NULL, NULL, NULL) != SQLITE_OK) {
        fail(sql);
    }
}

static bool has_write_ahead_log(const char *path)
{
    char *log = sqlite3_mprintf("%s-wal", path);
    bool is_there = access(log, F_OK) == 0;

    sqlite3_free(log);
    return is_there;
}

/* PostgreSQL's "position"(bytes, part): from 1, 0 if it is not there, and NULL for a NULL part. */
static void find_position(sqlite3_context *context, int count, sqlite3_value **values)
{
    const uint8_t *bytes = sqlite3_value_blob(values[0]);
    const uint8_t *part = sqlite3_value_blob(values[1]);

    (void)count;
    if (sqlite3_value_type(values[1]) == SQLITE_NULL) {
        return;
    }
    if (bytes == NULL || part == NULL) { /* empty */
        sqlite3_result_int(context, part == NULL);
        return;
    }
    const uint8_t *found = memmem(bytes, (size_t)sqlite3_value_bytes(values[0]), part,
                                  (size_t)sqlite3_value_bytes(values[1]));
    sqlite3_result_int64(context, found == NULL ? 0 : found - bytes + 1);
}

static SqlConnectResult open_file(Sql *sql)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;

    if (sqlite3_open_v2(sql->name, &((Sqlite *)sql)->handle, flags, NULL) != SQLITE_OK) {
        fail(sql);
        return SQL_UNREACHABLE;
    }
    /* Closing a database that is refused must not move its log into it. */
    sqlite3_db_config(handle_of(sql), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      has_write_ahead_log(sql->name), NULL);
    sqlite3_busy_timeout(handle_of(sql), BUSY_TIMEOUT_MS);
    sqlite3_create_function(handle_of(sql), "position", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            find_position, NULL, NULL);
    configure(sql, "PRAGMA cache_size = -512; PRAGMA temp_store = MEMORY");

    const SqlRow *verification = sql_run(sql, "PRAGMA quick_check(1)", SQL_NO_ARGS);
    if (verification != NULL && strcmp(sql_value_text(verification->values[0]), "ok") != 0) {
        const char *line = strrchr(sql_value_text(verification->values[0]), '\n');
        sql_fail(sql, "it is damaged: %s",
                 line == NULL ? sql_value_text(verification->values[0]) : line + 1);
        return SQL_DAMAGED;
    }
    if (sql_number(sql, "SELECT count(*) FROM sqlite_schema", SQL_NO_ARGS) > 0 &&
        sql_number(sql, "PRAGMA application_id", SQL_NO_ARGS) != APPLICATION_ID) {
        sql_fail(sql, "it is not a Crownfire database");
    }
    if (!sql->has_failed) {
        return SQL_CONNECTED;
    }
    int code = sqlite3_errcode(handle_of(sql));
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return SQL_DAMAGED;
    }
    bool is_the_file_blameless = code == SQLITE_IOERR || code == SQLITE_FULL ||
                                 code == SQLITE_CANTOPEN || code == SQLITE_BUSY;
    return is_the_file_blameless ? SQL_UNREACHABLE : SQL_REFUSED;
}

static void configure_for_writing(Sql *sql)
{
    if (sql_number(sql, "PRAGMA application_id", SQL_NO_ARGS) != APPLICATION_ID) {
        char *marks = sqlite3_mprintf("PRAGMA auto_vacuum = FULL; PRAGMA application_id = %d",
                                      APPLICATION_ID);
        configure(sql, marks);
        sqlite3_free(marks);
    }
    configure(sql, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4194304;"
                   "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                   "PRAGMA secure_delete = OFF");
    sqlite3_db_config(handle_of(sql), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);
}

/* The copy goes beside the database: memory may be too small, and /tmp read-only. */
static void compact(Sql *sql, const char *folder)
{
    char *vacuum = sqlite3_mprintf(
        "PRAGMA temp_store = FILE; PRAGMA temp_store_directory = %Q; VACUUM", folder);

    configure(sql, vacuum);
    sqlite3_free(vacuum);
    sqlite3_exec(handle_of(sql), "PRAGMA temp_store = MEMORY; PRAGMA temp_store_directory = ''",
                 NULL, NULL, NULL);
    if (sql_number(sql, "PRAGMA wal_checkpoint(TRUNCATE)", SQL_NO_ARGS) != 0) {
        sql_fail(sql, "another program is reading it, so its write-ahead log cannot be emptied");
    }
}

static void close_file(Sql *sql)
{
    sqlite3 *handle = handle_of(sql);
    sqlite3_stmt *statement = NULL;

    while (handle != NULL && (statement = sqlite3_next_stmt(handle, NULL)) != NULL) {
        sqlite3_finalize(statement);
    }
    sqlite3_close(handle);
    ((Sqlite *)sql)->handle = NULL;
}

static const SqlDriver driver = {
    .dialect = SQL_SQLITE,
    .open = open_file,
    .configure_for_writing = configure_for_writing,
    .run = run,
    .compact = compact,
    .close = close_file,
    .count_tables = "SELECT count(*) FROM sqlite_schema WHERE name = $1",
};

Sql *sql_for_sqlite(const char *path, const SqlSchema *schema)
{
    Sqlite *sqlite = allocate(1, sizeof *sqlite);

    sqlite->sql = (Sql){.driver = &driver, .schema = schema};
    sqlite->sql.name = arena_copy_text(&sqlite->sql.texts, path);
    return &sqlite->sql;
}

bool sql_sqlite_merge_wal(Sql *sql)
{
    configure(sql, "PRAGMA journal_mode = DELETE");
    return !sql->has_failed;
}

/* It counts a single byte as none. */
bool sql_sqlite_is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size <= 1;
}

static const char *const endings[] = {"", "-wal", "-shm", "-journal"};

bool sql_sqlite_rename(const char *path, const char *new_path)
{
    int cause = 0;

    for (size_t i = 0; cause == 0 && i < COUNT_OF(endings); i++) {
        char *from = sqlite3_mprintf("%s%s", path, endings[i]);
        char *to = sqlite3_mprintf("%s%s", new_path, endings[i]);
        cause = rename(from, to) == 0 || errno == ENOENT ? 0 : errno;
        sqlite3_free(from);
        sqlite3_free(to);
    }
    errno = cause;
    return cause == 0;
}

void sql_sqlite_remove(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *file = sqlite3_mprintf("%s%s", path, endings[i]);
        (void)unlink(file);
        sqlite3_free(file);
    }
}
