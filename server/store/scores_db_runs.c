/* scores_db_runs.c: adds runs to the scores database, stores their verification, and prunes. */
#include "server/sim/checkpoint.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"
#include "shared/numbers.h"

#include <inttypes.h>
#include <stdio.h>

enum { CLAIM_CANDIDATES = 32, PRUNE_PAGE = 1000 };

static BoardId board_id(const RunFacts *facts, const Standing *standing)
{
    char criteria[LEVEL_NAME_BYTES_MAX + KEY_TEXT_SIZE + 64];
    char content[KEY_TEXT_SIZE];
    BoardId id = 0;

    key_to_text(&facts->content_hash, content);
    int size = snprintf(criteria, sizeof criteria, "%s%s %" PRIu64 " %" PRIu32 " %s %d %.255s",
                        standing->has_bots ? "bots " : "", mode_name(facts->mode), facts->seed,
                        facts->rules_version, content, standing->crew_size, facts->level);
    Key hash = key_of_bytes((Bytes){(const uint8_t *)criteria, (size_t)size});
    for (size_t i = 0; i < sizeof id; i++) {
        id = id << 8 | hash.bytes[i];
    }
    return id % INT64_MAX + 1;
}

/* Of equal scores the earlier is the better. Private runs keep no public one off the board. */
static bool qualifies_for_board(Sql *sql, SqlValue board, SqlValue score, SqlValue ended_at,
                                SqlValue is_private)
{
    return sql_number(sql,
                      "SELECT count(*) FROM runs WHERE verdict = 2 AND board = $1 AND score >= $2"
                      " AND (score > $2 OR ended_at < $3) AND is_private <= $4",
                      SQL_ARGS(board, score, ended_at, is_private)) < BOARD_SIZE;
}

