#include "server/store/saved_runs.h"

#include "proto/names.h"
#include "server/sim/checkpoint.h"
#include "server/store/standing_codec.h"
#include "shared/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

#define CONTENTS_KEPT_NS UINT64_C(60000000000)

enum { ID_TEXT_SIZE = sizeof "9223372036854775807," };

typedef struct FetchedContent {
    const struct FetchedContent *next;
    Key hash;
    Bytes bytes;
} FetchedContent;

const char *const saved_runs_tables[] = {
    "CREATE TABLE saved_contents (hash BYTEA PRIMARY KEY, bytes BYTEA NOT NULL)",

    /*
     * `name` is the room's name_digest(), and `password` its server's, as in fleet_servers. A save
     * changes no indexed column, so PostgreSQL rewrites the row in its page.
     */
    "CREATE TABLE saved_runs (id BIGINT PRIMARY KEY, room TEXT NOT NULL, mode TEXT NOT NULL,"
    " level TEXT NOT NULL, seed BIGINT NOT NULL, rules BIGINT NOT NULL,"
    " content BYTEA NOT NULL REFERENCES saved_contents, is_ranked BIGINT NOT NULL,"
    " name BYTEA NOT NULL, generation BIGINT NOT NULL DEFAULT 0, server BIGINT NOT NULL DEFAULT 0,"
    " saved_at TIMESTAMPTZ NOT NULL DEFAULT now(), has_gap BIGINT NOT NULL DEFAULT 0,"
    " journal_size BIGINT NOT NULL DEFAULT 0, checkpoint_at BIGINT NOT NULL DEFAULT 0,"
    " password BYTEA, standing BYTEA, checkpoint BYTEA) WITH (fillfactor = 50)",
    "CREATE INDEX saved_runs_by_name ON saved_runs (name)",

    "CREATE TABLE saved_journals (run BIGINT REFERENCES saved_runs ON DELETE CASCADE,"
    " position BIGINT, bytes BYTEA NOT NULL, PRIMARY KEY (run, position))",

    /* Of runs that were taken and are no longer saved, since an old copy may yet turn up. */
    "CREATE TABLE run_generations (id BIGINT PRIMARY KEY, generation BIGINT NOT NULL,"
    " noted_at TIMESTAMPTZ NOT NULL DEFAULT now())",
    "CREATE INDEX run_generations_by_time ON run_generations (noted_at)",
    NULL,
};

bool saved_runs_exist(Sql *sql)
{
    return sql_dialect(sql) == SQL_POSTGRES &&
           sql_number(sql, "SELECT to_regclass('saved_runs') IS NOT NULL", SQL_NO_ARGS) != 0;
}

bool saved_runs_begin(Sql *sql)
{
    if (!saved_runs_exist(sql)) {
        return false;
    }
    sql_run(sql, "SET LOCAL idle_in_transaction_session_timeout = '4s'", SQL_NO_ARGS);
    return true;
}

/* Reads $1, which list_ids() gives. */
#define LISTED_IDS "string_to_array($1, ',')::bigint[]"

static SqlValue list_ids(Sql *sql, const SavedState *states, size_t count)
{
    char *text = arena_allocate(sql_arena(sql), count + 1, ID_TEXT_SIZE);
    char *end = text;

    for (size_t i = 0; i < count; i++) {
        end += snprintf(end, ID_TEXT_SIZE, "%s%" PRIu64, i == 0 ? "" : ",", states[i].id);
    }
    return sql_text(text);
}

void saved_runs_look_up(Sql *sql, SavedState *states, size_t count)
{
    enum { GENERATION, SERVER, JOURNAL_SIZE, CHECKPOINT_AT };
    const SqlRow *row =
        sql_run(sql,
                "SELECT greatest(saved_runs.generation, run_generations.generation),"
                " server, journal_size, checkpoint_at FROM unnest(" LISTED_IDS ")"
                " WITH ORDINALITY AS asked (id, place) LEFT JOIN saved_runs USING (id)"
                " LEFT JOIN run_generations USING (id) ORDER BY place",
                SQL_ARGS(list_ids(sql, states, count)));

    for (SavedState *state = states; row != NULL && state < states + count;
         row = row->next, state++) {
        state->is_superseded = row->values[GENERATION].integer > state->generation;
        state->is_saved = row->values[JOURNAL_SIZE].type != SQL_NULL;
        state->server = (uint64_t)row->values[SERVER].integer;
        state->journal_size = (uint64_t)row->values[JOURNAL_SIZE].integer;
        state->checkpoint_at = (uint64_t)row->values[CHECKPOINT_AT].integer;
    }
}

