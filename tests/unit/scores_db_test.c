/* Every test here runs against SQLite, and then against PostgreSQL. */
#include "server/sim/checkpoint.h"
#include "server/store/scores_db.h"
#include "server/store/standing_codec.h"
#include "shared/places.h"
#include "tests/support/postgres.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { JOURNAL_BYTES = 1000, REPLAY_BYTES = 3000, CONTENT_BYTES = 100 };

static const uint8_t filler[REPLAY_BYTES] = {1, 0, '\'', 0xFF};

typedef struct ScoresDbFixture {
    Postgres *postgres;
    char *folder, *path;
    Sql *sql; /* always in a transaction */
    Arena arena;
    RunId last_id;
} ScoresDbFixture;

static Sql *new_session(const ScoresDbFixture *fixture)
{
    return fixture->postgres == NULL ? sql_for_sqlite(fixture->path, &scores_db_schema)
                                     : sql_for_postgres(fixture->postgres->url, &scores_db_schema);
}

static int set_up(void **state)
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

static void commit(ScoresDbFixture *fixture)
{
    if (!sql_end(fixture->sql)) {
        fail_msg("%s", sql_problem(fixture->sql));
    }
    sql_begin(fixture->sql, &fixture->arena);
}

static int tear_down(void **state)
{
    ScoresDbFixture *fixture = *state;

    commit(fixture);
    sql_free(fixture->sql);
    arena_free(&fixture->arena);
    scratch_remove(fixture->folder);
    free(fixture->path);
    free(fixture);
    return 0;
}

static EndedRun result_of(ScoresDbFixture *fixture, uint64_t score, int crew_size)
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

/* As the score verifier would, if every journal verified. */
static int pass_all_waiting(ScoresDbFixture *fixture)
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

static RunId enter(ScoresDbFixture *fixture, EndedRun result)
{
    assert_true(scores_db_add_run(fixture->sql, &result));
    pass_all_waiting(fixture);
    return result.facts.id;
}

static StoreAnswer boards(ScoresDbFixture *fixture, BoardFilter filter)
{
    StoreAnswer answer = {0};
    scores_db_list_boards(fixture->sql, &filter, STORE_LIST_MAX, &answer);
    return answer;
}

static StoreAnswer top_scores(ScoresDbFixture *fixture)
{
    StoreAnswer answer = boards(fixture, (BoardFilter){0});

    assert_true(answer.count > 0);
    scores_db_best_runs(fixture->sql, &(BoardFilter){.id = answer.boards[0].id}, STORE_LIST_MAX,
                        &answer);
    return answer;
}

static StoreAnswer recent(ScoresDbFixture *fixture)
{
    StoreAnswer answer = {0};
    scores_db_recent_runs(fixture->sql, &(BoardFilter){0}, STORE_LIST_MAX, &answer);
    return answer;
}

static bool is_recorded(ScoresDbFixture *fixture, RunId id)
{
    Recording recording;

    assert_true(scores_db_read_recording(fixture->sql, id, &recording));
    return recording.journal.size + recording.replay.size > 0;
}

static void a_run_comes_back_as_it_went_in(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 1234, 2);
    result.facts.level = "it's \"drift\"";
    enter(fixture, result);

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

static void a_run_delivered_twice_counts_once(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 1);

    enter(fixture, result);
    assert_false(scores_db_add_run(fixture->sql, &result));
    assert_int_equal(recent(fixture).count, 1);
    assert_int_equal(recent(fixture).runs[0].verification, VERIFICATION_VERIFIED);
}

static void a_level_whose_name_is_not_utf8_is_recorded(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun result = result_of(fixture, 10, 1);

    result.facts.level = "caf\xE9";
    enter(fixture, result);
    assert_string_equal(recent(fixture).runs[0].criteria.level, "caf?");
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
        scores_db_set_verification(fixture->sql, enter(fixture, results[i]), VERIFICATION_VERIFIED,
                                   (Bytes){0});
    }
    assert_int_equal(boards(fixture, (BoardFilter){0}).count, 7);
    assert_int_equal(boards(fixture, (BoardFilter){.crew_size = 3}).count, 1);
    assert_int_equal(boards(fixture, (BoardFilter){.level = "drift"}).count, 1);
    assert_int_equal(boards(fixture, (BoardFilter){.level = ""}).count, 6);
    assert_int_equal(boards(fixture, (BoardFilter){.has_mode = true, .mode = MODE_SURVIVAL}).count,
                     1);
}

