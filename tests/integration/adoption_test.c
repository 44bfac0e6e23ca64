/* A server takes a saved run although something is in its way, since the run would else end. */
#include "server/fleet/fleet_db.h"
#include "tests/support/moving_runs.h"

#include <signal.h>

static void a_run_that_is_slow_to_load_replaces_the_room_that_was_opened_meanwhile(void **state)
{
    FleetFixture *fleet = *state;
    Arena arena = {0};

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    Progress progress = await_progress(fleet, player);
    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    discard_data_folder(fleet, 0);

    Sql *sql = sql_for_postgres(fleet->postgres->url, &fleet_db_schema);
    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &arena);
    sql_run(sql, "LOCK saved_journals", SQL_NO_ARGS);
    fleet_launch(fleet, 0, WORDS(LONG_RUNS));
    AWAIT(fleet->base, session_reconnects(player->session) == 1);
    assert_int_equal(server_fixture_log_count(fleet->base, "goes on alone"), 1);
    assert_true(sql_end(sql));
    sql_free(sql);
    arena_free(&arena);

    AWAIT(fleet->base, session_reconnects(player->session) == 2);
    await_return(fleet, player, &progress);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_adopted_runs_total"), 1);
}

static void at_the_limit_on_rooms_an_empty_one_makes_way_for_a_run(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    fleet_start(fleet, 1, WORDS(LONG_RUNS, "--max-clients", "1"));
    player_leave(fleet_join(fleet, 1, (JoinDef){.room = "left"}));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    Progress progress = await_progress(fleet, player);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_adopted_runs_total"), 1);
    assert_int_equal(fleet_metric(fleet, 1, "crownfire_rooms"), 1);
}

static void a_seat_that_is_still_held_there_keeps_nobody_from_their_own_full_room(void **state)
{
    FleetFixture *fleet = *state;
    Key ann = key_random();

    fleet_start(fleet, 0, WORDS(LONG_RUNS, "--room-size", "1"));
    fleet_start(fleet, 1, WORDS(LONG_RUNS, "--room-size", "1"));
    player_quit(fleet_join(fleet, 1, (JoinDef){.room = "left", .identity = ann}));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den", .identity = ann});
    Progress progress = await_progress(fleet, player);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LONG_RUNS_TEST(a_run_that_is_slow_to_load_replaces_the_room_that_was_opened_meanwhile),
        LONG_RUNS_TEST(at_the_limit_on_rooms_an_empty_one_makes_way_for_a_run),
        LONG_RUNS_TEST(a_seat_that_is_still_held_there_keeps_nobody_from_their_own_full_room),
    };
    return RUN_WITH_POSTGRES(tests);
}
