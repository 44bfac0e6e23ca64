/* Bans, copies and migrations. Each test runs against SQLite, and then PostgreSQL. */
#include "shared/places.h"
#include "tests/support/scores_db_fixture.h"

#include <stdlib.h>
#include <string.h>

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
    enter_run(fixture, casual);
    enter_run(fixture, result_of(fixture, 10, 1));
    scores_db_add_ban(fixture->sql, (Ban){.address = ip_address_from_v4(1)}, "");
    scores_db_add_ban(fixture->sql, (Ban){.address = ip_address_from_v4(2)}, "");
    uint64_t bytes = scores_db_recorded_bytes(fixture->sql);
    commit_and_begin(fixture);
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
    assert_int_equal(recent_runs(fixture).runs[1].board, 0);
    assert_int_equal(scores_db_recorded_bytes(fixture->sql), bytes);
    sql_free(copy);
    free(path);
}

static void a_transaction_that_fails_leaves_nothing(void **state)
{
    ScoresDbFixture *fixture = *state;

    enter_run(fixture, result_of(fixture, 10, 1));
    sql_run(fixture->sql, "SELECT 1 FROM nowhere", SQL_NO_ARGS);
    assert_false(sql_end(fixture->sql));
    assert_non_null(strstr(sql_problem(fixture->sql), "nowhere"));
    sql_begin(fixture->sql, &fixture->arena);
    assert_int_equal(recent_runs(fixture).count, 0);
}

static void a_later_version_migrates_and_then_this_one_is_refused(void **state)
{
    static const char *const step[] = {"ALTER TABLE runs ADD COLUMN cheers BIGINT", NULL};
    ScoresDbFixture *fixture = *state;
    const char *const *migrations[16] = {0};
    SqlSchema schema = {migrations, .count = scores_db_schema.count + 1};

    enter_run(fixture, result_of(fixture, 10, 1));
    commit_and_begin(fixture);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCORES_DB_TEST(bans_are_added_once_and_removed),
        SCORES_DB_TEST(a_copy_holds_everything_and_can_be_repeated),
        SCORES_DB_TEST(a_transaction_that_fails_leaves_nothing),
        SCORES_DB_TEST(a_later_version_migrates_and_then_this_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_WITH_POSTGRES(tests);
}
