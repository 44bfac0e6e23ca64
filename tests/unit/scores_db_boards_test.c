/* Which runs reach which board. Each test runs against SQLite, and then PostgreSQL. */
#include "tests/support/scores_db_fixture.h"

static bool is_recorded(ScoresDbFixture *fixture, RunId id)
{
    Recording recording;

    assert_true(scores_db_read_recording(fixture->sql, id, &recording));
    return recording.journal.size + recording.replay.size > 0;
}

static void a_run_delivered_twice_counts_once(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 1);

    enter_run(fixture, result);
    assert_false(scores_db_add_run(fixture->sql, &result));
    assert_int_equal(recent_runs(fixture).count, 1);
    assert_int_equal(recent_runs(fixture).runs[0].verification, VERIFICATION_VERIFIED);
}

static void each_difference_in_criteria_makes_another_board(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun results[8];

    for (size_t i = 0; i < COUNT_OF(results); i++) {
        results[i] = result_of(fixture, 10, i == 2 ? 3 : 1);
    }
    results[3].facts.mode = MODE_SURVIVAL;
    results[4].facts.level = "drift";
    results[5].facts.seed = 1;
    results[6].facts.content_hash.bytes[0]++;
    results[7].facts.rules_version++;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        scores_db_set_verification(fixture->sql, enter_run(fixture, results[i]),
                                   VERIFICATION_VERIFIED, (Bytes){0});
    }
    assert_int_equal(list_boards(fixture, (BoardFilter){0}).count, 7);
    assert_int_equal(list_boards(fixture, (BoardFilter){.crew_size = 3}).count, 1);
    assert_int_equal(list_boards(fixture, (BoardFilter){.level = "drift"}).count, 1);
    assert_int_equal(list_boards(fixture, (BoardFilter){.level = ""}).count, 6);
    assert_int_equal(
        list_boards(fixture, (BoardFilter){.has_mode = true, .mode = MODE_SURVIVAL}).count, 1);
}

static void new_content_retires_only_the_boards_of_its_own_mode(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun results[] = {result_of(fixture, 1, 1), result_of(fixture, 2, 1),
                          result_of(fixture, 3, 1)};

    results[0].facts.mode = MODE_SURVIVAL;
    results[2].facts.content_hash.bytes[0]++;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        enter_run(fixture, results[i]);
    }
    const BoardInfo *list = list_boards(fixture, (BoardFilter){0}).boards;
    assert_true(list[0].is_current && list[0].best_score == 3);
    assert_true(list[1].is_current && list[1].best_score == 1);
    assert_true(!list[2].is_current && list[2].best_score == 2);
}

static void a_late_run_of_earlier_rules_ranks_on_its_own_board_and_leaves_it_earlier(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun results[] = {result_of(fixture, 1, 1), result_of(fixture, 2, 1),
                          result_of(fixture, 3, 1)};

    results[0].facts.rules_version = results[2].facts.rules_version = 1;
    results[1].facts.content_hash.bytes[0]++;
    enter_run(fixture, results[0]);
    assert_false(list_boards(fixture, (BoardFilter){0}).boards[0].is_current);
    enter_run(fixture, results[1]);
    enter_run(fixture, results[2]);

    const BoardInfo *list = list_boards(fixture, (BoardFilter){0}).boards;
    assert_true(list[0].is_current && !list[0].criteria.has_earlier_rules);
    assert_true(!list[1].is_current && list[1].criteria.has_earlier_rules);
    assert_true(list[1].best_score == 3 && list[1].entries == 2);
}

static void each_day_has_a_board_and_only_the_latest_is_current(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun results[] = {result_of(fixture, 1, 1), result_of(fixture, 2, 1),
                          result_of(fixture, 3, 1)};

    results[1].facts.seed = daily_seed(86400);
    results[2].facts.seed = daily_seed(86399);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        enter_run(fixture, results[i]);
    }
    const BoardInfo *list = list_boards(fixture, (BoardFilter){0}).boards;
    assert_true(list[0].is_current && list[0].best_score == 2);
    assert_true(list[1].is_current && list[1].best_score == 1);
    assert_true(!list[2].is_current && list[2].best_score == 3);
}

