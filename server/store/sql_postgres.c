/* sql_postgres.c: the PostgreSQL driver. Its connection may break at any moment. */
#include "server/store/sql_driver.h"
#include "server/store/sql_escape.h"
#include "shared/log.h"
#include "shared/numbers.h"

#include <dlfcn.h>
#include <endian.h>
#include <errno.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { RESPONSE_TIMEOUT_MS = 15000, COMPACT_TIMEOUT_MS = 3600 * 1000, BINARY_FORMAT = 1 };
enum { BYTEA_OID = 17, INT8_OID = 20, TEXT_OID = 25 };
enum { LAST_OF_ASCII = 0x7F, LAST_OF_LATIN1 = 0xFF };

/* Loaded on demand: with its own libraries it would cost every other server megabytes. */
#define LIBPQ_NAME "libpq.so.5"
// clang-format off
#define LIBPQ_FUNCTIONS(X) \
    X(PQconninfoParse) X(PQconninfoFree) X(PQconnectdbParams) X(PQfinish) X(PQstatus) \
    X(PQerrorMessage) X(PQsetNoticeProcessor) X(PQsetnonblocking) X(PQsocket) \
    X(PQsendQueryParams) X(PQflush) X(PQconsumeInput) X(PQisBusy) X(PQgetResult) X(PQclear) \
    X(PQresultErrorField) X(PQresultStatus) X(PQntuples) X(PQnfields) X(PQftype) \
    X(PQgetisnull) X(PQgetvalue) X(PQgetlength) X(PQparameterStatus)
// clang-format on

typedef struct Postgres {
    Sql sql;
    const char *url;
    PGconn *link;
    bool is_compacting;
    int32_t highest_plain; /* see sql_escape.h; 0 if the database holds any character */
#define DECLARE(function) __typeof__(function) *(function);
    LIBPQ_FUNCTIONS(DECLARE)
} Postgres;

static bool load_library(Postgres *pg)
{
    void *library = dlopen(LIBPQ_NAME, RTLD_NOW);

    if (library == NULL) {
        log_line(LOG_ERROR, "PostgreSQL needs libpq (Debian's libpq5): %s", dlerror());
        return false;
    }
#define LOAD(function) pg->function = dlsym(library, #function);
    LIBPQ_FUNCTIONS(LOAD)
    return true;
}

static void mark_disconnected(Postgres *pg)
{
    const char *message = pg->PQerrorMessage(pg->link);

    if (message[0] == '\0') {
        message = "it does not answer";
    }
    sql_fail(&pg->sql, "%.*s", (int)strcspn(message, "\n"), message);
    pg->sql.is_connected = false;
}

/* libpq's own waits have no timeout, and a frozen database must not block our shutdown. */
static bool await_result(Postgres *pg)
{
    for (;;) {
        int unsent = pg->PQflush(pg->link);
        if (unsent <= 0 && (unsent < 0 || !pg->PQisBusy(pg->link))) {
            return unsent == 0;
        }
        struct pollfd socket = {pg->PQsocket(pg->link), unsent > 0 ? POLLIN | POLLOUT : POLLIN, 0};
        int ready = poll(&socket, 1, pg->is_compacting ? COMPACT_TIMEOUT_MS : RESPONSE_TIMEOUT_MS);
        if (ready == 0 || (ready < 0 && errno != EINTR) || !pg->PQconsumeInput(pg->link)) {
            return false;
        }
    }
}

static SqlValue read_field(Postgres *pg, const PGresult *result, int row, int column)
{
    const uint8_t *data = (const uint8_t *)pg->PQgetvalue(result, row, column);
    size_t size = (size_t)pg->PQgetlength(result, row, column);
    Oid type = pg->PQftype(result, column);
    uint64_t whole = 0;

    if (pg->PQgetisnull(result, row, column)) {
        return (SqlValue){0};
    }
    if (type == TEXT_OID || type == BYTEA_OID) {
        SqlValue value =
            sql_copy_value(&pg->sql, type == TEXT_OID ? SQL_TEXT : SQL_BYTES, data, size);
        if (type == TEXT_OID && pg->highest_plain != 0) {
            value.bytes.size = sql_unescape((char *)value.bytes.data);
        }
        return value;
    }
    /* A BIGINT, or a narrower type that our statements never make negative. */
    for (size_t i = 0; i < size; i++) {
        whole = whole << 8 | data[i];
    }
    return sql_unsigned(whole);
}

