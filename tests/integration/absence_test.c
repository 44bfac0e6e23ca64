/* What a server keeps for players who are away. Its clock is put forward while it sleeps. */
#include "tests/support/sprints.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>

/* The first wall comes once the ship has lost its shield. */
static void serve(Venue *venue)
{
    venue->variables[0] = "LD_PRELOAD=" CLOCK_SKIP_LIBRARY;
    venue->variables[1] = "ASAN_OPTIONS=verify_asan_link_order=0";
    venue_write(venue, "wall.json",
                venue_format(venue, "[%s,%s]", sprints_wall(venue, 3), sprints_wall(venue, 600)));
    venue_serve(venue, WORDS("--level", "wall.json", "--room-size", "1"));
}

static void skip_to(Venue *venue, int seconds)
{
    venue_await_sleep(venue);
    venue_write(venue, "next", venue_format(venue, "%*s", seconds, ""));
    assert_int_equal(rename(venue_path(venue, "next"), venue_path(venue, "skipped-seconds")), 0);
}

static SeatStatus lose_a_life_and_leave(Venue *venue, JoinDef join)
{
    Player *player = venue_join(venue, join);
    uint32_t lives = player_status(player).lives;

    AWAIT(venue, player_status(player).lives < lives && player_status(player).score > 0);
    player_hold(player, BUTTON_PAUSE);
    AWAIT(venue, player_view(player)->paused);
    venue_assert_undisturbed(venue, player);
    SeatStatus status = player_status(player);
    player_leave(player);
    return status;
}

static void a_seat_with_its_lives_and_score_is_held_for_a_minute(void **state)
{
    Venue *venue = *state;
    JoinDef owner = {.room = "den", .identity = key_random()};
    JoinDef stranger = {.room = "den"};

    serve(venue);
    SeatStatus had = lose_a_life_and_leave(venue, owner);
    skip_to(venue, 50);
    assert_int_equal(session_disconnect_reason(venue_try_to_join(venue, stranger)->session),
                     DISCONNECT_ROOM_FULL);
    Player *player = venue_join(venue, owner);
    assert_int_equal(player_status(player).lives, had.lives);
    assert_int_equal(player_status(player).score, had.score);

    player_leave(player);
    skip_to(venue, 50 + 61);
    assert_int_equal(player_status(venue_join(venue, stranger)).score, 0);
}

static void a_run_that_nobody_returns_to_closes_after_five_minutes_with_its_score(void **state)
{
    Venue *venue = *state;

    serve(venue);
    SeatStatus had = lose_a_life_and_leave(venue, (JoinDef){.room = "den"});
    assert_int_equal(venue_end_server(venue, SIGTERM), 0);
    serve(venue);
    skip_to(venue, 280);
    assert_int_equal(venue_status(venue, "rooms"), 1);

    skip_to(venue, 301);
    AWAIT(venue, strstr(web_get(venue, "/api/v1/scores"), "den") != NULL);
    assert_int_equal(
        strtoull(json_at(venue, web_get(venue, "/api/v1/scores"), "0.score"), NULL, 10), had.score);
    assert_int_equal(venue_status(venue, "rooms"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_seat_with_its_lives_and_score_is_held_for_a_minute),
        VENUE_TEST(a_run_that_nobody_returns_to_closes_after_five_minutes_with_its_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
