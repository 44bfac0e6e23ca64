/* Idling is counted in ticks played, so this takes its real 75 s. It costs almost no CPU. */
#include "tests/support/server_fixture.h"

static Presence presence_of(const Player *player)
{
    return player_view(player)->ships[player_view(player)->seat].presence;
}

static void an_idle_player_is_warned_then_benched_and_a_spectator_is_not(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--lives", "0"));
    Player *busy = server_fixture_join(fixture, (JoinDef){0});
    Player *idler = server_fixture_join(fixture, (JoinDef){0});
    Player *spectator = server_fixture_join(fixture, (JoinDef){.spectate = true});
    AWAIT(fixture, player_view(idler)->scene->run.phase == PHASE_PLAYING);

    player_hold(idler, 0);
    Tick let_go_at = player_view(idler)->tick;
    for (Tick seconds = 1; seconds < 60; seconds++) {
        AWAIT(fixture,
              tick_reached(let_go_at + seconds * TICKS_PER_SECOND, player_view(idler)->tick));
        assert_int_not_equal(presence_of(idler), PRESENCE_IDLE);
    }
    AWAIT(fixture, presence_of(idler) == PRESENCE_IDLE);
    assert_true(player_status(idler).score > 0); /* its gun has fired all along */
    AWAIT(fixture, presence_of(idler) == PRESENCE_BENCHED);
    assert_int_equal(presence_of(busy), PRESENCE_HERE);
    server_fixture_assert_undisturbed(fixture, spectator);

    player_hold(idler, BUTTON_UP);
    AWAIT(fixture, presence_of(idler) == PRESENCE_HERE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(an_idle_player_is_warned_then_benched_and_a_spectator_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
