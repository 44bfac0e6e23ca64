#include "tests/support/mock_sidecar.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

enum { CAPACITY = 3 };

typedef struct Fleet {
    ServerFixture *fixture;
    MockSidecar *mock;
} Fleet;

static int set_up(void **state)
{
    Fleet *fleet = allocate(1, sizeof *fleet);
    *state = fleet;
    return server_fixture_set_up((void **)&fleet->fixture);
}

static int tear_down(void **state)
{
    Fleet *fleet = *state;

    process_signal(fleet->fixture->server, SIGINT);
    int result = server_fixture_tear_down((void **)&fleet->fixture);
    MockStatus record = mock_sidecar_status(fleet->mock);
    mock_sidecar_destroy(fleet->mock);
    free(fleet);
    assert_string_equal(record.violation, "");
    return result;
}

#define FLEET_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static MockStatus sidecar_status(const Fleet *fleet)
{
    return mock_sidecar_status(fleet->mock);
}

static bool has_state(const Fleet *fleet, const char *state)
{
    return strcmp(sidecar_status(fleet).state, state) == 0;
}

static void serve(Fleet *fleet, int capacity, SidecarState sidecar_state, const char *const *flags)
{
    fleet->mock = mock_sidecar_create(capacity);
    mock_sidecar_set_state(fleet->mock, sidecar_state);
    fleet->fixture->variables[0] = server_fixture_format(fleet->fixture, "AGONES_SDK_HTTP_PORT=%u",
                                                         mock_sidecar_port(fleet->mock));
    server_fixture_serve(fleet->fixture, flags);
}

/* Between two pings the server has read the counter, and done what it meant to. */
static void await_two_pings(Fleet *fleet)
{
    int enough = sidecar_status(fleet).health_pings + 2;
    AWAIT(fleet->fixture, sidecar_status(fleet).health_pings >= enough);
}

static void a_server_is_allocated_fills_drains_and_shuts_down(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixture;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, NULL);
    AWAIT(fixture, mock_sidecar_allocate(fleet->mock));
    AWAIT(fixture, server_fixture_log_count(fixture, "127.0.0.1:7042 as allocated") == 1);
    Player *first = server_fixture_join(fixture, (JoinDef){.room = "den"});
    await_two_pings(fleet);
    assert_int_equal(sidecar_status(fleet).rooms, 1);
    assert_int_equal(sidecar_status(fleet).counter_changes + sidecar_status(fleet).allocates, 0);

    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, sidecar_status(fleet).rooms == CAPACITY);
    assert_false(mock_sidecar_allocate(fleet->mock));
    assert_false(player_is_playing(server_fixture_try_to_join(fixture, (JoinDef){.room = "new"})));
    Player *friend = server_fixture_join(fixture, (JoinDef){.room = "den"});
    await_two_pings(fleet);
    server_fixture_assert_undisturbed(fixture, first);
    assert_int_equal(sidecar_status(fleet).shutdowns, 0);

    player_leave(first);
    player_leave(friend);
    AWAIT(fixture, process_has_ended(fixture->server));
    assert_int_equal(sidecar_status(fleet).shutdowns, 1);
    assert_int_equal(sidecar_status(fleet).readies, 1);
}

static void a_direct_join_allocates_the_server_and_is_counted_once(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixture;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, WORDS("--allocation-seconds", "1"));
    mock_sidecar_lose_an_answer(fleet->mock);
    server_fixture_join(fixture, (JoinDef){.room = "den"});
    AWAIT(fixture, has_state(fleet, "Allocated"));
    await_two_pings(fleet);
    assert_int_equal(sidecar_status(fleet).rooms, 1);
    assert_int_equal(sidecar_status(fleet).rooms_peak, 1);
    assert_int_equal(sidecar_status(fleet).allocates, 1);

    assert_int_equal(web_admin(fixture, WORDS("close", "den"))->status, 0);
    AWAIT(fixture, has_state(fleet, "Ready") && sidecar_status(fleet).rooms == 0);
}

static void an_allocation_that_nobody_joins_is_given_back(void **state)
{
    Fleet *fleet = *state;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, WORDS("--allocation-seconds", "1"));
    AWAIT(fleet->fixture, mock_sidecar_allocate(fleet->mock));
    AWAIT(fleet->fixture, has_state(fleet, "Ready") && sidecar_status(fleet).rooms == 0);
}

static void a_sidecar_that_is_late_or_away_does_not_disturb_play(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixture;

    serve(fleet, CAPACITY, SIDECAR_ABSENT, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){.room = "den"});
    AWAIT(fixture, server_fixture_log_count(fixture, "no answer from the Agones sidecar") == 1);
    server_fixture_assert_undisturbed(fixture, player);
    mock_sidecar_set_state(fleet->mock, SIDECAR_PRESENT);
    AWAIT(fixture, has_state(fleet, "Allocated") && sidecar_status(fleet).rooms == 1);

    /* Each call now takes its whole second, so a tick that waited for one would hardly run. */
    mock_sidecar_set_state(fleet->mock, SIDECAR_MUTE);
    AWAIT(fixture, server_fixture_log_count(fixture, "no answer from the Agones sidecar") == 2);
    double ticks = server_fixture_status(fixture, "ticks");
    server_fixture_join(fixture, (JoinDef){.room = "attic"});
    AWAIT(fixture, server_fixture_status(fixture, "ticks") >= ticks + 2 * TICKS_PER_SECOND);
    server_fixture_assert_undisturbed(fixture, player);

    mock_sidecar_set_state(fleet->mock, SIDECAR_PRESENT);
    AWAIT(fixture, sidecar_status(fleet).rooms == 2);
    assert_int_equal(server_fixture_log_count(fixture, "no answer from the Agones sidecar"), 2);
}

static void a_drain_ends_in_time_even_with_the_sidecar_gone(void **state)
{
    Fleet *fleet = *state;
    ServerFixture *fixture = fleet->fixture;

    serve(fleet, CAPACITY, SIDECAR_ABSENT, WORDS("--drain-seconds", "1"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    Microseconds start = clock_now();
    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, !player_is_playing(player));
    assert_true(clock_now() - start > US_PER_SECOND * 9 / 10);
    AWAIT(fixture, process_has_ended(fixture->server));
}

static void a_missing_counter_is_logged_once_and_stops_nothing(void **state)
{
    Fleet *fleet = *state;

    serve(fleet, 0, SIDECAR_PRESENT, NULL);
    server_fixture_join(fleet->fixture, (JoinDef){0});
    AWAIT(fleet->fixture, has_state(fleet, "Allocated"));
    assert_int_equal(server_fixture_log_count(fleet->fixture, "counter not found"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(a_server_is_allocated_fills_drains_and_shuts_down),
        FLEET_TEST(a_direct_join_allocates_the_server_and_is_counted_once),
        FLEET_TEST(an_allocation_that_nobody_joins_is_given_back),
        FLEET_TEST(a_sidecar_that_is_late_or_away_does_not_disturb_play),
        FLEET_TEST(a_drain_ends_in_time_even_with_the_sidecar_gone),
        FLEET_TEST(a_missing_counter_is_logged_once_and_stops_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