static void new_content_retires_only_the_boards_of_its_own_mode(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun results[] = {result_of(fixture, 1, 1), result_of(fixture, 2, 1),
                          result_of(fixture, 3, 1)};

    results[0].facts.mode = MODE_SURVIVAL;
    results[2].facts.content_hash.bytes[0]++;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        enter(fixture, results[i]);
    }
    const BoardInfo *list = boards(fixture, (BoardFilter){0}).boards;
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
    enter(fixture, results[0]);
    assert_false(boards(fixture, (BoardFilter){0}).boards[0].is_current);
    enter(fixture, results[1]);
    enter(fixture, results[2]);

    const BoardInfo *list = boards(fixture, (BoardFilter){0}).boards;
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
        enter(fixture, results[i]);
    }
    const BoardInfo *list = boards(fixture, (BoardFilter){0}).boards;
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
    enter(fixture, lost);
    enter(fixture, unranked);
    enter(fixture, result_of(fixture, 10, 1));
    EndedRun waiting = result_of(fixture, 50, 1);
    assert_true(scores_db_add_run(fixture->sql, &waiting));

    assert_int_equal(top_scores(fixture).count, 1);
    assert_int_equal(top_scores(fixture).runs[0].score, 10);
    const Verification checks[] = {VERIFICATION_WAITING, VERIFICATION_VERIFIED, VERIFICATION_NONE,
                                   VERIFICATION_IMPOSSIBLE, VERIFICATION_FAILED};
    assert_int_equal(recent(fixture).count, COUNT_OF(checks));
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        assert_int_equal(recent(fixture).runs[i].verification, checks[i]);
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
    enter(fixture, result_of(fixture, 21, 1));
    assert_int_equal(recent(fixture).runs[0].verification, VERIFICATION_NONE);
    RunId equal_best = enter(fixture, result_of(fixture, 120, 1));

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
    enter(fixture, result);
    assert_int_equal(recent(fixture).runs[0].verification, VERIFICATION_WAITING);
    assert_false(recent(fixture).runs[0].has_replay);
}

