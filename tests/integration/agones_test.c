#include "tests/support/mock_sidecar.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

enum { CAPACITY = 3 };

typedef struct Fleet {
    Venue *venue;
    MockSidecar *mock;
} Fleet;

static int set_up(void **state)
{
    Fleet *fleet = allocate(1, sizeof *fleet);
    *state = fleet;
    return venue_set_up((void **)&fleet->venue);
}

static int tear_down(void **state)
{
    Fleet *fleet = *state;

    process_signal(fleet->venue->server, SIGINT);
    int result = venue_tear_down((void **)&fleet->venue);
    MockRecord record = mock_sidecar_record(fleet->mock);
    mock_sidecar_destroy(fleet->mock);
    free(fleet);
    assert_string_equal(record.violation, "");
    return result;
}

#define FLEET_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static MockRecord seen(const Fleet *fleet)
{
    return mock_sidecar_record(fleet->mock);
}

static bool is(const Fleet *fleet, const char *state)
{
    return strcmp(seen(fleet).state, state) == 0;
}

static void serve(Fleet *fleet, int capacity, Attendance attendance, const char *const *flags)
{
    fleet->mock = mock_sidecar_create(capacity);
    mock_sidecar_attend(fleet->mock, attendance);
    fleet->venue->variables[0] =
        venue_format(fleet->venue, "AGONES_SDK_HTTP_PORT=%u", mock_sidecar_port(fleet->mock));
    venue_serve(fleet->venue, flags);
}

/* Between two pings the server has read the counter, and done what it meant to. */
static void await_two_pings(Fleet *fleet)
{
    int enough = seen(fleet).health_pings + 2;
    AWAIT(fleet->venue, seen(fleet).health_pings >= enough);
}

static void a_server_is_allocated_fills_drains_and_shuts_down(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venue;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, NULL);
    AWAIT(venue, mock_sidecar_allocate(fleet->mock));
    AWAIT(venue, venue_log_count(venue, "127.0.0.1:7042 as allocated") == 1);
    Player *first = venue_join(venue, (JoinDef){.room = "den"});
    await_two_pings(fleet);
    assert_int_equal(seen(fleet).rooms, 1);
    assert_int_equal(seen(fleet).counter_changes + seen(fleet).allocates, 0);

    process_signal(venue->server, SIGTERM);
    AWAIT(venue, seen(fleet).rooms == CAPACITY);
    assert_false(mock_sidecar_allocate(fleet->mock));
    assert_false(player_is_playing(venue_try_to_join(venue, (JoinDef){.room = "new"})));
    Player *friend = venue_join(venue, (JoinDef){.room = "den"});
    await_two_pings(fleet);
    venue_assert_undisturbed(venue, first);
    assert_int_equal(seen(fleet).shutdowns, 0);

    player_leave(first);
    player_leave(friend);
    AWAIT(venue, process_has_ended(venue->server));
    assert_int_equal(seen(fleet).shutdowns, 1);
    assert_int_equal(seen(fleet).readies, 1);
}

static void a_direct_join_allocates_the_server_and_is_counted_once(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venue;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, WORDS("--allocation-seconds", "1"));
    mock_sidecar_lose_an_answer(fleet->mock);
    venue_join(venue, (JoinDef){.room = "den"});
    AWAIT(venue, is(fleet, "Allocated"));
    await_two_pings(fleet);
    assert_int_equal(seen(fleet).rooms, 1);
    assert_int_equal(seen(fleet).rooms_peak, 1);
    assert_int_equal(seen(fleet).allocates, 1);

    assert_int_equal(web_admin(venue, WORDS("close", "den"))->status, 0);
    AWAIT(venue, is(fleet, "Ready") && seen(fleet).rooms == 0);
}

static void an_allocation_that_nobody_joins_is_given_back(void **state)
{
    Fleet *fleet = *state;

    serve(fleet, CAPACITY, SIDECAR_PRESENT, WORDS("--allocation-seconds", "1"));
    AWAIT(fleet->venue, mock_sidecar_allocate(fleet->mock));
    AWAIT(fleet->venue, is(fleet, "Ready") && seen(fleet).rooms == 0);
}

static void a_sidecar_that_is_late_or_away_does_not_disturb_play(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venue;

    serve(fleet, CAPACITY, SIDECAR_ABSENT, NULL);
    Player *player = venue_join(venue, (JoinDef){.room = "den"});
    AWAIT(venue, venue_log_count(venue, "no answer from the Agones sidecar") == 1);
    venue_assert_undisturbed(venue, player);
    mock_sidecar_attend(fleet->mock, SIDECAR_PRESENT);
    AWAIT(venue, is(fleet, "Allocated") && seen(fleet).rooms == 1);

    /* Each call now takes its whole second, so a tick that waited for one would hardly run. */
    mock_sidecar_attend(fleet->mock, SIDECAR_MUTE);
    AWAIT(venue, venue_log_count(venue, "no answer from the Agones sidecar") == 2);
    double ticks = venue_status(venue, "ticks");
    venue_join(venue, (JoinDef){.room = "attic"});
    AWAIT(venue, venue_status(venue, "ticks") >= ticks + 2 * TICKS_PER_SECOND);
    venue_assert_undisturbed(venue, player);

    mock_sidecar_attend(fleet->mock, SIDECAR_PRESENT);
    AWAIT(venue, seen(fleet).rooms == 2);
    assert_int_equal(venue_log_count(venue, "no answer from the Agones sidecar"), 2);
}

static void a_drain_ends_in_time_even_with_the_sidecar_gone(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venue;

    serve(fleet, CAPACITY, SIDECAR_ABSENT, WORDS("--drain-seconds", "1"));
    Player *player = venue_join(venue, (JoinDef){0});
    Microseconds start = clock_now();
    process_signal(venue->server, SIGTERM);
    AWAIT(venue, !player_is_playing(player));
    assert_true(clock_now() - start > US_PER_SECOND * 9 / 10);
    AWAIT(venue, process_has_ended(venue->server));
}

static void a_missing_counter_is_logged_once_and_stops_nothing(void **state)
{
    Fleet *fleet = *state;

    serve(fleet, 0, SIDECAR_PRESENT, NULL);
    venue_join(fleet->venue, (JoinDef){0});
    AWAIT(fleet->venue, is(fleet, "Allocated"));
    assert_int_equal(venue_log_count(fleet->venue, "counter not found"), 1);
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
