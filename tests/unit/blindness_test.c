#include "tests/support/world_fixture.h"

enum { BUDGET_TICKS = 120, REFILL_TICKS = 1200, RECOVERY_TICKS = 36, BLIND_TICK = 200 };

static void start_blind(WorldFixture *sim, const char *command)
{
    sim->mechanics.blindness = (BlindnessRules){BUDGET_TICKS, REFILL_TICKS};
    WORLD_FIXTURE_START(sim, 1, command);
    world_fixture_run_to(sim, BLIND_TICK);
    world_set_blind(sim->world, 0, true);
}

/* It sits on the ship from tick 258. */
static const char *rock(WorldFixture *sim)
{
    return enemy_at(sim, 4, "rock", (Point){4, 25}, "");
}

static int protected_ticks(WorldFixture *sim, bool is_blind, int ticks)
{
    int count = 0;

    world_set_blind(sim->world, 0, is_blind);
    for (int i = 0; i < ticks; i++) {
        world_fixture_step(sim);
        count += seat_is_blind(&sim->scene->seats[0], world_tick(sim->world));
    }
    return count;
}

static void a_blind_ship_is_not_hit_until_its_budget_is_spent(void **state)
{
    WorldFixture *sim = *state;

    start_blind(sim, rock(sim));
    world_fixture_run_to(sim, 400);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "321 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "321 ");
}

static void an_unranked_run_has_no_budget_and_sight_brings_a_moment_to_recover(void **state)
{
    WorldFixture *sim = *state;

    sim->def.lives = 0;
    start_blind(sim, rock(sim));
    world_fixture_run_to(sim, 1000);
    world_set_blind(sim->world, 0, false);
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(world_fixture_tick(sim), 1001 + RECOVERY_TICKS);
}

static void a_blind_ship_fires_nothing_and_collects_nothing(void **state)
{
    WorldFixture *sim = *state;

    sim->def.lives = 0;
    sim->mechanics.blindness = (BlindnessRules){BUDGET_TICKS, REFILL_TICKS};
    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 4, "rock", (Point){30, 25}, ""),
                        power_up_at(sim, 4, "life", (Point){6, 24}));
    world_set_blind(sim->world, 0, true);
    sim->inputs[0].buttons = BUTTON_SPECIAL;
    world_fixture_run_to(sim, 600);
    assert_int_equal(world_fixture_count(sim, EVENT_SPECIAL), 0);
    assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT), 0);
    assert_int_equal(world_fixture_count(sim, EVENT_COLLECT), 0);
    world_set_blind(sim->world, 0, false);
    world_fixture_await(sim, EVENT_ENEMY_HIT);
}

static void only_play_with_sight_earns_the_budget_back(void **state)
{
    WorldFixture *sim = *state;

    start_blind(sim, NULL);
    assert_int_equal(protected_ticks(sim, true, 2 * REFILL_TICKS), BUDGET_TICKS);
    assert_int_equal(protected_ticks(sim, false, REFILL_TICKS / 4), 0);
    assert_int_equal(protected_ticks(sim, true, REFILL_TICKS), BUDGET_TICKS / 4);
    assert_int_equal(protected_ticks(sim, false, 5 * REFILL_TICKS), 0);
    assert_int_equal(protected_ticks(sim, true, REFILL_TICKS), BUDGET_TICKS);
}

static void neither_flapping_nor_coming_back_as_somebody_else_beats_the_budget(void **state)
{
    WorldFixture *sim = *state;
    int total = 0;

    sim->mechanics.member_ticks = 600;
    start_blind(sim, NULL);
    for (PlayerId player = 2; player < 22; player++) {
        total += protected_ticks(sim, true, 50) + protected_ticks(sim, false, 10);
        world_leave(sim->world, 0);
        world_join(sim->world, 0, player);
    }
    assert_in_range(total, BUDGET_TICKS, BUDGET_TICKS + 20 * 10 * BUDGET_TICKS / REFILL_TICKS);
}

static void without_the_mechanic_a_blind_ship_is_hit(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, rock(sim));
    world_set_blind(sim->world, 0, true);
    world_fixture_run_to(sim, 300);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "258 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_blind_ship_is_not_hit_until_its_budget_is_spent),
        WORLD_FIXTURE_TEST(an_unranked_run_has_no_budget_and_sight_brings_a_moment_to_recover),
        WORLD_FIXTURE_TEST(a_blind_ship_fires_nothing_and_collects_nothing),
        WORLD_FIXTURE_TEST(only_play_with_sight_earns_the_budget_back),
        WORLD_FIXTURE_TEST(neither_flapping_nor_coming_back_as_somebody_else_beats_the_budget),
        WORLD_FIXTURE_TEST(without_the_mechanic_a_blind_ship_is_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
