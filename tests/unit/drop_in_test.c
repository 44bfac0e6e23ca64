/* Visits, and ways of joining and leaving that must gain nothing. */
#include "server/sim/world_internal.h"
#include "tests/support/world_fixture.h"

enum { VISIT_TICKS = 15 * TICKS_PER_SECOND };

/* Every 5 s, from `from_seconds` on, all of the ships' lane is rammed at once. */
static void start(WorldFixture *sim, int crew, int from_seconds)
{
    sim->mechanics.member_ticks = VISIT_TICKS;
    sim->mechanics.chain = (ChainRules){600, 100, 2};
    world_fixture_start_level(
        sim, crew,
        "{'enemies':{'wall':{'sprite':'huge','health':999,'speed':60}},'commands':[%s,%s,%s]}",
        enemy_at(sim, 0, "basic", (Point){60, 24}, "'count':20,'speed':0"),
        enemy_at(sim, from_seconds, "wall", (Point){14, 5}, "'count':500,'interval':5"),
        enemy_at(sim, from_seconds, "wall", (Point){14, 26}, "'count':500,'interval':5"));
}

static void run_for(WorldFixture *sim, Tick ticks)
{
    world_fixture_run_to(sim, world_fixture_tick(sim) + ticks);
}

static bool is_lost(const WorldFixture *sim)
{
    return sim->scene->run.phase == PHASE_DEFEAT;
}

/* Every `period` ticks the player is replaced by the next of `keys`, who may overlap. Gives the
 * run's length. */
static Tick take_turns(WorldFixture *sim, PlayerId keys, Tick period, Tick overlap)
{
    int seat = 0;

    start(sim, 1, 20);
    for (PlayerId turn = 1; !is_lost(sim);) {
        world_fixture_step(sim);
        Tick within = world_fixture_tick(sim) % period;
        assert_true(world_fixture_tick(sim) < 600 * TICKS_PER_SECOND);
        if (overlap != 0 && within == period - overlap) {
            world_join(sim->world, 1 - seat, 1 + turn++ % keys);
        } else if (within == 0) {
            world_leave(sim->world, seat);
            seat = 1 - seat;
            if (overlap == 0) {
                world_join(sim->world, seat, 1 + turn++ % keys);
            }
        }
    }
    return world_fixture_tick(sim);
}

static void redialling_and_taking_turns_last_exactly_as_long_as_staying(void **state)
{
    WorldFixture *sim = *state;
    Tick staying = take_turns(sim, 1, 1000000, 0);

    assert_int_equal(take_turns(sim, 1, 336, 0), staying);
    assert_int_equal(take_turns(sim, 1, 20, 0), staying);
    assert_int_equal(take_turns(sim, 30, 336, 0), staying);
    assert_int_equal(take_turns(sim, 30, 100, 2), staying);
    assert_int_equal(world_crew_size(sim->world), 1);
}

static void a_visit_leaves_the_ranking_alone(void **state)
{
    WorldFixture *sim = *state;

    start(sim, 1, 3000);
    run_for(sim, 600);
    /* More of them than the world remembers. */
    for (PlayerId visitor = 2; visitor < 2 + 2 * DEPARTED_MAX; visitor++) {
        world_join(sim->world, 1, visitor);
        run_for(sim, 60);
        assert_false(world_ranks_player(sim->world, visitor));
        world_leave(sim->world, 1);
        run_for(sim, 600);
    }
    assert_int_equal(world_crew_size(sim->world), 1);
    assert_int_equal(world_ranked_score(sim->world), 20 * 10);
    assert_true(world_ranks_player(sim->world, 1));
}

static void a_stream_of_visitors_does_not_push_out_a_player_who_has_left(void **state)
{
    WorldFixture *sim = *state;

    start(sim, 2, 3000);
    run_for(sim, 2 * VISIT_TICKS);
    world_leave(sim->world, 1);
    for (PlayerId visitor = 3; visitor < 3 + 2 * DEPARTED_MAX; visitor++) {
        world_join(sim->world, 1, visitor);
        world_fixture_step(sim);
        assert_int_not_equal(world_leave(sim->world, 1), 2);
    }
    assert_true(world_ranks_player(sim->world, 2));
}

