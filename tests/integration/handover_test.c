/* A server that is told to stop hands its rooms to the others. */
#include "tests/support/moving_runs.h"

#include <signal.h>
#include <unistd.h>

/* The players read nothing until it stops, as over a slow link, and must still be sent on. */
static void drain_unheard(FleetFixture *fleet, int index)
{
    ServerFixture *fixture = fleet_use(fleet, index);

    process_signal(fixture->server, SIGTERM);
    for (Microseconds since = clock_now(); server_fixture_log_count(fixture, "stopping,") == 0;) {
        server_fixture_check_patience(fixture, since, "the stop");
        (void)usleep(20000);
    }
    (void)usleep(100000);
    AWAIT(fixture, process_has_ended(fixture->server));
    assert_int_equal(fixture->server->status, 0);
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
        drain_unheard(fleet, old);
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

static void a_standing_rooms_run_replaces_the_empty_one_of_another_server(void **state)
{
    FleetFixture *fleet = *state;
    const char *const *flags = WORDS(LONG_RUNS, "--config", "rooms.json");

    server_fixture_write(fleet->base, "rooms.json",
                         "{\"rooms\": [{\"name\": \"hall\", \"level\": \"long\"}]}");
    fleet_start_all(fleet, flags);
    Player *player = fleet_join(fleet, 0, (JoinDef){.room = "hall"});
    Progress progress = await_progress(fleet, player);

    assert_int_equal(fleet_end(fleet, 0, SIGTERM), 0);
    await_move(fleet, player, 0);
    await_return(fleet, player, &progress);
    assert_one_verified_run(fleet, &progress, 1);
}

static void a_room_that_the_database_will_not_take_plays_on_and_goes_later(void **state)
{
    FleetFixture *fleet = *state;

    fleet_start(fleet, 0, WORDS(LONG_RUNS));
    fleet_start(fleet, 1, WORDS(LONG_RUNS));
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
        LONG_RUNS_TEST(a_standing_rooms_run_replaces_the_empty_one_of_another_server),
        LONG_RUNS_TEST(a_room_that_the_database_will_not_take_plays_on_and_goes_later),
    };
    return RUN_WITH_POSTGRES(tests);
}
