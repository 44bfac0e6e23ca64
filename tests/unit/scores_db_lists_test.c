/* What the lists of runs show, and to whom. Each test runs against SQLite, and then PostgreSQL. */
#include "server/store/standing_codec.h"
#include "tests/support/scores_db_fixture.h"

static void a_run_comes_back_as_it_went_in(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 1234, 2);
    result.facts.level = "it's \"drift\"";
    enter_run(fixture, result);

    StoreAnswer answer = top_scores(fixture);
    const RunInfo *run = &answer.runs[0];
    assert_int_equal(answer.count, 1);
    assert_int_equal(answer.boards[0].best_score, 1234);
    assert_int_equal(run->board, answer.boards[0].id);
    assert_int_equal(run->score, 1234);
    assert_int_equal(run->wave, 7);
    assert_int_equal(run->ended_at, 1);
    assert_int_equal(run->criteria.seed, UINT64_MAX);
    assert_int_equal(run->criteria.content_hash.bytes[0], 9);
    assert_string_equal(run->criteria.level, "it's \"drift\"");
    assert_string_equal(run->players[0].name, "Ann'); DROP--");
    assert_string_equal(run->players[1].name, "\xC3\x85sa $1");
    assert_int_equal(run->players[1].identity.bytes[0], 2);
    assert_true(run->has_replay);

    Recording recording;
    assert_true(scores_db_read_recording(fixture->sql, run->id, &recording));
    assert_int_equal(recording.replay.size, REPLAY_BYTES);
    assert_memory_equal(recording.replay.data, filler, REPLAY_BYTES);
}

static void a_level_whose_name_is_not_utf8_is_recorded(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 1);

    result.facts.level = "caf\xE9";
    enter_run(fixture, result);
    assert_string_equal(recent_runs(fixture).runs[0].criteria.level, "caf?");
}

static void an_unranked_run_keeps_its_reasons(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 2);
    Standing standing = standing_decode(result.standing);
    uint8_t encoded[STANDING_BYTES_MAX];

    assert_true(standing.score == 10 && standing.unranked_reasons == 0);
    standing.unranked_reasons = UNRANKED_LIVES | UNRANKED_RANDOM_SEED;
    result.standing = standing_encode(&standing, encoded);
    result.facts.ranked = false;
    enter_run(fixture, result);
    assert_int_equal(recent_runs(fixture).runs[0].unranked_reasons, standing.unranked_reasons);
}

static StoreAnswer two_recent(ScoresDbFixture *fixture, BoardFilter filter)
{
    StoreAnswer answer = {0};
    scores_db_recent_runs(fixture->sql, &filter, 2, &answer);
    return answer;
}

static RunId enter_solo(ScoresDbFixture *fixture, Mode mode, uint64_t score, const char *name)
{
    EndedRun result = result_of(fixture, score, 1);
    Standing standing = {score, .ticks = 1, .crew_size = 1, .player_count = 1};

    (void)snprintf(standing.players[0].name, sizeof standing.players[0].name, "%s", name);
    result.facts.mode = mode;
    result.standing =
        standing_encode(&standing, arena_allocate(&fixture->arena, STANDING_BYTES_MAX, 1));
    return enter_run(fixture, result);
}

