/* scores_db_copy.c: from one scores database into another of either kind, a few rows at a time. */
#include "server/store/scores_db.h"
#include "shared/numbers.h"

enum { COMMIT_BYTES = 16 << 20 };

typedef struct Table {
    const char *read; /* the rows whose first column is past $1 */
    const char *write;
    SqlValue before_first;
    bool holds_runs;
} Table;

#define IF_NEW " ON CONFLICT DO NOTHING RETURNING 1"

/* Each after those that it refers to. */
static const Table tables[] = {
    {"SELECT * FROM runs WHERE id > $1 ORDER BY id LIMIT 1000",
     "INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)" IF_NEW,
     {.type = SQL_INTEGER},
     true},
    {"SELECT * FROM contents WHERE hash > $1 ORDER BY hash LIMIT 1",
     "INSERT INTO contents VALUES ($1, $2, $3)" IF_NEW,
     {.type = SQL_BYTES},
     false},
    {"SELECT * FROM recordings WHERE run > $1 ORDER BY run LIMIT 1",
     "INSERT INTO recordings VALUES ($1, $2, $3, $4)" IF_NEW,
     {.type = SQL_INTEGER},
     false},
    {"SELECT * FROM boards WHERE id > $1 ORDER BY id LIMIT 1000",
     "INSERT INTO boards VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)" IF_NEW,
     {.type = SQL_INTEGER},
     false},
    {"SELECT * FROM bans WHERE identity > $1 ORDER BY identity",
     "INSERT INTO bans VALUES ($1, $2, $3, $4, $5)" IF_NEW,
     {.type = SQL_BYTES},
     false},
};

/* Both are in transactions on the same arena, which is emptied after each page. */
static bool copy_table(Sql *from, Sql *to, const Table *table, uint64_t *added)
{
    SqlValue last = table->before_first;
    const SqlRow *row = NULL;
    size_t uncommitted = 0;
    Key last_key;

    while ((row = sql_run(from, table->read, SQL_ARGS(last))) != NULL) {
        for (; row != NULL; row = row->next) {
            *added += sql_run(to, table->write, (SqlArguments){row->values, row->count}) != NULL;
            for (int i = 0; i < row->count; i++) {
                uncommitted += row->values[i].bytes.size;
            }
            last = row->values[0];
        }
        last_key = sql_value_key(last);
        last = last.type == SQL_BYTES ? sql_key(&last_key) : last;
        arena_free(sql_arena(from));
        if (uncommitted > COMMIT_BYTES) {
            uncommitted = 0;
            if (!sql_end(to)) {
                return false;
            }
            sql_begin(to, sql_arena(from));
        }
    }
    return sql_end(to);
}

bool scores_db_copy(Sql *from, Sql *to, uint64_t *runs)
{
    if (sql_dialect(from) == SQL_POSTGRES) {
        sql_run(from, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", SQL_NO_ARGS);
    }
    for (const Table *table = tables; table < tables + COUNT_OF(tables); table++) {
        uint64_t added = 0;
        sql_begin(to, sql_arena(from));
        if (!copy_table(from, to, table, &added)) {
            return false;
        }
        if (table->holds_runs) {
            *runs = added;
        }
    }
    return true;
}
