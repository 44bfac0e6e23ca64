/* scores_db_fixture.h: an empty scores database, in SQLite or PostgreSQL, and runs to put in it. */
#pragma once

#include "server/store/scores_db.h"
#include "tests/support/postgres.h"

enum { JOURNAL_BYTES = 1000, REPLAY_BYTES = 3000, CONTENT_BYTES = 100 };

/* What journals, replays and contents are made of here. */
extern const uint8_t filler[REPLAY_BYTES];

typedef struct ScoresDbFixture {
    Postgres *postgres; /* NULL for SQLite */
    char *folder, *path;
    Sql *sql; /* always in a transaction */
    Arena arena;
    RunId last_id;
} ScoresDbFixture;

int scores_db_set_up(void **state);
int scores_db_tear_down(void **state);
#define SCORES_DB_TEST(name) \
    cmocka_unit_test_setup_teardown(name, scores_db_set_up, scores_db_tear_down)

/* To the same database, and not yet connected. */
Sql *new_session(const ScoresDbFixture *fixture);
void commit_and_begin(ScoresDbFixture *fixture);

/* A ranked run, which ends later than the last. */
EndedRun result_of(ScoresDbFixture *fixture, uint64_t score, int crew_size);
/* As the score verifier would, if every journal verified. Says how many passed. */
int pass_all_waiting(ScoresDbFixture *fixture);
/* Adds it, and passes it. */
RunId enter_run(ScoresDbFixture *fixture, EndedRun result);

StoreAnswer list_boards(ScoresDbFixture *fixture, BoardFilter filter);
/* Of the first board. */
StoreAnswer top_scores(ScoresDbFixture *fixture);
StoreAnswer recent_runs(ScoresDbFixture *fixture);