static void insert_journal(Sql *sql, const EndedRun *result)
{
    SqlValue hash = sql_key(&result->facts.content_hash);
    Bytes content = result->facts.content;

    if (sql_run(sql, "SELECT size FROM contents WHERE hash = $1", SQL_ARGS(hash)) == NULL) {
        sql_run(sql, "INSERT INTO contents VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                SQL_ARGS(hash, sql_unsigned(content.size), sql_bytes(content)));
    }
    sql_run(sql, "INSERT INTO recordings VALUES ($1, $2, $3, $4)",
            SQL_ARGS(sql_unsigned(result->facts.id), hash, sql_unsigned(result->journal.size),
                     sql_bytes(result->journal)));
}

bool scores_db_add_run(Sql *sql, const EndedRun *result)
{
    enum { BOARD_COLUMNS = 9 };
    const RunFacts *facts = &result->facts;
    Standing standing = standing_decode(result->standing);
    SqlValue score = sql_unsigned(standing.score < INT64_MAX ? standing.score : INT64_MAX);
    SqlValue ended_at = sql_integer(result->ended_at_ms);
    SqlValue is_private = sql_integer(standing.is_private);
    SqlValue board = {0};
    Verification verification = VERIFICATION_NONE;

    if (standing.ticks == 0) {
        return false;
    }
    if (facts->ranked) {
        board = sql_unsigned(board_id(facts, &standing));
        if (qualifies_for_board(sql, board, score, ended_at, is_private)) {
            verification =
                result->journal.size > 0 ? VERIFICATION_WAITING : VERIFICATION_IMPOSSIBLE;
        }
    }
    SqlValue values[] = {sql_unsigned(facts->id), sql_text(mode_name(facts->mode)),
                         sql_text(facts->level), sql_unsigned(facts->seed),
                         sql_integer(facts->rules_version), sql_key(&facts->content_hash),
                         sql_integer(standing.crew_size), ended_at,
                         /* The columns from here on are the run's alone. */
                         board, sql_text(facts->room), score, sql_integer(verification),
                         sql_bytes(result->standing), is_private};
    if (sql_run(
            sql,
            "INSERT INTO runs VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)"
            " ON CONFLICT DO NOTHING RETURNING id",
            (SqlArguments){values, COUNT_OF(values)}) == NULL) {
        return false;
    }
    if (result->journal.size > 0) {
        insert_journal(sql, result);
    }
    /* Last, because every server of a fleet locks this row. */
    if (facts->ranked) {
        values[0] = board;
        values[BOARD_COLUMNS - 1] = sql_integer(standing.has_bots);
        sql_run(sql,
                "INSERT INTO boards VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id)"
                " DO UPDATE SET played_at = $8 WHERE boards.played_at < $8",
                (SqlArguments){values, BOARD_COLUMNS});
    }
    return true;
}

bool scores_db_read_recording(Sql *sql, RunId id, Recording *recording)
{
    enum { SCORE, RULES, VERDICT, CONTENT, BYTES };
    const SqlRow *row = sql_run(sql,
                                "SELECT score, rules, verdict, contents.bytes, recordings.bytes"
                                " FROM runs LEFT JOIN recordings ON run = id"
                                " LEFT JOIN contents ON hash = recordings.content WHERE id = $1",
                                SQL_ARGS(sql_unsigned(id)));
    if (row == NULL) {
        return false;
    }
    const SqlValue *values = row->values;
    *recording = (Recording){
        .id = id,
        .score = (uint64_t)values[SCORE].integer,
        .rules_version = (uint32_t)values[RULES].integer,
        .verification = (Verification)values[VERDICT].integer,
        .content = values[CONTENT].bytes,
    };
    *(values[CONTENT].type == SQL_NULL ? &recording->replay : &recording->journal) =
        values[BYTES].bytes;
    return true;
}

/*
 * PostgreSQL frees these locks when a server dies. An SQLite scores database has only one server.
 */
static bool try_to_lock(Sql *sql, SqlValue id)
{
    return sql_dialect(sql) == SQL_SQLITE ||
           sql_number(sql, "SELECT pg_try_advisory_lock($1)", SQL_ARGS(id)) != 0;
}

bool scores_db_claim(Sql *sql, Recording *recording)
{
    enum { ID, BOARD, SCORE, ENDED_AT, IS_PRIVATE };

    if (sql_dialect(sql) == SQL_POSTGRES) {
        sql_run(sql, "SELECT pg_advisory_unlock_all()", SQL_NO_ARGS);
    }
    const SqlRow *row =
        sql_run(sql,
                "SELECT id, board, score, ended_at, is_private FROM runs"
                " WHERE verdict = 1 AND rules <= $1 ORDER BY score DESC LIMIT $2",
                SQL_ARGS(sql_integer(RULES_VERSION), sql_integer(CLAIM_CANDIDATES)));
    while (row != NULL && !try_to_lock(sql, row->values[ID])) {
        row = row->next;
    }
    if (row == NULL || !scores_db_read_recording(sql, (RunId)row->values[ID].integer, recording)) {
        return false;
    }
    if (recording->verification == VERIFICATION_WAITING) {
        if (!qualifies_for_board(sql, row->values[BOARD], row->values[SCORE], row->values[ENDED_AT],
                                 row->values[IS_PRIVATE])) {
            recording->verification = VERIFICATION_NONE;
        } else if (recording->journal.size == 0) {
            recording->verification = VERIFICATION_IMPOSSIBLE;
        }
    }
    return true;
}

void scores_db_set_verification(Sql *sql, RunId id, Verification verification, Bytes replay)
{
    sql_run(sql, "UPDATE runs SET verdict = $2 WHERE id = $1 AND verdict <> 2",
            SQL_ARGS(sql_unsigned(id), sql_integer(verification)));
    if (replay.size > 0) {
        sql_run(sql, "UPDATE recordings SET content = NULL, size = $2, bytes = $3 WHERE run = $1",
                SQL_ARGS(sql_unsigned(id), sql_unsigned(replay.size), sql_bytes(replay)));
    }
}

bool scores_db_delete_off_board_runs(Sql *sql, int kept)
{
    const SqlRow *rows = sql_run(sql,
                                 "SELECT id FROM runs WHERE verdict NOT IN (1, 2) AND rules > 1"
                                 " ORDER BY ended_at DESC LIMIT $1 OFFSET $2",
                                 SQL_ARGS(sql_integer(PRUNE_PAGE), sql_integer(kept)));

    for (const SqlRow *row = rows; row != NULL; row = row->next) {
        sql_run(sql, "DELETE FROM recordings WHERE run = $1", SQL_ARGS(row->values[0]));
        sql_run(sql, "DELETE FROM runs WHERE id = $1", SQL_ARGS(row->values[0]));
    }
    return sql_count(rows) == PRUNE_PAGE;
}

uint64_t scores_db_recorded_bytes(Sql *sql)
{
    return (uint64_t)sql_number(sql,
                                "SELECT CAST((SELECT coalesce(sum(size), 0) FROM recordings) +"
                                " (SELECT coalesce(sum(size), 0) FROM contents) AS BIGINT)",
                                SQL_NO_ARGS);
}

/*
 * Oldest first. Leaves out each current board's top `spared_places`, and runs that may enter them.
 */
static const SqlRow *list_expendable(Sql *sql, int spared_places)
{
    return sql_run(
        sql,
        "WITH present AS " CURRENT_BOARDS(
            "$3", "$4",
            "$5") " SELECT run, size FROM recordings JOIN runs ON id = run"
                  " WHERE run NOT IN (SELECT id FROM (SELECT id, row_number() OVER"
                  "  (PARTITION BY board ORDER BY score DESC, ended_at, id) AS place FROM runs"
                  "  WHERE verdict = 2 AND board IN (SELECT id FROM present)) AS ranked"
                  "  WHERE place <= $1)"
                  " AND NOT ($1 > 0 AND verdict = 1 AND board IN (SELECT id FROM present))"
                  " ORDER BY ended_at, run LIMIT $2",
        SQL_ARGS(sql_integer(spared_places), sql_integer(PRUNE_PAGE), CURRENT_BOARDS_ARGS));
}

static uint64_t measure_without_unused_contents(Sql *sql)
{
    sql_run(sql,
            "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM recordings WHERE content = hash)",
            SQL_NO_ARGS);
    return scores_db_recorded_bytes(sql);
}

uint64_t scores_db_prune(Sql *sql, uint64_t limit_bytes)
{
    static const int spared_places[] = {BOARD_SIZE, 1, 0};
    const int *spared = spared_places;
    uint64_t count = 0;
    uint64_t bytes = 0;

    while ((bytes = measure_without_unused_contents(sql)) > limit_bytes) {
        const SqlRow *row = list_expendable(sql, *spared);
        if (row == NULL && *spared++ == 0) {
            break;
        }
        for (uint64_t freed = 0; row != NULL && freed < bytes - limit_bytes; row = row->next) {
            sql_run(sql, "DELETE FROM recordings WHERE run = $1", SQL_ARGS(row->values[0]));
            freed += (uint64_t)row->values[1].integer;
            count++;
        }
    }
    return count;
}