static void the_oldest_that_top_no_current_board_go_first_and_scores_stay(void **state)
{
    ScoresDbFixture *fixture = *state;
    EndedRun retired = result_of(fixture, 99, 1);
    retired.facts.content_hash.bytes[0]++;
    enter(fixture, retired);
    RunId best = enter(fixture, result_of(fixture, 50, 1));
    RunId second = enter(fixture, result_of(fixture, 40, 1));
    EndedRun casual[] = {result_of(fixture, 60, 1), result_of(fixture, 60, 1)};
    for (size_t i = 0; i < COUNT_OF(casual); i++) {
        casual[i].facts.ranked = false;
        enter(fixture, casual[i]);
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
    assert_int_equal(recent(fixture).count, COUNT_OF(order));
    assert_int_equal(top_scores(fixture).count, 2);
    assert_false(top_scores(fixture).runs[0].has_replay);
}

static void bans_are_added_once_and_removed(void **state)
{
    ScoresDbFixture *fixture = *state;
    Ban person = {.identity = {{7}}};
    Ban place = {.address = ip_address_from_v4(0xC00000FE)};
    StoreAnswer list = {0};

    scores_db_add_ban(fixture->sql, person, "rude");
    scores_db_add_ban(fixture->sql, place, "");
    scores_db_add_ban(fixture->sql, place, "it's a flood");
    assert_true(scores_db_remove_ban(fixture->sql, person));
    assert_false(scores_db_remove_ban(fixture->sql, person));

    scores_db_list_bans(fixture->sql, &list);
    assert_int_equal(list.count, 1);
    assert_memory_equal(&list.bans[0].who, &place, sizeof place);
    assert_string_equal(list.bans[0].reason, "it's a flood");
}

static void a_copy_holds_everything_and_can_be_repeated(void **state)
{
    ScoresDbFixture *fixture = *state;
    char *path = places_join(fixture->folder, "copy.db");
    Sql *copy = sql_for_sqlite(path, &scores_db_schema);
    EndedRun casual = result_of(fixture, 5, 1);
    StoreAnswer bans = {0};
    uint64_t runs = 0;

    casual.facts.ranked = false;
    enter(fixture, casual);
    enter(fixture, result_of(fixture, 10, 1));
    scores_db_add_ban(fixture->sql, (Ban){.address = ip_address_from_v4(1)}, "");
    scores_db_add_ban(fixture->sql, (Ban){.address = ip_address_from_v4(2)}, "");
    uint64_t bytes = scores_db_recorded_bytes(fixture->sql);
    commit(fixture);
    assert_int_equal(sql_connect(copy), SQL_CONNECTED);
    assert_true(scores_db_copy(fixture->sql, copy, &runs));
    sql_run(fixture->sql, "DELETE FROM recordings", SQL_NO_ARGS);
    sql_run(fixture->sql, "DELETE FROM contents", SQL_NO_ARGS);
    sql_run(fixture->sql, "DELETE FROM runs", SQL_NO_ARGS);
    sql_run(fixture->sql, "DELETE FROM boards", SQL_NO_ARGS);
    sql_run(fixture->sql, "DELETE FROM bans", SQL_NO_ARGS);
    assert_true(sql_end(fixture->sql));

    for (uint64_t round = 0; round < 2; round++) {
        sql_begin(copy, &fixture->arena);
        assert_true(scores_db_copy(copy, fixture->sql, &runs) && sql_end(copy));
        assert_int_equal(runs, round == 0 ? 2 : 0);
    }
    sql_begin(fixture->sql, &fixture->arena);
    scores_db_list_bans(fixture->sql, &bans);
    assert_int_equal(bans.count, 2);
    assert_int_equal(top_scores(fixture).runs[0].score, 10);
    assert_int_equal(recent(fixture).runs[1].board, 0);
    assert_int_equal(scores_db_recorded_bytes(fixture->sql), bytes);
    sql_free(copy);
    free(path);
}

static void a_transaction_that_fails_leaves_nothing(void **state)
{
    ScoresDbFixture *fixture = *state;

    enter(fixture, result_of(fixture, 10, 1));
    sql_run(fixture->sql, "SELECT 1 FROM nowhere", SQL_NO_ARGS);
    assert_false(sql_end(fixture->sql));
    assert_non_null(strstr(sql_problem(fixture->sql), "nowhere"));
    sql_begin(fixture->sql, &fixture->arena);
    assert_int_equal(recent(fixture).count, 0);
}

static void a_later_version_migrates_and_then_this_one_is_refused(void **state)
{
    static const char *const step[] = {"ALTER TABLE runs ADD COLUMN cheers BIGINT", NULL};
    ScoresDbFixture *fixture = *state;
    const char *const *migrations[16] = {0};
    SqlSchema schema = {migrations, scores_db_schema.count + 1};

    enter(fixture, result_of(fixture, 10, 1));
    commit(fixture);
    migrations[scores_db_schema.count] = step;
    Sql *later = fixture->postgres == NULL ? sql_for_sqlite(fixture->path, &schema)
                                           : sql_for_postgres(fixture->postgres->url, &schema);
    assert_int_equal(sql_connect(later), SQL_CONNECTED);
    assert_int_equal(
        sql_number(fixture->sql, "SELECT score FROM runs WHERE cheers IS NULL", SQL_NO_ARGS), 10);
    sql_free(later);

    Sql *again = new_session(fixture);
    assert_int_equal(sql_connect(again), SQL_REFUSED);
    assert_non_null(strstr(sql_problem(again), "newer"));
    sql_free(again);
}

#define SCORES_DB_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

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
    return enter(fixture, result);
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
    assert_int_equal(boards(fixture, (BoardFilter){.offset = 1}).count, 1);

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
    enter(fixture, result);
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
    enter(fixture, open);
    for (size_t i = 0; i < 2; i++) {
        BoardFilter outside = {.viewer = strangers[i]};
        scores_db_best_runs(fixture->sql, &outside, BOARD_SIZE, &answer);
        assert_true(answer.count == 1 && answer.runs[0].id == open.facts.id);
        scores_db_find_run(fixture->sql, open.facts.id, &strangers[i], &answer);
        assert_int_equal(answer.runs[0].rank, 1);
        assert_int_equal(two_recent(fixture, outside).count, 1);
        assert_int_equal(boards(fixture, outside).boards[0].best_score, 10);
        assert_false(scores_db_shows_run(fixture->sql, hidden, &strangers[i]));

        scores_db_best_runs(fixture->sql, &(BoardFilter){.viewer = insiders[i]}, 1, &answer);
        assert_true(answer.runs[0].id == hidden && answer.runs[0].is_private);
        assert_true(scores_db_shows_run(fixture->sql, hidden, &insiders[i]));
    }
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
    enter(fixture, result);
    assert_int_equal(recent(fixture).runs[0].unranked_reasons, standing.unranked_reasons);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCORES_DB_TEST(a_run_comes_back_as_it_went_in),
        SCORES_DB_TEST(runs_are_filtered_searched_and_paged),
        SCORES_DB_TEST(an_unranked_run_keeps_its_reasons),
        SCORES_DB_TEST(private_runs_take_no_place_on_a_strangers_board),
        SCORES_DB_TEST(a_run_delivered_twice_counts_once),
        SCORES_DB_TEST(a_level_whose_name_is_not_utf8_is_recorded),
        SCORES_DB_TEST(each_difference_in_criteria_makes_another_board),
        SCORES_DB_TEST(new_content_retires_only_the_boards_of_its_own_mode),
        SCORES_DB_TEST(a_late_run_of_earlier_rules_ranks_on_its_own_board_and_leaves_it_earlier),
        SCORES_DB_TEST(each_day_has_a_board_and_only_the_latest_is_current),
        SCORES_DB_TEST(a_board_shows_only_scores_that_have_been_checked),
        SCORES_DB_TEST(only_the_best_hundred_are_replayed_and_the_earlier_wins_a_tie),
        SCORES_DB_TEST(a_run_of_other_rules_is_left_for_a_server_that_has_them),
        SCORES_DB_TEST(the_oldest_that_top_no_current_board_go_first_and_scores_stay),
        SCORES_DB_TEST(bans_are_added_once_and_removed),
        SCORES_DB_TEST(a_copy_holds_everything_and_can_be_repeated),
        SCORES_DB_TEST(a_transaction_that_fails_leaves_nothing),
        SCORES_DB_TEST(a_later_version_migrates_and_then_this_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_WITH_POSTGRES(tests);
}
