#include "server/store/spool.h"
#include "tests/support/scratch.h"
#include "tests/support/venue.h"

#include <signal.h>

static int64_t ask_spool(Venue *venue, const char *statement)
{
    return sqlite_number(venue_path(venue, "crownfire/" SPOOL_FILE), statement);
}

/* The second player is there so that the first's seat is not simply the first free one. */
static void assert_run_outlives(Venue *venue, int signal_number)
{
    venue_serve(venue, WORDS("--lives", "9"));
    venue_join(venue, (JoinDef){.name = "Ann"});
    Player *player = venue_join(venue, (JoinDef){.name = "Bo"});
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    venue->players[0].autopilot.hold_ticks = INT32_MAX;
    AWAIT(venue, player_status(player).score > 0);
    uint64_t score = player_status(player).score;
    Tick scored_at = player_view(player)->tick;
    AWAIT(venue, player_view(player)->tick - scored_at > 3 * TICKS_PER_SECOND);

    int64_t run = ask_spool(venue, "SELECT id FROM runs");
    int seat = player_view(player)->seat;
    Tick last_tick = player_view(player)->tick;
    const char *port = venue_format(venue, "%u", venue->address.port);
    venue_end_server(venue, signal_number);
    AWAIT(venue, !player_is_playing(player));
    venue_serve(venue, WORDS("--lives", "9", "--port", port));

    AWAIT(venue, player_is_playing(player) && player_view(player)->resume_ticks > 0);
    assert_true((int32_t)(last_tick - player_view(player)->tick) <= 2 * TICKS_PER_SECOND);
    assert_int_equal(player_view(player)->seat, seat);
    assert_true(player_status(player).score >= score);
    AWAIT(venue, tick_reached(last_tick + TICKS_PER_SECOND / 2, player_view(player)->tick));
    venue_assert_undisturbed(venue, player);
    assert_int_equal(ask_spool(venue, "SELECT sum(id) FROM runs"), run);
}

static void after_sigterm_players_reconnect_into_the_same_run(void **state)
{
    assert_run_outlives(*state, SIGTERM);
}

static void after_kill_9_players_reconnect_into_the_same_run(void **state)
{
    assert_run_outlives(*state, SIGKILL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(after_sigterm_players_reconnect_into_the_same_run),
        VENUE_TEST(after_kill_9_players_reconnect_into_the_same_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
