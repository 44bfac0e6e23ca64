#include "server/store/runs_db.h"

#include "shared/numbers.h"

enum { FRESH_ROWS_MAX = 8192 };

/*
 * Journals arrive a second at a time. Indexing each by run at once would rewrite a page for
 * each run, so they gather in `fresh`, which has no index, and move to `pieces` together.
 * `is_closed` is 2 for an ended run that the scores database has refused.
 */
static const char *const first_version[] = {
    "CREATE TABLE contents (hash BLOB NOT NULL UNIQUE, bytes BLOB NOT NULL)",
    "CREATE TABLE runs (id INTEGER NOT NULL UNIQUE, room TEXT NOT NULL, mode TEXT NOT NULL,"
    " level TEXT NOT NULL, seed INTEGER NOT NULL, rules INTEGER NOT NULL, content BLOB NOT NULL,"
    " is_ranked INTEGER NOT NULL, touched_at INTEGER NOT NULL,"
    " is_closed INTEGER NOT NULL DEFAULT 0, has_gap INTEGER NOT NULL DEFAULT 0,"
    " journal_size INTEGER NOT NULL DEFAULT 0, standing BLOB)",
    "CREATE TABLE checkpoints (run INTEGER NOT NULL UNIQUE, position INTEGER NOT NULL,"
    " bytes BLOB NOT NULL)",
    "CREATE TABLE fresh (run INTEGER NOT NULL, position INTEGER NOT NULL, bytes BLOB NOT NULL)",
    "CREATE TABLE pieces (run INTEGER, position INTEGER, bytes BLOB NOT NULL,"
    " PRIMARY KEY (run, position)) WITHOUT ROWID",
    NULL,
};

static const char *const *const migrations[] = {first_version};

const SqlSchema runs_db_schema = {migrations, .count = COUNT_OF(migrations)};

static void insert_run(Sql *sql, const RunFacts *facts, int64_t now)
{
    SqlValue values[RUN_FACTS_COLUMN_COUNT + 1] = {[RUN_FACTS_COLUMN_COUNT] = sql_integer(now)};

    run_facts_to_values(facts, values);
    sql_run(sql,
            "INSERT INTO runs (" RUN_FACTS_COLUMNS ", touched_at)"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
            (SqlArguments){values, COUNT_OF(values)});
}

/* Its rows in `fresh` are deleted by the next runs_db_index_journals(). */
static void delete_run(Sql *sql, SqlValue id)
{
    sql_run(sql, "DELETE FROM checkpoints WHERE run = $1", SQL_ARGS(id));
    sql_run(sql, "DELETE FROM pieces WHERE run = $1", SQL_ARGS(id));
    sql_run(sql, "DELETE FROM runs WHERE id = $1", SQL_ARGS(id));
}

static void write_content(Sql *sql, const RunFacts *facts)
{
    sql_run(sql, "INSERT OR REPLACE INTO contents VALUES ($1, $2)",
            SQL_ARGS(sql_key(&facts->content_hash), sql_bytes(facts->content)));
}

static void write_piece(Sql *sql, SqlValue id, const uint8_t *data, size_t from, size_t to)
{
    if (from < to) {
        sql_run(sql, "INSERT INTO fresh SELECT id, journal_size + $2, $3 FROM runs WHERE id = $1",
                SQL_ARGS(id, sql_unsigned(from), sql_bytes((Bytes){data + from, to - from})));
    }
}

static void write_adopted(Sql *sql, const PendingRun *entry)
{
    const OpenRun *run = entry->adopted;
    SqlValue id = sql_unsigned(entry->id);

    delete_run(sql, id);
    sql_run(sql, "DELETE FROM fresh WHERE run = $1", SQL_ARGS(id));
    insert_run(sql, entry->facts, entry->touched_at);
    write_piece(sql, id, run->journal.data, 0, run->checkpoint_at);
    write_piece(sql, id, run->journal.data, run->checkpoint_at, run->journal.size);
    sql_run(sql, "INSERT INTO checkpoints VALUES ($1, $2, $3)",
            SQL_ARGS(id, sql_unsigned(run->checkpoint_at), sql_bytes(run->checkpoint)));
    sql_run(sql, "UPDATE runs SET journal_size = $2, standing = $3, has_gap = $4 WHERE id = $1",
            SQL_ARGS(id, sql_unsigned(run->journal.size), sql_bytes(run->standing),
                     sql_integer(run->has_gap)));
}

