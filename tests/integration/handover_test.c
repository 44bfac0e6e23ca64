/* What becomes of a server's rooms when it is told to stop. */
#include "tests/support/mock_sidecar.h"
#include "tests/support/moving_runs.h"

#include <signal.h>

static void drain(FleetFixture *fleet, int index)
{
    assert_int_equal(fleet_end(fleet, index, SIGTERM), 0);
}

static void await_move(FleetFixture *fleet, const Player *player, uint64_t redirects_before)
{
    AWAIT(fleet->base,
          session_redirects(player->session) > redirects_before && player_is_playing(player));
}

static void a_rolling_upgrade_ends_no_run(void **state)
{
    FleetFixture *fleet = *state;
    JoinDef den = {.room = "den", .room_password = "sesame"};

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    Player *players[] = {fleet_join(fleet, 0, den), fleet_join(fleet, 0, den),
                         fleet_join(fleet, 0, (JoinDef){0})};
    den.spectate = true;
    const Player *spectator = fleet_join(fleet, 0, den);
    Progress progress[COUNT_OF(players)];

    for (size_t i = 0; i < COUNT_OF(players); i++) {
        stay_put(players[i]);
    }
    for (int old = 0; old < FLEET_SIZE; old++) {
        int next = (old + 1) % FLEET_SIZE;

        fleet_start(fleet, next, WORDS(LONG_RUNS));
        for (size_t i = 0; i < COUNT_OF(players); i++) {
            progress[i] = await_progress(fleet, players[i]);
        }
        drain(fleet, old);
        discard_data_folder(fleet, old);
        for (size_t i = 0; i < COUNT_OF(players); i++) {
            await_move(fleet, players[i], (uint64_t)old);
            await_return(fleet, players[i], &progress[i]);
            assert_int_equal(session_reconnects(players[i]->session), 0);
        }
        await_move(fleet, spectator, (uint64_t)old);
        assert_int_equal(fleet_metric(fleet, next, "crownfire_adopted_runs_total"), 2);
    }
    AWAIT(fleet->base, !player_view(players[0])->paused);
    server_fixture_assert_undisturbed(fleet->base, players[0]);

    Player *stranger = server_fixture_try_to_join(fleet_use(fleet, 0), (JoinDef){.room = "den"});
    assert_int_equal(session_disconnect_reason(stranger->session), DISCONNECT_ROOM_PASSWORD);
    assert_one_verified_run(fleet, &progress[0], FLEET_SIZE);
    assert_one_verified_run(fleet, &progress[2], FLEET_SIZE);
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM saved_runs"), 0);
}

static void a_room_with_a_protocol_1_player_stays_until_they_leave(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, WORDS(LONG_RUNS));
    Player *old = fleet_join(fleet, 0, (JoinDef){.room = "mixed", .protocol = PROTOCOL_PLAIN});
    Player *friend = fleet_join(fleet, 0, (JoinDef){.room = "mixed"});
    const Player *other = fleet_join(fleet, 0, (JoinDef){.room = "other"});
    stay_put(old);
    Progress progress = await_progress(fleet, friend);

    process_signal(fleet->servers[0].process, SIGTERM);
    await_move(fleet, other, 0);
    server_fixture_assert_undisturbed(fleet->base, old);
    assert_int_equal(fleet_holder(fleet, "mixed"), 0);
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

    fleet_start_all(fleet, WORDS(LONG_RUNS, "--drain-seconds", "1"));
    Player *old = fleet_join(fleet, 0, (JoinDef){.room = "den", .protocol = PROTOCOL_PLAIN});
    Progress progress = await_progress(fleet, old);

    drain(fleet, 0);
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

    drain(fleet, 0);
    assert_int_equal(fleet_number(fleet, "SELECT count(*) FROM saved_runs WHERE server = 0"), 1);
    AWAIT(fleet->base, !player_is_playing(player));
    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    await_return(fleet, player, &progress);
    assert_int_equal(fleet_metric(fleet, 0, "crownfire_restored_runs_total"), 1);
    assert_one_verified_run(fleet, &progress, 0);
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

static void a_standing_rooms_run_replaces_the_empty_one_of_another_server(void **state)
{
    FleetFixture *fleet = *state;
    const char *const *flags = WORDS(LONG_RUNS, "--config", "rooms.json");

    server_fixture_write(fleet->base, "rooms.json",
                         "{\"rooms\": [{\"name\": \"hall\", \"level\": \"long\"}]}");
    fleet_start_all(fleet, flags);
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "hall"});
    Progress progress = await_progress(fleet, player);

    drain(fleet, 0);
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
    assert_one_verified_run(fleet, &progress, 1);
}

static void a_room_that_the_database_will_not_take_plays_on_and_goes_later(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start_all(fleet, WORDS(LONG_RUNS));
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "den"});
    Progress progress = await_progress(fleet, player);

    /* It fails at the last step, with the run frozen. */
    fleet_number(
        fleet,
        "ALTER TABLE saved_runs ADD CONSTRAINT held CHECK (checkpoint IS NULL OR server <> 0)");
    process_signal(fleet->servers[0].process, SIGTERM);
    AWAIT(fleet->base, fleet_metric(fleet, 0, "crownfire_failed_handovers_total") > 0);
    AWAIT(fleet->base, player_view(player)->resume_ticks > 0);
    AWAIT(fleet->base, !player_view(player)->paused);
    assert_int_equal(session_redirects(player->session), 0);

    fleet_number(fleet, "ALTER TABLE saved_runs DROP CONSTRAINT held");
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
    assert_one_verified_run(fleet, &progress, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LONG_RUNS_TEST(a_rolling_upgrade_ends_no_run),
        LONG_RUNS_TEST(a_room_with_a_protocol_1_player_stays_until_they_leave),
        LONG_RUNS_TEST(at_the_deadline_a_protocol_1_players_run_waits_for_their_server),
        LONG_RUNS_TEST(the_last_server_stops_at_once_and_its_restart_goes_on),
        LONG_RUNS_TEST(the_last_pod_plays_on_until_another_has_room_for_the_whole_crew),
        LONG_RUNS_TEST(a_standing_rooms_run_replaces_the_empty_one_of_another_server),
        LONG_RUNS_TEST(a_room_that_the_database_will_not_take_plays_on_and_goes_later),
    };
    return RUN_WITH_POSTGRES(tests);
}
