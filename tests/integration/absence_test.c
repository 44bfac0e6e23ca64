/* What a server keeps for players who are away. Its clock is put forward while it sleeps. */
#include "tests/support/short_runs.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

/* The first wall comes once the ship has lost its shield. */
static void serve(ServerFixture *fixture)
{
    fixture->variables[0] = "LD_PRELOAD=" CLOCK_SKIP_LIBRARY;
    fixture->variables[1] = "ASAN_OPTIONS=verify_asan_link_order=0";
    server_fixture_write(fixture, "wall.json",
                         server_fixture_format(fixture, "[%s,%s]", short_runs_wall(fixture, 3),
                                               short_runs_wall(fixture, 600)));
    server_fixture_serve(fixture, WORDS("--level", "wall.json", "--room-size", "1"));
}

static void skip_to(ServerFixture *fixture, int seconds)
{
    server_fixture_await_sleep(fixture);
    server_fixture_write(fixture, "next", server_fixture_format(fixture, "%*s", seconds, ""));
    assert_int_equal(rename(server_fixture_path(fixture, "next"),
                            server_fixture_path(fixture, "skipped-seconds")),
                     0);
}

static SeatStatus lose_a_life_and_quit(ServerFixture *fixture, JoinDef join)
{
    Player *player = server_fixture_join(fixture, join);
    uint32_t lives = player_status(player).lives;

    AWAIT(fixture, player_status(player).lives < lives && player_status(player).score > 0);
    player_hold(player, BUTTON_PAUSE);
    AWAIT(fixture, player_view(player)->paused);
    server_fixture_assert_undisturbed(fixture, player);
    SeatStatus status = player_status(player);
    player_quit(player);
    return status;
}

static void a_seat_with_its_lives_and_score_is_held_for_a_minute(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef owner = {.room = "den", .identity = key_random()};
    JoinDef stranger = {.room = "den"};

    serve(fixture);
    SeatStatus had = lose_a_life_and_quit(fixture, owner);
    skip_to(fixture, 50);
    assert_int_equal(
        session_disconnect_reason(server_fixture_try_to_join(fixture, stranger)->session),
        DISCONNECT_ROOM_FULL);
    Player *player = server_fixture_join(fixture, owner);
    assert_int_equal(player_status(player).lives, had.lives);
    assert_int_equal(player_status(player).score, had.score);

    player_quit(player);
    skip_to(fixture, 50 + 61);
    assert_int_equal(player_status(server_fixture_join(fixture, stranger)).score, 0);
}

static void a_run_that_nobody_returns_to_closes_after_five_minutes_with_its_score(void **state)
{
    ServerFixture *fixture = *state;

    serve(fixture);
    SeatStatus had = lose_a_life_and_quit(fixture, (JoinDef){.room = "den"});
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    serve(fixture);
    skip_to(fixture, 280);
    assert_int_equal(server_fixture_status(fixture, "rooms"), 1);

    skip_to(fixture, 301);
    AWAIT(fixture, strstr(web_get(fixture, "/api/v1/scores"), "den") != NULL);
    assert_int_equal(
        strtoull(json_at(fixture, web_get(fixture, "/api/v1/scores"), "0.score"), NULL, 10),
        had.score);
    assert_int_equal(server_fixture_status(fixture, "rooms"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_seat_with_its_lives_and_score_is_held_for_a_minute),
        SERVER_FIXTURE_TEST(a_run_that_nobody_returns_to_closes_after_five_minutes_with_its_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