static void write_entry(Sql *sql, const PendingRun *entry)
{
    SqlValue id = sql_unsigned(entry->id);
    size_t cut = entry->checkpoint.size > 0 ? entry->checkpoint_at : 0;

    if (entry->is_discarded) {
        delete_run(sql, id);
        return;
    }
    if (entry->adopted != NULL && entry->facts != NULL) {
        write_adopted(sql, entry);
    } else if (entry->facts != NULL) {
        insert_run(sql, entry->facts, entry->touched_at);
    }
    if (entry->has_gap || entry->is_closed) {
        sql_run(sql, "UPDATE runs SET has_gap = has_gap OR $2, is_closed = $3 WHERE id = $1",
                SQL_ARGS(id, sql_integer(entry->has_gap), sql_integer(entry->is_closed)));
        sql_run(sql, "DELETE FROM checkpoints WHERE run = $1", SQL_ARGS(id));
    }
    if (entry->checkpoint.size > 0) {
        sql_run(sql,
                "INSERT OR REPLACE INTO checkpoints"
                " SELECT id, journal_size + $2, $3 FROM runs WHERE id = $1",
                SQL_ARGS(id, sql_unsigned(cut), sql_bytes(buffer_bytes(entry->checkpoint))));
    }
    write_piece(sql, id, entry->journal.data, 0, cut);
    write_piece(sql, id, entry->journal.data, cut, entry->journal.size);
    if (entry->standing.size > 0) {
        sql_run(sql,
                "UPDATE runs SET journal_size = journal_size + $2, standing = $3, touched_at = $4"
                " WHERE id = $1",
                SQL_ARGS(id, sql_unsigned(entry->journal.size),
                         sql_bytes(buffer_bytes(entry->standing)), sql_integer(entry->touched_at)));
    } else if (entry->is_closed) {
        /* A run that waited for its crew ends now, or it would be listed below newer ones. */
        sql_run(sql, "UPDATE runs SET touched_at = $2 WHERE id = $1",
                SQL_ARGS(id, sql_integer(entry->touched_at)));
    }
}

void runs_db_index_journals(Sql *sql)
{
    sql_run(sql,
            "INSERT INTO pieces SELECT * FROM fresh"
            " WHERE run IN (SELECT id FROM runs WHERE NOT (is_closed AND has_gap))"
            " ORDER BY run, position",
            SQL_NO_ARGS);
    sql_run(sql, "DELETE FROM fresh", SQL_NO_ARGS);
}

void runs_db_write(Sql *sql, const WriteQueue *queue)
{
    bool has_new_content = false;

    for (size_t i = 0; i < queue->count; i++) {
        const PendingRun *entry = &queue->entries[i];
        if (entry->facts != NULL && entry->facts->content.size > 0) {
            write_content(sql, entry->facts);
            has_new_content = true;
        }
        write_entry(sql, entry);
    }
    if (has_new_content) {
        sql_run(
            sql,
            "DELETE FROM contents WHERE hash NOT IN (SELECT content FROM runs)"
            " AND rowid NOT IN (SELECT rowid FROM contents ORDER BY rowid DESC LIMIT $1)",
            SQL_ARGS(sql_integer(2 * RUNS_DB_CONTENTS_KEPT))); /* a batch is not in time order */
    }
    if (sql_number(sql, "SELECT max(rowid) FROM fresh", SQL_NO_ARGS) > FRESH_ROWS_MAX) {
        runs_db_index_journals(sql);
    }
}

static Bytes read_journal(Sql *sql, SqlValue id, SqlValue from)
{
    return journal_from_rows(
        sql,
        sql_run(sql,
                "SELECT bytes, position FROM pieces WHERE run = $1 AND position >= $2 UNION ALL"
                " SELECT bytes, position FROM fresh WHERE run = $1 AND position >= $2 ORDER BY 2",
                SQL_ARGS(id, from)));
}

const SqlRow *runs_db_open_runs(Sql *sql)
{
    return sql_run(sql, "SELECT id FROM runs WHERE NOT is_closed ORDER BY rowid", SQL_NO_ARGS);
}

bool runs_db_read_open_run(Sql *sql, RunId id, uint64_t journal_from, OpenRun *run)
{
    enum { STANDING = RUN_FACTS_COLUMN_COUNT, CHECKPOINT, CHECKPOINT_AT, JOURNAL_SIZE, HAS_GAP };
    const SqlRow *row =
        sql_run(sql,
                "SELECT " RUN_FACTS_COLUMNS ", standing, bytes, position, journal_size, has_gap"
                " FROM runs JOIN checkpoints ON run = id WHERE id = $1 AND NOT is_closed",
                SQL_ARGS(sql_unsigned(id)));
    if (row == NULL) {
        return false;
    }
    const SqlValue *values = row->values;
    *run = (OpenRun){
        .facts = run_facts_from_row(row),
        .standing = values[STANDING].bytes,
        .checkpoint = values[CHECKPOINT].bytes,
        .checkpoint_at = (uint64_t)values[CHECKPOINT_AT].integer,
        .journal_from = journal_from <= (uint64_t)values[JOURNAL_SIZE].integer ? journal_from : 0,
        .has_gap = values[HAS_GAP].integer != 0,
    };
    run->journal = read_journal(sql, sql_unsigned(id), sql_unsigned(run->journal_from));
    return true;
}

