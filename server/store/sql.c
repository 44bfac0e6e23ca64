#include "server/store/sql_driver.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

void sql_free(Sql *sql)
{
    if (sql != NULL) {
        sql->driver->close(sql);
        arena_free(&sql->texts);
        free(sql);
    }
}

SqlDialect sql_dialect(const Sql *sql)
{
    return sql->driver->dialect;
}

const char *sql_name(const Sql *sql)
{
    return sql->name;
}

const char *sql_problem(const Sql *sql)
{
    return sql->problem;
}

Arena *sql_arena(Sql *sql)
{
    return sql->arena;
}

bool sql_has_failed(const Sql *sql)
{
    return sql->has_failed;
}

bool sql_is_read_only(const Sql *sql)
{
    return sql->is_read_only;
}

bool sql_has_refused_data(const Sql *sql)
{
    return sql->has_refused_data;
}

void sql_fail(Sql *sql, const char *format, ...)
{
    va_list arguments;

    if (!sql->has_failed) {
        sql->has_failed = true;
        va_start(arguments, format);
        (void)vsnprintf(sql->problem, sizeof sql->problem, format, arguments);
        va_end(arguments);
    }
}

SqlValue *sql_add_row(Sql *sql, int count)
{
    SqlRow *row = arena_allocate(sql->arena, 1, sizeof *row + (size_t)count * sizeof(SqlValue));

    row->count = count;
    if (sql->first_row == NULL) {
        sql->first_row = row;
    } else {
        sql->last_row->next = row;
    }
    sql->last_row = row;
    return row->values;
}

SqlValue sql_copy_value(Sql *sql, SqlType type, const void *data, size_t size)
{
    uint8_t *copy = arena_allocate(sql->arena, size + 1, 1);

    if (size > 0) {
        memcpy(copy, data, size);
    }
    return (SqlValue){type, .bytes = {copy, size}};
}

/* PostgreSQL refuses invalid UTF-8 on every retry, and a level's file name may hold some. */
static SqlValue repair_utf8(Sql *sql, Bytes text)
{
    SqlValue mended = sql_copy_value(sql, SQL_TEXT, text.data, text.size);
    uint8_t *bytes = (uint8_t *)mended.bytes.data;

    for (size_t at = 0; at < text.size;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate(bytes + at, (ssize_t)(text.size - at), &character);
        if (size < 0) {
            bytes[at++] = '?';
        } else {
            at += (size_t)size;
        }
    }
    return mended;
}

const SqlRow *sql_run(Sql *sql, const char *statement, SqlArguments arguments)
{
    SqlValue values[SQL_VALUE_MAX];

    assert(arguments.count <= SQL_VALUE_MAX);
    if (sql->has_failed) {
        return NULL;
    }
    for (int i = 0; i < arguments.count; i++) {
        const SqlValue *value = &arguments.values[i];
        values[i] = value->type == SQL_TEXT ? repair_utf8(sql, value->bytes) : *value;
        if (values[i].bytes.data == NULL) {
            values[i].bytes.data = (const uint8_t *)""; /* a null pointer would be SQL's NULL */
        }
    }
    sql->first_row = NULL;
    sql->driver->run(sql, statement, (SqlArguments){values, arguments.count});
    return sql->has_failed ? NULL : sql->first_row;
}

int64_t sql_number(Sql *sql, const char *statement, SqlArguments arguments)
{
    const SqlRow *row = sql_run(sql, statement, arguments);
    return row == NULL ? 0 : row->values[0].integer;
}

void sql_begin(Sql *sql, Arena *arena)
{
    sql->arena = arena;
    sql->has_refused_data = false;
    sql->has_failed = !sql->is_connected; /* with the problem that broke the connection */
    sql_run(sql, "BEGIN", SQL_NO_ARGS);
}

bool sql_end(Sql *sql)
{
    sql_run(sql, "COMMIT", SQL_NO_ARGS);
    if (sql->has_failed && sql->is_connected) {
        sql->driver->run(sql, "ROLLBACK", SQL_NO_ARGS);
    }
    return !sql->has_failed;
}