static void runs_are_filtered_searched_and_paged(void **state)
{
    ScoresDbFixture *fixture = *state;
    RunId rhythm = enter_solo(fixture, MODE_RHYTHM, 5, "\xC3\x85SA 100%");
    RunId third = enter_solo(fixture, MODE_ENDLESS, 10, "\xC3\x85sa");
    RunId best = enter_solo(fixture, MODE_ENDLESS, 30, "Bo");
    RunId second = enter_solo(fixture, MODE_ENDLESS, 20, "Cy");
    StoreAnswer answer = two_recent(fixture, (BoardFilter){0});
    BoardId board = answer.runs[0].board;

    assert_true(answer.count == 2 && answer.runs[0].id == second && answer.runs[1].id == best);
    assert_int_equal(two_recent(fixture, (BoardFilter){.offset = 2}).runs[0].id, third);
    answer = two_recent(fixture, (BoardFilter){.has_mode = true, .mode = MODE_RHYTHM});
    assert_true(answer.count == 1 && answer.runs[0].id == rhythm);
    assert_int_equal(two_recent(fixture, (BoardFilter){board, .offset = 2}).count, 1);
    assert_int_equal(two_recent(fixture, (BoardFilter){.crew_size = 2}).count, 0);
    assert_int_equal(two_recent(fixture, (BoardFilter){.level = "drift"}).count, 0);
    assert_int_equal(two_recent(fixture, (BoardFilter){.player = "%"}).count, 1);
    answer = two_recent(fixture, (BoardFilter){.player = "\xC3\xA5s", .offset = 1});
    assert_true(answer.count == 1 && answer.runs[0].id == rhythm);
    assert_int_equal(list_boards(fixture, (BoardFilter){.offset = 1}).count, 1);

    scores_db_best_runs(fixture->sql, &(BoardFilter){board, .player = "sa"}, 2, &answer);
    assert_true(answer.count == 1 && answer.runs[0].id == third && answer.runs[0].rank == 3);
    scores_db_best_runs(fixture->sql, &(BoardFilter){board, .offset = 1}, 1, &answer);
    assert_true(answer.runs[0].id == second && answer.runs[0].rank == 2);
    scores_db_find_run(fixture->sql, third, &(Viewer){0}, &answer);
    assert_true(answer.runs[0].id == third && answer.runs[0].rank == 3);
}

static RunId enter_private(ScoresDbFixture *fixture, uint64_t score)
{
    EndedRun result = result_of(fixture, score, 2);
    Standing standing = standing_decode(result.standing);
    uint8_t encoded[STANDING_BYTES_MAX];

    standing.is_private = true;
    result.standing = standing_encode(&standing, encoded);
    enter_run(fixture, result);
    return result.facts.id;
}

static void private_runs_take_no_place_on_a_strangers_board(void **state)
{
    ScoresDbFixture *fixture = *state;
    const Viewer insiders[] = {{0}, {true, {{2}}}};
    const Viewer strangers[] = {{.is_visitor = true}, {true, {{7, 7, 7}}}};
    RunId hidden = 0;
    StoreAnswer answer = {0};

    for (uint64_t score = 101; score <= 100 + BOARD_SIZE; score++) {
        hidden = enter_private(fixture, score);
    }
    EndedRun open = result_of(fixture, 10, 2);
    enter_run(fixture, open);
    for (size_t i = 0; i < 2; i++) {
        BoardFilter outside = {.viewer = strangers[i]};
        scores_db_best_runs(fixture->sql, &outside, BOARD_SIZE, &answer);
        assert_true(answer.count == 1 && answer.runs[0].id == open.facts.id);
        scores_db_find_run(fixture->sql, open.facts.id, &strangers[i], &answer);
        assert_int_equal(answer.runs[0].rank, 1);
        assert_int_equal(two_recent(fixture, outside).count, 1);
        assert_int_equal(list_boards(fixture, outside).boards[0].best_score, 10);
        assert_false(scores_db_shows_run(fixture->sql, hidden, &strangers[i]));

        scores_db_best_runs(fixture->sql, &(BoardFilter){.viewer = insiders[i]}, 1, &answer);
        assert_true(answer.runs[0].id == hidden && answer.runs[0].is_private);
        assert_true(scores_db_shows_run(fixture->sql, hidden, &insiders[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCORES_DB_TEST(a_run_comes_back_as_it_went_in),
        SCORES_DB_TEST(a_level_whose_name_is_not_utf8_is_recorded),
        SCORES_DB_TEST(an_unranked_run_keeps_its_reasons),
        SCORES_DB_TEST(runs_are_filtered_searched_and_paged),
        SCORES_DB_TEST(private_runs_take_no_place_on_a_strangers_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_WITH_POSTGRES(tests);
}
