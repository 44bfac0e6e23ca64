/* sql.h: one way to talk to SQLite and to PostgreSQL. A connection serves one thread at a time. */
#pragma once

#include "proto/identity.h"
#include "proto/protocol.h"
#include "shared/memory.h"

enum { SQL_PROBLEM_BYTES = 512, SQL_VALUE_MAX = 24 };

typedef struct Sql Sql;

typedef enum SqlDialect { SQL_SQLITE, SQL_POSTGRES, SQL_DIALECT_COUNT } SqlDialect;
typedef enum SqlType { SQL_NULL, SQL_INTEGER, SQL_TEXT, SQL_BYTES } SqlType;

typedef struct SqlValue {
    SqlType type;
    int64_t integer;
    Bytes bytes; /* in a result, followed by a 0 */
} SqlValue;

/* For $1, $2 and so on. */
typedef struct SqlArguments {
    const SqlValue *values;
    int count;
} SqlArguments;

#define SQL_ARGS(...)                                \
    ((SqlArguments){(const SqlValue[]){__VA_ARGS__}, \
                    sizeof((const SqlValue[]){__VA_ARGS__}) / sizeof(SqlValue)})
#define SQL_NO_ARGS ((SqlArguments){0})

typedef struct SqlRow {
    const struct SqlRow *next;
    int count;
    SqlValue values[];
} SqlRow;

/* Statements that each take a database one version further. Released ones never change. */
typedef struct SqlSchema {
    const char *const *const *migrations; /* each ends with NULL */
    int count;
    const char *version_table; /* NULL for crownfire_migrations */
} SqlSchema;

/* Neither connects yet. The second gives NULL after logging why, but never the URL. */
Sql *sql_for_sqlite(const char *path, const SqlSchema *schema);
Sql *sql_for_postgres(const char *url, const SqlSchema *schema);
void sql_free(Sql *sql);

/*
 * Between transactions: moves the write-ahead log into the database, which is then one plain file.
 */
bool sql_sqlite_merge_wal(Sql *sql);
/* SQLite would take such a file for a new database, and delete its write-ahead log. */
bool sql_sqlite_is_empty(const char *path);
/* For a database that is not open, with the files that go with it. On false, errno is the cause. */
bool sql_sqlite_rename(const char *path, const char *new_path);
void sql_sqlite_remove(const char *path);

typedef enum SqlConnectResult {
    SQL_CONNECTED,
    SQL_UNREACHABLE, /* worth another try */
    SQL_REFUSED,     /* newer or somebody else's, and left as it was */
    SQL_DAMAGED,     /* only an SQLite file; likewise left */
} SqlConnectResult;

/* Unless it is connected already, and may write: opens, checks and migrates the database. */
SqlConnectResult sql_connect(Sql *sql);
SqlDialect sql_dialect(const Sql *sql);
/* Fit for a log. */
const char *sql_name(const Sql *sql);
const char *sql_problem(const Sql *sql);

/*
 * Results last as long as `arena`. After one failure a transaction's statements do nothing and give
 * no rows, so only its end needs checking.
 */
void sql_begin(Sql *sql, Arena *arena);
/* The first row, or NULL. Text that is not UTF-8 is repaired. */
const SqlRow *sql_run(Sql *sql, const char *statement, SqlArguments arguments);
/* The first value of the first row, or 0. */
int64_t sql_number(Sql *sql, const char *statement, SqlArguments arguments);
Arena *sql_arena(Sql *sql);
bool sql_has_failed(const Sql *sql);
/* As a standby is. sql_connect() then tries for a session that is not. */
bool sql_is_read_only(const Sql *sql);
/* It failed over the very values that it was given, so other transactions may well succeed. */
bool sql_has_refused_data(const Sql *sql);
/*
 * Commits, writes the database afresh so that its files hold nothing that was deleted, and begins
 * again. It is slow. SQLite puts a temporary copy in `folder`.
 */
void sql_compact(Sql *sql, const char *folder);
/* Commits, or rolls back and gives false. */
bool sql_end(Sql *sql);

static inline SqlValue sql_integer(int64_t integer)
{
    return (SqlValue){SQL_INTEGER, .integer = integer};
}

/* As its bits: only those up to INT64_MAX sort properly. */
static inline SqlValue sql_unsigned(uint64_t whole)
{
    return sql_integer((int64_t)whole);
}

static inline SqlValue sql_bytes(Bytes bytes)
{
    return (SqlValue){SQL_BYTES, .bytes = bytes};
}

static inline SqlValue sql_key(const Key *key)
{
    return sql_bytes((Bytes){key->bytes, KEY_BYTES});
}

SqlValue sql_text(const char *text);

const char *sql_value_text(SqlValue value);
Key sql_value_key(SqlValue value);
size_t sql_count(const SqlRow *rows);
/* Times are stored in milliseconds since 1970. */
int64_t sql_now(void);