void saved_runs_renew(Sql *sql, const SavedState *states, size_t count, uint64_t server)
{
    sql_run(sql,
            "UPDATE saved_runs SET saved_at = now() WHERE id = ANY (" LISTED_IDS ")"
            " AND server = $2 AND saved_at < now() - interval '1 min'",
            SQL_ARGS(list_ids(sql, states, count), sql_unsigned(server)));
}

#define DELETE_RUN_IF(condition)                                                             \
    "WITH deleted AS (DELETE FROM saved_runs WHERE id = $1 AND " condition                   \
    " RETURNING id, generation) INSERT INTO run_generations SELECT * FROM deleted"           \
    " WHERE generation > 0 ON CONFLICT (id) DO UPDATE SET generation = excluded.generation," \
    " noted_at = now()"

/* The delete waits for any server that is taking the run, and the look-up then sees that it has. */
static bool withdraw(Sql *sql, RunId id, uint32_t generation)
{
    SavedState state = {id, .generation = generation};

    sql_run(sql, DELETE_RUN_IF("generation <= $2"),
            SQL_ARGS(sql_unsigned(id), sql_integer(generation)));
    saved_runs_look_up(sql, &state, 1);
    return !state.is_superseded;
}

bool saved_runs_withdraw(Sql *sql, RunId id, Bytes standing)
{
    return !saved_runs_begin(sql) || withdraw(sql, id, standing_decode(standing).generation);
}

void saved_runs_discard(Sql *sql, RunId id, uint64_t server)
{
    sql_run(sql, DELETE_RUN_IF("server = $2"), SQL_ARGS(sql_unsigned(id), sql_unsigned(server)));
}

static void insert_run(Sql *sql, const RunFacts *facts)
{
    SqlValue hash = sql_key(&facts->content_hash);
    Key name = name_digest(facts->room);
    SqlValue values[RUN_FACTS_COLUMN_COUNT + 1] = {[RUN_FACTS_COLUMN_COUNT] = sql_key(&name)};

    if (sql_run(sql, "SELECT 1 FROM saved_contents WHERE hash = $1 FOR KEY SHARE",
                SQL_ARGS(hash)) == NULL) {
        sql_run(sql, "INSERT INTO saved_contents VALUES ($1, $2) ON CONFLICT DO NOTHING",
                SQL_ARGS(hash, sql_bytes(facts->content)));
    }
    run_facts_to_values(facts, values);
    sql_run(sql,
            "INSERT INTO saved_runs (" RUN_FACTS_COLUMNS ", name)"
            " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
            (SqlArguments){values, COUNT_OF(values)});
}

bool saved_runs_write(Sql *sql, const OpenRun *run, uint64_t server)
{
    uint32_t generation = standing_decode(run->standing).generation;

    if (run->journal_from == 0) {
        if (!withdraw(sql, run->facts.id, generation)) {
            return false;
        }
        insert_run(sql, &run->facts);
    }
    return sql_run(
               sql,
               "WITH saved AS (UPDATE saved_runs SET generation = $2, server = $3,"
               " saved_at = now(), has_gap = $4, standing = $5, checkpoint_at = $6,"
               " checkpoint = coalesce(nullif($7, ''), checkpoint),"
               " password = coalesce((SELECT password FROM fleet_servers WHERE id = $3), password),"
               " journal_size = $8 + length($9)"
               " WHERE id = $1 AND generation <= $2 AND journal_size = $8 RETURNING id),"
               " added AS (INSERT INTO saved_journals SELECT id, $8, $9 FROM saved"
               " WHERE length($9) > 0) SELECT id FROM saved",
               SQL_ARGS(sql_unsigned(run->facts.id), sql_integer(generation), sql_unsigned(server),
                        sql_integer(run->has_gap), sql_bytes(run->standing),
                        sql_unsigned(run->checkpoint_at), sql_bytes(run->checkpoint),
                        sql_unsigned(run->journal_from), sql_bytes(run->journal))) != NULL;
}

static Bytes read_content(Sql *sql, const Key *hash)
{
    const SqlRow *row =
        sql_run(sql, "SELECT bytes FROM saved_contents WHERE hash = $1", SQL_ARGS(sql_key(hash)));
    return row == NULL ? (Bytes){0} : row->values[0].bytes;
}

static Bytes fetch_content(Sql *sql, const Key *hash, FetchedContents *fetched)
{
    if (uv_hrtime() - fetched->used_at_ns > CONTENTS_KEPT_NS) {
        arena_free(&fetched->arena);
        fetched->first = NULL;
    }
    fetched->used_at_ns = uv_hrtime();
    for (const FetchedContent *known = fetched->first; known != NULL; known = known->next) {
        if (key_equal(&known->hash, hash)) {
            return known->bytes;
        }
    }
    FetchedContent content = {fetched->first, *hash, read_content(sql, hash)};
    if (content.bytes.size > 0) {
        content.bytes.data = arena_copy(&fetched->arena, content.bytes.data, content.bytes.size, 1);
        fetched->first = arena_copy(&fetched->arena, &content, 1, sizeof content);
    }
    return content.bytes;
}