static void take_error(Postgres *pg, const PGresult *result)
{
    static const char read_only_transaction[] = "25006";
    /* Data exception, integrity constraint violation, program limit exceeded, and a trigger's. */
    static const char *const data_classes[] = {"22", "23", "54", "P0"};
    const char *message = pg->PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *state = pg->PQresultErrorField(result, PG_DIAG_SQLSTATE);

    if (state != NULL && !pg->sql.has_failed) {
        pg->sql.is_read_only |= strcmp(state, read_only_transaction) == 0;
        for (size_t i = 0; i < COUNT_OF(data_classes); i++) {
            pg->sql.has_refused_data |= strncmp(state, data_classes[i], 2) == 0;
        }
    }
    sql_fail(&pg->sql, "%s", message == NULL ? "the connection was lost" : message);
}

static void take_result(Postgres *pg, const PGresult *result)
{
    if (pg->PQresultStatus(result) == PGRES_FATAL_ERROR) {
        take_error(pg, result);
    }
    for (int row = 0; row < pg->PQntuples(result); row++) {
        int count = pg->PQnfields(result);
        SqlValue *values = sql_add_row(&pg->sql, count);
        for (int column = 0; column < count; column++) {
            values[column] = read_field(pg, result, row, column);
        }
    }
}

static bool send_statement(Postgres *pg, const char *statement, SqlArguments arguments)
{
    static const Oid oids[] = {
        [SQL_INTEGER] = INT8_OID, [SQL_TEXT] = TEXT_OID, [SQL_BYTES] = BYTEA_OID};
    Oid types[SQL_VALUE_MAX];
    const char *data[SQL_VALUE_MAX];
    int sizes[SQL_VALUE_MAX];
    int formats[SQL_VALUE_MAX];
    uint64_t integers[SQL_VALUE_MAX];

    for (int i = 0; i < arguments.count; i++) {
        const SqlValue *value = &arguments.values[i];
        Bytes bytes = value->bytes;
        if (value->type == SQL_INTEGER) {
            integers[i] = htobe64((uint64_t)value->integer);
            bytes = (Bytes){(const uint8_t *)&integers[i], sizeof integers[i]};
        } else if (value->type == SQL_TEXT && pg->highest_plain != 0) {
            bytes = sql_escape(bytes, pg->highest_plain, pg->sql.arena);
        }
        types[i] = oids[value->type];
        data[i] = value->type == SQL_NULL ? NULL : (const char *)bytes.data;
        sizes[i] = (int)bytes.size;
        formats[i] = BINARY_FORMAT;
    }
    return pg->PQsendQueryParams(pg->link, statement, arguments.count, types, data, sizes, formats,
                                 BINARY_FORMAT);
}

static void run(Sql *sql, const char *statement, SqlArguments arguments)
{
    Postgres *pg = (Postgres *)sql;
    PGresult *result = NULL;
    bool is_heard = send_statement(pg, statement, arguments);

    while (is_heard && (is_heard = await_result(pg)) && (result = pg->PQgetResult(pg->link))) {
        take_result(pg, result);
        pg->PQclear(result);
    }
    if (!is_heard || pg->PQstatus(pg->link) != CONNECTION_OK) {
        mark_disconnected(pg);
    }
}

static void ignore_notice(void *context, const char *notice)
{
    (void)context, (void)notice;
}

/* `session` is libpq's target_session_attrs, or NULL. */
static PGconn *dial(Postgres *pg, const char *session)
{
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"connect_timeout", "application_name", "target_session_attrs",
                                "dbname",          "client_encoding",  NULL};
    const char *const values[] = {"5", "crownfire", session, pg->url, "UTF8", NULL};

    return pg->PQconnectdbParams(keys, values, true);
}

static int32_t find_highest_plain(Postgres *pg)
{
    const char *encoding = pg->PQparameterStatus(pg->link, "server_encoding");

    if (encoding == NULL || strcmp(encoding, "UTF8") == 0 || strcmp(encoding, "SQL_ASCII") == 0) {
        return 0;
    }
    return strcmp(encoding, "LATIN1") == 0 ? LAST_OF_LATIN1 : LAST_OF_ASCII;
}