static void a_board_shows_only_scores_that_have_been_checked(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun failed = result_of(fixture, 40, 1);
    EndedRun lost = result_of(fixture, 30, 1);
    EndedRun unranked = result_of(fixture, 20, 1);

    lost.journal.size = 0;
    unranked.facts.ranked = false;
    assert_true(scores_db_add_run(fixture->sql, &failed));
    scores_db_set_verification(fixture->sql, failed.facts.id, VERIFICATION_FAILED, (Bytes){0});
    enter_run(fixture, lost);
    enter_run(fixture, unranked);
    enter_run(fixture, result_of(fixture, 10, 1));
    EndedRun waiting = result_of(fixture, 50, 1);
    assert_true(scores_db_add_run(fixture->sql, &waiting));

    assert_int_equal(top_scores(fixture).count, 1);
    assert_int_equal(top_scores(fixture).runs[0].score, 10);
    const Verification checks[] = {VERIFICATION_WAITING, VERIFICATION_VERIFIED, VERIFICATION_NONE,
                                   VERIFICATION_IMPOSSIBLE, VERIFICATION_FAILED};
    assert_int_equal(recent_runs(fixture).count, COUNT_OF(checks));
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        assert_int_equal(recent_runs(fixture).runs[i].verification, checks[i]);
    }
}

static void only_the_best_hundred_are_replayed_and_the_earlier_wins_a_tie(void **state)
{
    ScoresDbFixture *fixture = *state;

    for (uint64_t score = 1; score <= 120; score++) {
        EndedRun result = result_of(fixture, score, 1);
        assert_true(scores_db_add_run(fixture->sql, &result));
    }
    assert_int_equal(pass_all_waiting(fixture), BOARD_SIZE);
    enter_run(fixture, result_of(fixture, 21, 1));
    assert_int_equal(recent_runs(fixture).runs[0].verification, VERIFICATION_NONE);
    RunId equal_best = enter_run(fixture, result_of(fixture, 120, 1));

    StoreAnswer top = top_scores(fixture);
    assert_int_equal(top.count, BOARD_SIZE);
    assert_int_equal(top.runs[0].score, 120);
    assert_int_equal(top.runs[1].id, equal_best);
    assert_int_equal(top.runs[BOARD_SIZE - 1].score, 22);
}

static void a_run_of_other_rules_is_left_for_a_server_that_has_them(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 1);

    result.facts.rules_version++;
    enter_run(fixture, result);
    assert_int_equal(recent_runs(fixture).runs[0].verification, VERIFICATION_WAITING);
    assert_false(recent_runs(fixture).runs[0].has_replay);
}

static void the_oldest_that_top_no_current_board_go_first_and_scores_stay(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun retired = result_of(fixture, 99, 1);
    retired.facts.content_hash.bytes[0]++;
    enter_run(fixture, retired);
    RunId best = enter_run(fixture, result_of(fixture, 50, 1));
    RunId second = enter_run(fixture, result_of(fixture, 40, 1));
    EndedRun casual[] = {result_of(fixture, 60, 1), result_of(fixture, 60, 1)};
    for (size_t i = 0; i < COUNT_OF(casual); i++) {
        casual[i].facts.ranked = false;
        enter_run(fixture, casual[i]);
    }

    const RunId order[] = {retired.facts.id, casual[0].facts.id, casual[1].facts.id, second, best};
    scores_db_prune(fixture->sql, UINT32_MAX);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        uint64_t limit = scores_db_recorded_bytes(fixture->sql) - 1;
        assert_true(is_recorded(fixture, order[i]));
        assert_int_equal(scores_db_prune(fixture->sql, limit), 1);
        assert_false(is_recorded(fixture, order[i]));
        assert_true(scores_db_recorded_bytes(fixture->sql) <= limit);
    }
    assert_int_equal(scores_db_recorded_bytes(fixture->sql), 0);
    assert_int_equal(recent_runs(fixture).count, COUNT_OF(order));
    assert_int_equal(top_scores(fixture).count, 2);
    assert_false(top_scores(fixture).runs[0].has_replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCORES_DB_TEST(a_run_delivered_twice_counts_once),
        SCORES_DB_TEST(each_difference_in_criteria_makes_another_board),
        SCORES_DB_TEST(new_content_retires_only_the_boards_of_its_own_mode),
        SCORES_DB_TEST(a_late_run_of_earlier_rules_ranks_on_its_own_board_and_leaves_it_earlier),
        SCORES_DB_TEST(each_day_has_a_board_and_only_the_latest_is_current),
        SCORES_DB_TEST(a_board_shows_only_scores_that_have_been_checked),
        SCORES_DB_TEST(only_the_best_hundred_are_replayed_and_the_earlier_wins_a_tie),
        SCORES_DB_TEST(a_run_of_other_rules_is_left_for_a_server_that_has_them),
        SCORES_DB_TEST(the_oldest_that_top_no_current_board_go_first_and_scores_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_WITH_POSTGRES(tests);
}
