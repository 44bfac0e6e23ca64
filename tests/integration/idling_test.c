/* Idling is counted in ticks played, so this takes its real 75 s. It costs almost no CPU. */
#include "tests/support/venue.h"

static Presence presence_of(const Player *player)
{
    return player_view(player)->ships[player_view(player)->seat].presence;
}

static void an_idle_player_is_warned_then_benched_and_a_spectator_is_not(void **state)
{
    Venue *venue = *state;

    venue_serve(venue, WORDS("--lives", "0"));
    Player *busy = venue_join(venue, (JoinDef){0});
    Player *idler = venue_join(venue, (JoinDef){0});
    Player *spectator = venue_join(venue, (JoinDef){.spectate = true});
    AWAIT(venue, player_view(idler)->scene->run.phase == PHASE_PLAYING);

    player_hold(idler, 0);
    Tick let_go_at = player_view(idler)->tick;
    for (Tick seconds = 1; seconds < 60; seconds++) {
        AWAIT(venue,
              tick_reached(let_go_at + seconds * TICKS_PER_SECOND, player_view(idler)->tick));
        assert_int_not_equal(presence_of(idler), PRESENCE_IDLE);
    }
    AWAIT(venue, presence_of(idler) == PRESENCE_IDLE);
    assert_true(player_status(idler).score > 0); /* its gun has fired all along */
    AWAIT(venue, presence_of(idler) == PRESENCE_BENCHED);
    assert_int_equal(presence_of(busy), PRESENCE_HERE);
    venue_assert_undisturbed(venue, spectator);

    player_hold(idler, BUTTON_UP);
    AWAIT(venue, presence_of(idler) == PRESENCE_HERE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(an_idle_player_is_warned_then_benched_and_a_spectator_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