static void somebody_who_stays_joins_the_crew_and_its_board(void **state)
{
    WorldFixture *sim = *state;

    start(sim, 1, 3000);
    run_for(sim, 4 * VISIT_TICKS);
    world_join(sim->world, 1, 2);
    assert_int_equal(sim->scene->seats[1].lives, DEFAULT_LIVES);
    run_for(sim, VISIT_TICKS - 1);
    assert_int_equal(world_crew_size(sim->world), 1);
    run_for(sim, 1);
    assert_int_equal(world_crew_size(sim->world), 2);
    assert_true(world_ranks_player(sim->world, 2));
    assert_false(sim->scene->run.ranking_closed);
}

static void a_visitor_neither_breaks_the_chain_nor_keeps_a_lost_run_going(void **state)
{
    WorldFixture *sim = *state;

    start(sim, 1, 60);
    while (sim->scene->seats[0].lives > 1) {
        world_fixture_step(sim);
    }
    run_for(sim, 200);
    world_join(sim->world, 1, 2);
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_true(is_lost(sim));
    assert_int_equal(sim->scene->seats[1].lives, DEFAULT_LIVES);

    sim->mechanics.chain.window_ticks = 600;
    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "basic", (Point){60, 24}, "'count':20,'speed':0"),
                        enemy_at(sim, 65, "basic", (Point){4, 13}, ""));
    world_fixture_run_to(sim, 60 * TICKS_PER_SECOND);
    world_join(sim->world, 1, 2);
    assert_int_equal(world_fixture_await(sim, EVENT_SHIP_HIT).seat, 1);
    assert_int_equal(sim->scene->run.chain, 21);
}

static void a_player_gets_their_ship_back_from_a_visitor(void **state)
{
    WorldFixture *sim = *state;

    start(sim, 2, 60);
    while (sim->scene->seats[1].lives == DEFAULT_LIVES) {
        world_fixture_step(sim);
    }
    world_leave(sim->world, 1);
    world_join(sim->world, 2, 3);
    assert_int_equal(sim->scene->seats[2].lives, DEFAULT_LIVES - 1);
    run_for(sim, 60);
    world_join(sim->world, 1, 2);
    assert_int_equal(sim->scene->seats[1].lives, DEFAULT_LIVES - 1);
    run_for(sim, 60);
    world_leave(sim->world, 2);
    run_for(sim, 2 * VISIT_TICKS);
    assert_int_equal(world_crew_size(sim->world), 2);
}

static void a_return_to_a_run_that_went_on_is_shielded_once_a_minute(void **state)
{
    WorldFixture *sim = *state;
    int shields = 0;

    start(sim, 2, 3000);
    for (int visit = 0; visit < 20; visit++) {
        run_for(sim, 5 * TICKS_PER_SECOND);
        world_leave(sim->world, 1);
        run_for(sim, 30);
        world_join(sim->world, 1, 2);
        shields += sim->scene->seats[1].shield_ticks != 0;
    }
    assert_int_equal(shields, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(redialling_and_taking_turns_last_exactly_as_long_as_staying),
        WORLD_FIXTURE_TEST(a_visit_leaves_the_ranking_alone),
        WORLD_FIXTURE_TEST(a_stream_of_visitors_does_not_push_out_a_player_who_has_left),
        WORLD_FIXTURE_TEST(somebody_who_stays_joins_the_crew_and_its_board),
        WORLD_FIXTURE_TEST(a_visitor_neither_breaks_the_chain_nor_keeps_a_lost_run_going),
        WORLD_FIXTURE_TEST(a_player_gets_their_ship_back_from_a_visitor),
        WORLD_FIXTURE_TEST(a_return_to_a_run_that_went_on_is_shielded_once_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