void sql_compact(Sql *sql, const char *folder)
{
    sql_run(sql, "COMMIT", SQL_NO_ARGS);
    if (!sql->has_failed) {
        sql->driver->compact(sql, folder);
    }
    sql_run(sql, "BEGIN", SQL_NO_ARGS);
}

static const char *version_table(const Sql *sql)
{
    return sql->schema->version_table != NULL ? sql->schema->version_table : "crownfire_migrations";
}

/* A statement with the version table's name in it, which cannot be an argument. */
static const SqlRow *run_on_versions(Sql *sql, const char *before, const char *after,
                                     SqlArguments arguments)
{
    char statement[256];

    (void)snprintf(statement, sizeof statement, "%s %s %s", before, version_table(sql), after);
    return sql_run(sql, statement, arguments);
}

static int64_t read_version(Sql *sql)
{
    if (sql_number(sql, sql->driver->count_tables, SQL_ARGS(sql_text(version_table(sql)))) == 0) {
        return 0;
    }
    const SqlRow *row = run_on_versions(sql, "SELECT max(version) FROM", "", SQL_NO_ARGS);
    return row == NULL ? 0 : row->values[0].integer;
}

static bool migrate(Sql *sql)
{
    sql_begin(sql, sql->arena);
    if (sql->driver->lock_migrations != NULL) {
        sql_run(sql, sql->driver->lock_migrations, SQL_NO_ARGS);
    }
    run_on_versions(sql, "CREATE TABLE IF NOT EXISTS",
                    "(version BIGINT PRIMARY KEY, applied_at BIGINT NOT NULL)", SQL_NO_ARGS);
    for (int64_t version = read_version(sql); version < sql->schema->count; version++) {
        for (const char *const *step = sql->schema->migrations[version]; *step != NULL; step++) {
            sql_run(sql, *step, SQL_NO_ARGS);
        }
        run_on_versions(sql, "INSERT INTO", "VALUES ($1, $2)",
                        SQL_ARGS(sql_integer(version + 1), sql_integer(sql_now())));
    }
    return sql_end(sql);
}

static SqlConnectResult check_and_migrate(Sql *sql)
{
    int64_t version = read_version(sql);

    if (version < 0 || version > sql->schema->count) {
        sql_fail(sql,
                 "it was written by a newer Crownfire: its format is version %" PRId64
                 ", and this program knows up to %d",
                 version, sql->schema->count);
        return SQL_REFUSED;
    }
    if (sql->driver->configure_for_writing != NULL) {
        sql->driver->configure_for_writing(sql);
    }
    bool is_ready = !sql->has_failed && (version == sql->schema->count || migrate(sql));
    return is_ready ? SQL_CONNECTED : SQL_UNREACHABLE;
}

SqlConnectResult sql_connect(Sql *sql)
{
    Arena arena = {0};

    if (sql->is_connected && !sql->is_read_only) {
        return SQL_CONNECTED;
    }
    sql->driver->close(sql);
    sql->arena = &arena;
    sql->has_failed = false;
    sql->is_connected = true;
    SqlConnectResult contact = sql->driver->open(sql);
    if (contact == SQL_CONNECTED) {
        contact = check_and_migrate(sql);
    }
    if (contact != SQL_CONNECTED) {
        sql->is_connected = false;
        sql->driver->close(sql);
    }
    sql->arena = NULL;
    arena_free(&arena);
    return contact;
}

SqlValue sql_text(const char *text)
{
    return (SqlValue){SQL_TEXT, .bytes = {(const uint8_t *)text, strlen(text)}};
}

const char *sql_value_text(SqlValue value)
{
    return value.bytes.data == NULL ? "" : (const char *)value.bytes.data;
}

Key sql_value_key(SqlValue value)
{
    Key key = {0};

    if (value.bytes.size == KEY_BYTES) {
        memcpy(key.bytes, value.bytes.data, KEY_BYTES);
    }
    return key;
}

size_t sql_count(const SqlRow *rows)
{
    size_t count = 0;

    for (; rows != NULL; rows = rows->next) {
        count++;
    }
    return count;
}

int64_t sql_now(void)
{
    struct timespec now;

    (void)timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
