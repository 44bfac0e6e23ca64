/* scores_db_schema.c: the scores database's tables, in SQL for both SQLite and PostgreSQL. */
#include "server/store/scores_db.h"
#include "shared/numbers.h"

/* `verdict` is a Verification, a seed is its 64 bits, and an address is in host order. */
static const char *const first_version[] = {
    "CREATE TABLE boards (id BIGINT PRIMARY KEY, mode TEXT NOT NULL, level TEXT NOT NULL,"
    " seed BIGINT NOT NULL, rules BIGINT NOT NULL, content BYTEA NOT NULL,"
    " crew_size BIGINT NOT NULL, played_at BIGINT NOT NULL)",

    "CREATE TABLE runs (id BIGINT PRIMARY KEY, mode TEXT NOT NULL, level TEXT NOT NULL,"
    " seed BIGINT NOT NULL, rules BIGINT NOT NULL, content BYTEA NOT NULL,"
    " crew_size BIGINT NOT NULL, ended_at BIGINT NOT NULL, board BIGINT, room TEXT NOT NULL,"
    " score BIGINT NOT NULL, verdict BIGINT NOT NULL, standing BYTEA NOT NULL)",
    "CREATE INDEX runs_by_time ON runs (ended_at)",
    "CREATE INDEX waiting_runs ON runs (rules, score) WHERE verdict = 1",
    "CREATE INDEX verified_runs ON runs (board, score) WHERE verdict = 2",

    "CREATE TABLE contents (hash BYTEA PRIMARY KEY, size BIGINT NOT NULL, bytes BYTEA NOT NULL)",

    /* `bytes` is a journal if there is a `content`, and otherwise a replay file. */
    "CREATE TABLE recordings (run BIGINT PRIMARY KEY REFERENCES runs,"
    " content BYTEA REFERENCES contents, size BIGINT NOT NULL, bytes BYTEA NOT NULL)",
    "CREATE INDEX recordings_by_content ON recordings (content, size)",

    "CREATE TABLE bans (identity BYTEA NOT NULL, address BIGINT NOT NULL, reason TEXT NOT NULL,"
    " banned_at BIGINT NOT NULL, PRIMARY KEY (identity, address))",

    /* Only 0.1.0 servers that share the database read this. */
    "CREATE VIEW current_boards AS SELECT id FROM (SELECT id, content, first_value(content)"
    " OVER (PARTITION BY mode, level ORDER BY played_at DESC) AS latest FROM boards"
    " WHERE rules = (SELECT rules FROM boards ORDER BY played_at DESC LIMIT 1)) AS played"
    " WHERE content = latest",
    NULL,
};

static const char *const second_version[] = {
    "ALTER TABLE boards ADD COLUMN has_bots BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE runs ADD COLUMN is_private BIGINT NOT NULL DEFAULT 0",
    "CREATE INDEX off_board_runs ON runs (ended_at) WHERE verdict NOT IN (1, 2) AND rules > 1",
    "ALTER TABLE bans ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0", /* 0 for never */
    NULL,
};

static const char *const *const migrations[] = {first_version, second_version};

const SqlSchema scores_db_schema = {migrations, .count = COUNT_OF(migrations)};

const char *verification_name(Verification verification)
{
    static const char *const names[] = {
        [VERIFICATION_NONE] = "none",
        [VERIFICATION_WAITING] = "waiting",
        [VERIFICATION_VERIFIED] = "verified",
        [VERIFICATION_FAILED] = "failed",
        [VERIFICATION_IMPOSSIBLE] = "impossible",
    };
    return (size_t)verification < COUNT_OF(names) ? names[verification] : "none";
}
