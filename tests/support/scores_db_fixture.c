#include "tests/support/scores_db_fixture.h"

#include "server/sim/checkpoint.h"
#include "server/store/standing_codec.h"
#include "shared/places.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

const uint8_t filler[REPLAY_BYTES] = {1, 0, '\'', 0xFF};

Sql *new_session(const ScoresDbFixture *fixture)
{
    return fixture->postgres == NULL ? sql_for_sqlite(fixture->path, &scores_db_schema)
                                     : sql_for_postgres(fixture->postgres->url, &scores_db_schema);
}

int scores_db_set_up(void **state)
{
    ScoresDbFixture *fixture = allocate(1, sizeof *fixture);

    *fixture = (ScoresDbFixture){.postgres = *state, .folder = scratch_make()};
    fixture->path = places_join(fixture->folder, SCORES_DB_FILE);
    if (fixture->postgres != NULL) {
        postgres_reset(fixture->postgres);
    }
    fixture->sql = new_session(fixture);
    assert_int_equal(sql_connect(fixture->sql), SQL_CONNECTED);
    sql_begin(fixture->sql, &fixture->arena);
    *state = fixture;
    return 0;
}

void commit_and_begin(ScoresDbFixture *fixture)
{
    if (!sql_end(fixture->sql)) {
        fail_msg("%s", sql_problem(fixture->sql));
    }
    sql_begin(fixture->sql, &fixture->arena);
}

int scores_db_tear_down(void **state)
{
    ScoresDbFixture *fixture = *state;

    commit_and_begin(fixture);
    sql_free(fixture->sql);
    arena_free(&fixture->arena);
    scratch_remove(fixture->folder);
    free(fixture->path);
    free(fixture);
    return 0;
}

EndedRun result_of(ScoresDbFixture *fixture, uint64_t score, int crew_size)
{
    Standing standing = {score,
                         .wave = 7,
                         .ticks = 600,
                         .crew_size = crew_size,
                         .player_count = 2,
                         .players = {{{{1}}, "Ann'); DROP--", score}, {{{2}}, "\xC3\x85sa $1", 0}}};
    RunId id = ++fixture->last_id;

    return (EndedRun){
        .facts = {id,
                  "den",
                  MODE_ENDLESS,
                  "",
                  UINT64_MAX,
                  RULES_VERSION,
                  true,
                  {{9}},
                  {filler, CONTENT_BYTES}},
        .standing =
            standing_encode(&standing, arena_allocate(&fixture->arena, STANDING_BYTES_MAX, 1)),
        .journal = {filler, JOURNAL_BYTES},
        .ended_at_ms = (int64_t)id * 1000,
    };
}

int pass_all_waiting(ScoresDbFixture *fixture)
{
    Recording recording;
    int passed = 0;

    while (scores_db_claim(fixture->sql, &recording)) {
        bool waits = recording.verification == VERIFICATION_WAITING;
        scores_db_set_verification(fixture->sql, recording.id,
                                   waits ? VERIFICATION_VERIFIED : recording.verification,
                                   (Bytes){filler, waits ? REPLAY_BYTES : 0});
        passed += waits;
    }
    return passed;
}

RunId enter_run(ScoresDbFixture *fixture, EndedRun result)
{
    assert_true(scores_db_add_run(fixture->sql, &result));
    pass_all_waiting(fixture);
    return result.facts.id;
}

StoreAnswer list_boards(ScoresDbFixture *fixture, BoardFilter filter)
{
    StoreAnswer answer = {0};
    scores_db_list_boards(fixture->sql, &filter, STORE_LIST_MAX, &answer);
    return answer;
}

StoreAnswer top_scores(ScoresDbFixture *fixture)
{
    StoreAnswer answer = list_boards(fixture, (BoardFilter){0});

    assert_true(answer.count > 0);
    scores_db_best_runs(fixture->sql, &(BoardFilter){.id = answer.boards[0].id}, STORE_LIST_MAX,
                        &answer);
    return answer;
}

StoreAnswer recent_runs(ScoresDbFixture *fixture)
{
    StoreAnswer answer = {0};
    scores_db_recent_runs(fixture->sql, &(BoardFilter){0}, STORE_LIST_MAX, &answer);
    return answer;
}