static void begin_session(Postgres *pg)
{
    Sql *sql = &pg->sql;

    if (pg->PQstatus(pg->link) != CONNECTION_OK || pg->PQsetnonblocking(pg->link, true) != 0) {
        mark_disconnected(pg);
        return;
    }
    pg->PQsetNoticeProcessor(pg->link, ignore_notice, NULL);
    pg->highest_plain = find_highest_plain(pg);
    /* A server that dies in a transaction must not keep its locks from the rest of the fleet. */
    sql_run(sql, "SET idle_in_transaction_session_timeout = '60s'", SQL_NO_ARGS);
    sql->is_read_only =
        sql_number(sql, "SELECT current_setting('transaction_read_only') = 'on'", SQL_NO_ARGS) != 0;
}

/* Another of the URL's hosts may take writes. If none does, this one still has boards and bans. */
static void look_for_primary(Postgres *pg)
{
    PGconn *other = dial(pg, "read-write");

    if (pg->PQstatus(other) == CONNECTION_OK) {
        pg->PQfinish(pg->link);
        pg->link = other;
        begin_session(pg);
    } else {
        pg->PQfinish(other);
    }
}

static SqlConnectResult open_connection(Sql *sql)
{
    Postgres *pg = (Postgres *)sql;

    pg->link = dial(pg, NULL);
    begin_session(pg);
    if (!sql->has_failed && sql->is_read_only) {
        look_for_primary(pg);
    }
    return sql->has_failed ? SQL_UNREACHABLE : SQL_CONNECTED;
}

/* Only these tables hold players. ANALYZE replaces the samples of them that the planner keeps. */
static void compact(Sql *sql, const char *folder)
{
    Postgres *pg = (Postgres *)sql;

    (void)folder;
    pg->is_compacting = true;
    sql_run(sql, "VACUUM (FULL, ANALYZE) runs, recordings, bans", SQL_NO_ARGS);
    if (sql_number(sql, "SELECT to_regclass('saved_runs') IS NOT NULL", SQL_NO_ARGS) != 0) {
        sql_run(sql, "VACUUM (FULL, ANALYZE) saved_runs, saved_journals", SQL_NO_ARGS);
    }
    pg->is_compacting = false;
}

static void close_connection(Sql *sql)
{
    Postgres *pg = (Postgres *)sql;

    if (pg->link != NULL) {
        pg->PQfinish(pg->link);
        pg->link = NULL;
    }
}

static const SqlDriver driver = {
    .dialect = SQL_POSTGRES,
    .open = open_connection,
    .run = run,
    .compact = compact,
    .close = close_connection,
    .count_tables = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"
                    " AND tablename = $1",
    .lock_migrations = "SELECT pg_advisory_xact_lock(0)",
};

/* libpq's errors quote a malformed URL, or part of its password as the host or the port. */
static bool is_plain_url(Postgres *pg, const char *url)
{
    if (strncmp(url, "postgres://", strlen("postgres://")) != 0 &&
        strncmp(url, "postgresql://", strlen("postgresql://")) != 0) {
        return false;
    }
    const char *user = strstr(url, "//") + 2;
    const char *last_at = strrchr(user, '@');
    PQconninfoOption *options = pg->PQconninfoParse(url, NULL);
    bool is_plain = options != NULL && (last_at == NULL || last_at == user + strcspn(user, "@/"));

    for (const PQconninfoOption *option = options; is_plain && option->keyword != NULL; option++) {
        if (strcmp(option->keyword, "port") == 0 && option->val != NULL) {
            is_plain = option->val[strspn(option->val, "0123456789,")] == '\0';
        }
    }
    pg->PQconninfoFree(options);
    return is_plain;
}

Sql *sql_for_postgres(const char *url, const SqlSchema *schema)
{
    Postgres *pg = allocate(1, sizeof *pg);

    pg->sql = (Sql){.driver = &driver, .schema = schema, .name = "PostgreSQL"};
    pg->url = arena_copy_text(&pg->sql.texts, url);
    if (load_library(pg)) {
        if (is_plain_url(pg, url)) {
            return &pg->sql;
        }
        log_line(LOG_ERROR,
                 "the database must be a URL like postgres://USER:PASSWORD@HOST:PORT/NAME;"
                 " in a password, write %%40 for @, %%2F for / and %%25 for %%");
    }
    sql_free(&pg->sql);
    return NULL;
}
