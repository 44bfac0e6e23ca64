/* many_runs.h: fills an empty SQLite scores database with verified runs. */
#pragma once

#include "server/sim/checkpoint.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"

/* A run's id is also its score and its time, and the boards get them in turn. */
static inline void many_runs_add(Sql *sql, int runs, int boards)
{
    Standing standing = {
        .score = 1, .ticks = 1, .crew_size = 1, .player_count = 1, .players = {{.name = "Pilot"}}};
    uint8_t buffer[STANDING_BYTES_MAX];

    sql_run(
        sql,
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1)"
        " INSERT INTO runs (id, mode, level, seed, rules, content, crew_size, ended_at, board,"
        " room, score, verdict, standing) SELECT n, 'endless', '', n % $2, $3, zeroblob(32), 1, n,"
        " n % $2 + 1, 'den', n, 2, $4 FROM numbers",
        SQL_ARGS(sql_integer(runs), sql_integer(boards), sql_integer(RULES_VERSION),
                 sql_bytes(standing_encode(&standing, buffer))));
    sql_run(sql,
            "INSERT INTO boards (id, mode, level, seed, rules, content, crew_size, played_at)"
            " SELECT board, mode, level, seed, rules, content, crew_size, ended_at FROM runs"
            " WHERE id <= $1",
            SQL_ARGS(sql_integer(boards)));
}
