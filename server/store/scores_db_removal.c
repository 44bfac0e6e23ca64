/* scores_db_removal.c: takes a run, or a player, out of the scores database. */
#include "proto/replay_file.h"
#include "server/rooms/anonymise.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"

enum { ERASE_PAGE_RUNS = 200 };

bool scores_db_remove_run(Sql *sql, RunId id)
{
    sql_run(sql, "DELETE FROM recordings WHERE run = $1", SQL_ARGS(sql_unsigned(id)));
    const SqlRow *row = sql_run(sql, "DELETE FROM runs WHERE id = $1 RETURNING coalesce(board, 0)",
                                SQL_ARGS(sql_unsigned(id)));
    if (row == NULL) {
        return false;
    }
    /* The best run that missed the board may now belong on it. The verifier decides. */
    sql_run(sql,
            "UPDATE runs SET verdict = 1 WHERE id = (SELECT id FROM runs JOIN recordings"
            " ON run = id WHERE board = $1 AND verdict = 0 ORDER BY score DESC, ended_at LIMIT 1)",
            SQL_ARGS(row->values[0]));
    return true;
}

bool scores_db_holds_journal(Sql *sql, RunId id, Bytes journal)
{
#define FIND_JOURNAL "SELECT run FROM recordings WHERE run = $1 AND bytes = $2"
    return sql_run(sql, sql_dialect(sql) == SQL_SQLITE ? FIND_JOURNAL : FIND_JOURNAL " FOR UPDATE",
                   SQL_ARGS(sql_unsigned(id), sql_bytes(journal))) != NULL;
}

/* A replay file has names in its frames too, so it goes back to being a journal, to film again. */
static void anonymise_recording(Sql *sql, RunId id, const Anonymisation *change)
{
    Recording recording;
    ReplayFile file;

    if (!scores_db_read_recording(sql, id, &recording)) {
        return;
    }
    if (replay_file_read(recording.replay, &file) == NULL) {
        recording.content = file.content;
        recording.journal = file.journal;
    }
    Wire journal = wire_growing();
    if (anonymise_journal(change, recording.journal, &journal)) {
        Bytes bytes = wire_written(&journal);
        sql_run(sql,
                "INSERT INTO contents SELECT content, $2, $3 FROM runs WHERE id = $1"
                " ON CONFLICT DO NOTHING",
                SQL_ARGS(sql_unsigned(id), sql_unsigned(recording.content.size),
                         sql_bytes(recording.content)));
        sql_run(sql,
                "UPDATE recordings SET content = (SELECT content FROM runs WHERE id = $1),"
                " size = $2, bytes = $3 WHERE run = $1",
                SQL_ARGS(sql_unsigned(id), sql_unsigned(bytes.size), sql_bytes(bytes)));
    } else {
        sql_run(sql, "DELETE FROM recordings WHERE run = $1", SQL_ARGS(sql_unsigned(id)));
    }
    wire_free(&journal);
}

static void anonymise_run(Sql *sql, RunId id, const Key *identity)
{
    Anonymisation change = {*identity, key_random()};
    uint8_t buffer[STANDING_BYTES_MAX];

    anonymise_recording(sql, id, &change);
    const SqlRow *row =
        sql_run(sql, "SELECT standing FROM runs WHERE id = $1", SQL_ARGS(sql_unsigned(id)));
    if (row != NULL) {
        Standing standing = standing_decode(row->values[0].bytes);
        anonymise_standing(&change, &standing);
        sql_run(sql, "UPDATE runs SET standing = $2 WHERE id = $1",
                SQL_ARGS(sql_unsigned(id), sql_bytes(standing_encode(&standing, buffer))));
    }
}

/* A standing lists only the last to leave, so the recording is searched too. */
#define SEARCH_PAGE(in_standing, in_recording)                    \
    "SELECT id, " in_standing " + coalesce((SELECT " in_recording \
    " FROM recordings WHERE run = id), 0) FROM runs WHERE id > $2 ORDER BY id LIMIT $3"

bool scores_db_erase_next(Sql *sql, Erasure *erasure)
{
    static const char *const searches[SQL_DIALECT_COUNT] = {
        [SQL_SQLITE] = SEARCH_PAGE("instr(standing, $1)", "instr(bytes, $1)"),
        [SQL_POSTGRES] = SEARCH_PAGE("position($1 IN standing)", "position($1 IN bytes)"),
    };
    const SqlRow *page =
        sql_run(sql, searches[sql_dialect(sql)],
                SQL_ARGS(sql_key(&erasure->identity), sql_unsigned(erasure->last_run),
                         sql_integer(ERASE_PAGE_RUNS)));

    for (const SqlRow *row = page; row != NULL; row = row->next) {
        erasure->last_run = (RunId)row->values[0].integer;
        if (row->values[1].integer != 0) {
            anonymise_run(sql, erasure->last_run, &erasure->identity);
            erasure->run_count++;
            break;
        }
    }
    return page != NULL;
}
