#include "server/fleet/fleet_db.h"
#include "tests/support/fleet_fixture.h"
#include "tests/support/web.h"

#include <signal.h>

#define COUNT_SERVERS "SELECT count(*) FROM fleet_servers"

static Sql *connect_to(const FleetFixture *fleet)
{
    Sql *sql = sql_for_postgres(fleet->postgres->url, &fleet_db_schema);

    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    return sql;
}

static void await_directory(FleetFixture *fleet, bool is_up)
{
    for (int i = 0; i < FLEET_SIZE; i++) {
        AWAIT(fleet->base, web_metric(fleet_use(fleet, i), "crownfire_directory_up") == is_up);
    }
}

TEST(dead_and_frozen_servers_leave_within_10_s_and_their_players_are_placed_anew)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;

    fleet_start_all(fleet, NULL);
    player_quit(fleet_join(fleet, 1, (JoinDef){.room = "Attic"}));
    player_quit(fleet_join(fleet, 2, (JoinDef){.room = "Barn"}));
    Player *ann = fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    Player *bob = fleet_join(fleet, 0, (JoinDef){.room = "Barn"});
    assert_int_equal(fleet_players(fleet, 0), 0);

    Microseconds since_kill = clock_now();
    process_signal(fleet->servers[1].process, SIGKILL);
    process_signal(fleet->servers[2].process, SIGSTOP);
    AWAIT(base, web_metric(base, "crownfire_directory_servers") == 1);
    assert_true(clock_now() - since_kill < 10 * US_PER_SECOND);
    AWAIT(base, session_reconnects(ann->session) == 1 && session_reconnects(bob->session) == 1);
    assert_int_equal(fleet_players(fleet, 0), 2);

    /* The frozen one returns to find its room elsewhere. */
    process_signal(fleet->servers[2].process, SIGCONT);
    fleet_join(fleet, 2, (JoinDef){.room = "Barn"});
    assert_int_equal(fleet_players(fleet, 0), 3);
    AWAIT(base, server_fixture_status(fleet_use(fleet, 2), "rooms") == 0);
    assert_int_equal(fleet_number(fleet, COUNT_SERVERS), 2);
    assert_int_equal(fleet_holder(fleet, "Barn"), 0);
}

TEST(a_restored_room_keeps_its_name_unless_it_has_been_opened_elsewhere)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, NULL);
    Player *ann = fleet_join(fleet, 1, (JoinDef){.room = "Attic"});
    Player *bob = fleet_join(fleet, 1, (JoinDef){.room = "Barn"});
    AWAIT(fleet->base, web_metric(fleet->base, "crownfire_storage_commits_total") > 0);
    assert_int_equal(fleet_end(fleet, 1, SIGINT), 0);
    player_quit(ann);
    player_quit(bob);
    fleet_join(fleet, 0, (JoinDef){.room = "Barn"});

    fleet_start(fleet, 1, NULL);
    assert_int_equal(web_metric(fleet->base, "crownfire_restored_runs_total"), 2);
    assert_int_equal(server_fixture_status(fleet->base, "rooms"), 1);
    assert_int_equal(fleet_holder(fleet, "Barn"), 0);

    /* After a crash it need not wait for its own lease to run out. */
    fleet_end(fleet, 1, SIGKILL);
    fleet_start(fleet, 1, NULL);
    assert_int_equal(fleet_number(fleet, COUNT_SERVERS), FLEET_SIZE);
    fleet_join(fleet, 2, (JoinDef){.room = "Attic"});
    assert_int_equal(fleet_players(fleet, 1), 1);
}

