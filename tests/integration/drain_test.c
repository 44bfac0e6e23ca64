/* A drain, when a room cannot be sent on: its players speak protocol 1, or no server is left. */
#include "server/fleet/fleet_db.h"
#include "tests/support/mock_sidecar.h"
#include "tests/support/moving_runs.h"

#include <signal.h>

static void a_room_with_a_protocol_1_player_stays_until_they_leave(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    fleet_start(fleet, 1, WORDS(LONG_RUNS));
    Player *old = fleet_join(fleet, 0, (JoinDef){.room = "mixed", .protocol = PROTOCOL_PLAIN});
    Player *friend = fleet_join(fleet, 0, (JoinDef){.room = "mixed"});
    const Player *other = fleet_join(fleet, 0, (JoinDef){.room = "other"});
    stay_put(old);
    Progress progress = await_progress(fleet, friend);

    process_signal(fleet->servers[0].process, SIGTERM);
    await_move(fleet, other, 0);
    server_fixture_assert_undisturbed(fleet->base, old);
    assert_int_equal(fleet_holder(fleet, "mixed"), 0);
    AWAIT(fleet_use(fleet, 0), server_fixture_log_count(fleet->base, "2 play on here") == 1);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_handed_over_runs_total"), 1);

    player_leave(old);
    await_move(fleet, friend, 0);
    await_return(fleet, friend, &progress);
    AWAIT(fleet->base, process_has_ended(fleet->servers[0].process));
    assert_int_equal(fleet->servers[0].process->status, 0);
}

static void at_the_deadline_a_protocol_1_players_run_waits_for_their_server(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS, "--drain-seconds", "1"));
    fleet_start(fleet, 1, WORDS(LONG_RUNS));
    Player *old = fleet_join(fleet, 0, (JoinDef){.room = "den", .protocol = PROTOCOL_PLAIN});
    Progress progress = await_progress(fleet, old);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    discard_data_folder(fleet, 0);
    AWAIT(fleet->base, !player_is_playing(old));
    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    await_return(fleet, old, &progress);
    assert_one_verified_run(fleet, &progress, 1);
}

static void the_last_server_stops_at_once_and_its_restart_goes_on(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    Progress progress = await_progress(fleet, player);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM saved_runs WHERE server = 0"), 1);
    AWAIT(fleet->base, !player_is_playing(player));
    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    await_return(fleet, player, &progress);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_restored_runs_total"), 1);
    assert_one_verified_run(fleet, &progress, 0);
}

static void a_player_who_returns_while_the_database_is_slow_still_finds_their_run(void **state)
{
    FleetFixture *fleet = *state;
    Sql *sql = sql_for_postgres(fleet->postgres->url, &fleet_db_schema);

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    Progress progress = await_progress(fleet, player);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    discard_data_folder(fleet, 0);
    assert_int_equal(sql_connect(sql), SQL_CONNECTED);
    sql_begin(sql, &fleet->base->arena);
    sql_run(sql, "LOCK fleet_servers IN EXCLUSIVE MODE", SQL_NO_ARGS);
    fleet_launch(fleet, 0, WORDS(LONG_RUNS));
    AWAIT(fleet->base, fleet_metric(fleet, 0, "crownfire_refusals_total") > 0);
    assert_true(sql_end(sql));
    sql_free(sql);

    await_return(fleet, player, &progress);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_adopted_runs_total"), 1);
}

static void the_last_pod_plays_on_until_another_has_room_for_the_whole_crew(void **state)
{
    FleetFixture *fleet = *state;
    MockSidecar *mock = mock_sidecar_create(1);

    mock_sidecar_set_state(mock, SIDECAR_PRESENT);
    fleet->base->variables[0] =
        server_fixture_format(fleet->base, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(mock));
    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    fleet->base->variables[0] = NULL;
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    stay_put(fleet_join(fleet, 0, (JoinDef){.room = "den"}));
    Progress progress = await_progress(fleet, player);

    process_signal(fleet->servers[0].process, SIGTERM);
    AWAIT(fleet->base, server_fixture_log_count(fleet->base, "draining:") > 0);
    fleet_start(fleet, 1, WORDS(LONG_RUNS, "--max-clients", "1"));
    server_fixture_assert_undisturbed(fleet->base, player);
    assert_int_equal(session_redirects(player->session), 0);

    fleet_start(fleet, 2, WORDS(LONG_RUNS));
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
    AWAIT(fleet->base, fleet_players(fleet, 2) == 2);
    AWAIT(fleet->base, process_has_ended(fleet->servers[0].process));
    assert_int_equal(mock_sidecar_status(mock).shutdowns, 1);
    mock_sidecar_destroy(mock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LONG_RUNS_TEST(a_room_with_a_protocol_1_player_stays_until_they_leave),
        LONG_RUNS_TEST(at_the_deadline_a_protocol_1_players_run_waits_for_their_server),
        LONG_RUNS_TEST(the_last_server_stops_at_once_and_its_restart_goes_on),
        LONG_RUNS_TEST(a_player_who_returns_while_the_database_is_slow_still_finds_their_run),
        LONG_RUNS_TEST(the_last_pod_plays_on_until_another_has_room_for_the_whole_crew),
    };
    return RUN_WITH_POSTGRES(tests);
}