OpenRun *saved_runs_take(Sql *sql, RunId id, uint64_t server, FetchedContents *fetched)
{
    enum { GENERATION = RUN_FACTS_COLUMN_COUNT, STANDING, CHECKPOINT, AT, HAS_GAP };

    if (id == 0) {
        return NULL;
    }
    const SqlRow *row =
        sql_run(sql,
                "UPDATE saved_runs SET generation = generation + 1, server = $2, saved_at = now()"
                " WHERE id = $1 RETURNING " RUN_FACTS_COLUMNS ", generation, standing, checkpoint,"
                " checkpoint_at, has_gap",
                SQL_ARGS(sql_unsigned(id), sql_unsigned(server)));

    if (row == NULL) {
        return NULL;
    }
    const SqlValue *values = row->values;
    OpenRun *run = arena_allocate(sql_arena(sql), 1, sizeof *run);
    Standing standing = standing_decode(values[STANDING].bytes);

    standing.generation = (uint32_t)values[GENERATION].integer;
    *run = (OpenRun){
        .facts = run_facts_from_row(row),
        .standing =
            standing_encode(&standing, arena_allocate(sql_arena(sql), STANDING_BYTES_MAX, 1)),
        .checkpoint = values[CHECKPOINT].bytes,
        .checkpoint_at = (uint64_t)values[AT].integer,
        .journal = journal_from_rows(
            sql, sql_run(sql, "SELECT bytes FROM saved_journals WHERE run = $1 ORDER BY position",
                         SQL_ARGS(sql_unsigned(id)))),
        .has_gap = values[HAS_GAP].integer != 0,
    };
    run->facts.content = fetched == NULL ? read_content(sql, &run->facts.content_hash)
                                         : fetch_content(sql, &run->facts.content_hash, fetched);
    if (run->checkpoint_at > run->journal.size) {
        run->checkpoint_at = run->checkpoint.size = 0; /* damaged, so it can only end */
    }
    return run;
}

/* A live server's run has ended, if its room's name is free, and is about to be withdrawn. */
RunId saved_runs_find_for_room(Sql *sql, const Key *name_digest, uint64_t server)
{
    return (RunId)sql_number(
        sql,
        "SELECT id FROM saved_runs WHERE name = $1 AND rules <= $2"
        " AND server NOT IN (SELECT id FROM fleet_servers)"
        " AND password = (SELECT password FROM fleet_servers WHERE id = $3)"
        " ORDER BY saved_at DESC LIMIT 1 FOR UPDATE SKIP LOCKED",
        SQL_ARGS(sql_key(name_digest), sql_integer(RULES_VERSION), sql_unsigned(server)));
}

RunId saved_runs_find_abandoned(Sql *sql)
{
    return (RunId)sql_number(sql,
                             "SELECT id FROM saved_runs WHERE saved_at < now() - interval '5 min'"
                             " LIMIT 1 FOR UPDATE SKIP LOCKED",
                             SQL_NO_ARGS);
}

const SqlRow *saved_runs_with(Sql *sql, const Key *identity)
{
    if (!saved_runs_exist(sql)) {
        return NULL;
    }
    return sql_run(sql,
                   "SELECT id, server FROM saved_runs WHERE position($1 IN standing) > 0"
                   " OR position($1 IN checkpoint) > 0"
                   " OR id IN (SELECT run FROM saved_journals WHERE position($1 IN bytes) > 0)",
                   SQL_ARGS(sql_key(identity)));
}

void saved_runs_delete_unused(Sql *sql)
{
    sql_run(sql,
            "DELETE FROM saved_contents WHERE hash IN (SELECT hash FROM saved_contents"
            " WHERE NOT EXISTS (SELECT 1 FROM saved_runs WHERE content = hash)"
            " FOR UPDATE SKIP LOCKED)",
            SQL_NO_ARGS);
    sql_run(sql, "DELETE FROM run_generations WHERE noted_at < now() - interval '30 days'",
            SQL_NO_ARGS);
}

uint64_t saved_runs_bytes(Sql *sql)
{
    if (!saved_runs_exist(sql)) {
        return 0;
    }
    return (uint64_t)sql_number(
        sql,
        "SELECT ((SELECT coalesce(sum(journal_size + length(checkpoint)), 0) FROM saved_runs) +"
        " (SELECT coalesce(sum(length(bytes)), 0) FROM saved_contents))::bigint",
        SQL_NO_ARGS);
}