TEST(with_the_database_away_each_goes_on_alone_and_its_return_ends_no_game)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    JoinDef attic[] = {{.room = "Attic", .identity = key_random()},
                       {.room = "Attic", .identity = key_random()}};

    fleet_start_all(fleet, NULL);
    Player *before = fleet_join(fleet, 2, (JoinDef){.room = "Barn"});
    player_leave(fleet_join(fleet, 2, (JoinDef){.room = "Cellar"}));
    postgres_stop(fleet->postgres);
    Player *apart[] = {fleet_join(fleet, 0, attic[0]), fleet_join(fleet, 1, attic[1])};
    Player *quick[] = {fleet_join(fleet, 0, (JoinDef){0}), fleet_join(fleet, 1, (JoinDef){0})};
    assert_string_not_equal(player_view(quick[0])->room, player_view(quick[1])->room);
    assert_int_equal(fleet_players(fleet, 1), 2);
    await_directory(fleet, false);
    web_admin_output(fleet_use(fleet, 2),
                     WORDS("close", "Cellar", "--data", fleet_data_folder(fleet, 2)));
    assert_string_equal(json_at(base, web_get(base, "/api/v1/rooms"), "0.name"), "Barn");
    assert_string_equal(json_at(base, web_get(base, "/healthz"), "directory"), "false");

    postgres_start(fleet->postgres);
    await_directory(fleet, true);
    int holder = fleet_holder(fleet, "Attic");
    assert_in_range(holder, 0, 1);
    int other = 1 - holder;
    assert_int_equal(fleet_holder(fleet, "Barn"), 2);
    assert_int_equal(fleet_holder(fleet, "Cellar"), -1);
    assert_int_equal(web_metric(fleet_use(fleet, other), "crownfire_duplicate_rooms"), 1);
    server_fixture_assert_undisturbed(base, before);
    server_fixture_assert_undisturbed(base, apart[other]);
    assert_int_equal(session_reconnects(before->session), 0);

    /* The duplicate is for its own crew, and for no newcomer. */
    player_quit(apart[other]);
    Player *returned = fleet_join(fleet, other, attic[other]);
    fleet_join(fleet, other, (JoinDef){.room = "Attic"});
    assert_int_equal(fleet_players(fleet, holder), 3);
    assert_int_equal(fleet_players(fleet, other), 2);
    player_leave(returned);
    AWAIT(base, server_fixture_status(base, "rooms") == 1);
    fleet_join(fleet, other, attic[other]);
    assert_int_equal(fleet_players(fleet, holder), 4);
}

TEST(a_database_that_hangs_holds_up_no_tick_and_turns_nobody_away)
{
    FleetFixture *fleet = *state;
    ServerFixture *base = fleet->base;
    Arena arena = {0};

    fleet_start(fleet, 0, NULL);
    Player *ann = fleet_join(fleet, 0, (JoinDef){0});
    Sql *sql = connect_to(fleet);
    sql_begin(sql, &arena);
    sql_run(sql, "LOCK fleet_servers", SQL_NO_ARGS);

    fleet_join(fleet, 0, (JoinDef){.room = "Attic"});
    assert_mentions(web_get(base, "/api/v1/rooms"), "Attic");
    assert_int_equal(server_fixture_log_count(base, "goes on alone"), 1);
    server_fixture_assert_undisturbed(base, ann);
    assert_int_equal(session_reconnects(ann->session), 0);

    assert_true(sql_end(sql));
    AWAIT(base, web_metric(base, "crownfire_directory_up") == 1);
    AWAIT(base, fleet_holder(fleet, "Attic") == 0);
    sql_free(sql);
    arena_free(&arena);
}

TEST(an_outage_makes_no_server_look_dead)
{
    FleetFixture *fleet = *state;
    Sql *sql = connect_to(fleet);
    Arena arena = {0};

    sql_begin(sql, &arena);
    fleet_db_join(sql, &(FleetMember){1, "one:1", ""}, true);
    fleet_db_join(sql, &(FleetMember){2, "two:1", ""}, true);
    sql_run(sql,
            "UPDATE fleet_servers SET seen_at = now() - interval '1 min',"
            " removes_from = now() - interval '1 h'",
            SQL_NO_ARGS);
    assert_true(fleet_db_renew(sql, 1, &(FleetLoad){0}));
    assert_null(fleet_db_remove_dead_servers(sql, 1));

    sql_run(sql, "UPDATE fleet_servers SET removes_from = removes_from - interval '21 s'",
            SQL_NO_ARGS);
    assert_true(fleet_db_renew(sql, 1, &(FleetLoad){0}));
    assert_int_equal(sql_count(fleet_db_remove_dead_servers(sql, 1)), 1);
    assert_false(fleet_db_renew(sql, 2, &(FleetLoad){0}));
    assert_true(sql_end(sql));
    sql_free(sql);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(dead_and_frozen_servers_leave_within_10_s_and_their_players_are_placed_anew),
        FLEET_TEST(a_restored_room_keeps_its_name_unless_it_has_been_opened_elsewhere),
        FLEET_TEST(with_the_database_away_each_goes_on_alone_and_its_return_ends_no_game),
        FLEET_TEST(a_database_that_hangs_holds_up_no_tick_and_turns_nobody_away),
        FLEET_TEST(an_outage_makes_no_server_look_dead),
    };
    return RUN_WITH_POSTGRES(tests);
}
