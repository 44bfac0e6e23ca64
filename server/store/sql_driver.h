/* sql_driver.h: what sql.c asks of each kind of database. */
#pragma once

#include "server/store/sql.h"

typedef struct SqlDriver {
    SqlDialect dialect;
    /* Writes nothing. */
    SqlConnectResult (*open)(Sql *sql);
    /* Once the database is known to be ours, and not newer. May be NULL. */
    void (*configure_for_writing)(Sql *sql);
    /* Gives its results to sql_add_row() or sql_fail(). */
    void (*run)(Sql *sql, const char *statement, SqlArguments arguments);
    /* Outside a transaction. */
    void (*compact)(Sql *sql, const char *folder);
    /* Also when it is not open. */
    void (*close)(Sql *sql);
    const char *count_tables;    /* that are named $1 */
    const char *lock_migrations; /* may be NULL */
} SqlDriver;

/* The first member of a driver's own struct. */
struct Sql {
    const SqlDriver *driver;
    const SqlSchema *schema;
    const char *name;
    Arena texts;
    bool is_connected; /* a driver clears it when the connection breaks */
    bool is_read_only; /* as a standby is; a new connection may find the primary */

    Arena *arena;
    SqlRow *first_row, *last_row;
    bool has_failed, has_refused_data;
    char problem[SQL_PROBLEM_BYTES];
};

SqlValue *sql_add_row(Sql *sql, int count);
/* A copy that lasts as long as the row. */
SqlValue sql_copy_value(Sql *sql, SqlType type, const void *data, size_t size);
/* Only a transaction's first problem is kept. */
__attribute__((format(printf, 2, 3))) void sql_fail(Sql *sql, const char *format, ...);