Bytes runs_db_content(Sql *sql, const Key *hash)
{
    const SqlRow *row =
        sql_run(sql, "SELECT bytes FROM contents WHERE hash = $1", SQL_ARGS(sql_key(hash)));
    return row == NULL ? (Bytes){0} : row->values[0].bytes;
}

bool runs_db_read_to_restore(Sql *sql, RunId id, OpenRun *run)
{
    int64_t checkpoint_at = sql_number(sql, "SELECT position FROM checkpoints WHERE run = $1",
                                       SQL_ARGS(sql_unsigned(id)));

    if (!runs_db_read_open_run(sql, id, (uint64_t)checkpoint_at, run)) {
        return false;
    }
    run->facts.content = runs_db_content(sql, &run->facts.content_hash);
    return run->facts.content.size > 0;
}

const SqlRow *runs_db_runs_with(Sql *sql, const Key *identity)
{
    runs_db_index_journals(sql);
    return sql_run(sql,
                   "SELECT id, is_closed = 2 FROM runs WHERE instr(standing, $1)"
                   " OR id IN (SELECT run FROM pieces WHERE instr(bytes, $1))"
                   " OR id IN (SELECT run FROM checkpoints WHERE instr(bytes, $1))",
                   SQL_ARGS(sql_key(identity)));
}

bool runs_db_next_result(Sql *sql, uint64_t skipped, EndedRun *result)
{
    enum { TOUCHED_AT = RUN_FACTS_COLUMN_COUNT, STANDING, CONTENT };
    const SqlRow *row = sql_run(sql,
                                "SELECT " RUN_FACTS_COLUMNS ", touched_at, standing,"
                                " (SELECT bytes FROM contents WHERE hash = content AND NOT has_gap)"
                                " FROM runs WHERE is_closed = 1 ORDER BY rowid LIMIT 1 OFFSET $1",
                                SQL_ARGS(sql_unsigned(skipped)));

    if (row == NULL) {
        return false;
    }
    const SqlValue *values = row->values;
    *result = (EndedRun){
        .facts = run_facts_from_row(row),
        .standing = values[STANDING].bytes,
        .ended_at_ms = values[TOUCHED_AT].integer,
    };
    result->facts.content = values[CONTENT].bytes;
    if (values[CONTENT].type != SQL_NULL) {
        result->journal = read_journal(sql, sql_unsigned(result->facts.id), sql_integer(0));
    }
    return true;
}

void runs_db_mark_refused(Sql *sql, RunId id)
{
    sql_run(sql, "UPDATE runs SET is_closed = 2 WHERE id = $1 AND is_closed",
            SQL_ARGS(sql_unsigned(id)));
}

void runs_db_requeue_refused(Sql *sql)
{
    sql_run(sql, "UPDATE runs SET is_closed = 1 WHERE is_closed = 2", SQL_NO_ARGS);
}

void runs_db_delete_run(Sql *sql, RunId id)
{
    if (sql_number(sql, "SELECT is_closed FROM runs WHERE id = $1", SQL_ARGS(sql_unsigned(id)))) {
        delete_run(sql, sql_unsigned(id));
    }
}

RunsDbCounts runs_db_counts(Sql *sql)
{
    const SqlRow *row =
        sql_run(sql, "SELECT sum(is_closed = 1), sum(is_closed = 2), sum(journal_size) FROM runs",
                SQL_NO_ARGS);

    if (row == NULL) {
        return (RunsDbCounts){0};
    }
    return (RunsDbCounts){(uint64_t)row->values[0].integer, (uint64_t)row->values[1].integer,
                          (uint64_t)row->values[2].integer};
}

bool runs_db_drop_oldest_journal(Sql *sql)
{
    const SqlRow *row = sql_run(
        sql, "SELECT id FROM runs WHERE is_closed AND journal_size > 0 ORDER BY rowid LIMIT 1",
        SQL_NO_ARGS);

    if (row != NULL) {
        sql_run(sql, "DELETE FROM pieces WHERE run = $1", SQL_ARGS(row->values[0]));
        sql_run(sql, "UPDATE runs SET has_gap = 1, journal_size = 0 WHERE id = $1",
                SQL_ARGS(row->values[0]));
    }
    return row != NULL;
}
