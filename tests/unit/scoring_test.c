/* Chains, bonuses, and the gun that grows. */
#include "server/sim/world_internal.h"
#include "tests/support/world_fixture.h"

static const Point in_the_lane = {60, 24};
static const Point out_of_reach = {60, 6};

static void run_for(WorldFixture *sim, Tick ticks)
{
    world_fixture_run_to(sim, world_fixture_tick(sim) + ticks);
}

static void await_kills(WorldFixture *sim, int count)
{
    while (world_fixture_count(sim, EVENT_KILL) < count) {
        world_fixture_await(sim, EVENT_KILL);
    }
}

static void kills_in_a_row_raise_the_multiplier_up_to_its_limit(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.chain = (ChainRules){120, 2, 3};
    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 1, "basic", in_the_lane, "'count':7,'speed':0"));
    await_kills(sim, 7);
    assert_int_equal(sim->scene->run.chain, 7);
    assert_int_equal(sim->scene->run.multiplier, 3);
    assert_int_equal(sim->scene->run.crew_score, 10 * (1 + 2 + 2 + 3 + 3 + 3 + 3));
}

static void a_chain_waits_through_an_empty_field_and_lapses_with_an_enemy_on_it(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.chain = (ChainRules){120, 2, 3};
    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 1, "basic", in_the_lane, "'count':2,'speed':0"),
                        enemy_at(sim, 20, "rock", out_of_reach, ""));
    world_fixture_run_to(sim, 19 * TICKS_PER_SECOND);
    assert_int_equal(sim->scene->run.chain, 2);
    world_fixture_run_to(sim, 21 * TICKS_PER_SECOND);
    assert_in_range(sim->scene->run.chain_meter, 1, CHAIN_METER_FULL / 2);
    world_fixture_run_to(sim, 22 * TICKS_PER_SECOND);
    assert_int_equal(sim->scene->run.chain, 0);
    assert_int_equal(sim->scene->run.multiplier, 1);
    assert_int_equal(sim->scene->run.best_chain, 2);
}

static void teammates_keep_one_chain_alive_that_neither_could_alone(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.chain = (ChainRules){150, 100, 3};
    for (int crew = 1; crew <= 2; crew++) {
        WORLD_FIXTURE_START(
            sim, crew, enemy_at(sim, 0, "rock", (Point){70, 42}, ""),
            enemy_at(sim, 2, "basic", (Point){30, 24}, "'count':3,'interval':4,'speed':0"),
            enemy_at(sim, 4, "basic", (Point){30, 14}, "'count':3,'interval':4,'speed':0"));
        world_fixture_run_to(sim, 15 * TICKS_PER_SECOND);
        assert_int_equal(sim->scene->run.best_chain, crew == 1 ? 1 : 6);
    }
}

static void a_lost_life_halves_the_chain_and_costs_a_step_of_the_gun(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.chain = (ChainRules){600, 2, 9};
    sim->mechanics.gun = (GunRules){3, 0, {{24, 1, 1}, {12, 1, 2}, {12, 2, 3}}};
    WORLD_FIXTURE_START(sim, 2, enemy_at(sim, 1, "basic", in_the_lane, "'count':7,'speed':0"),
                        power_up_at(sim, 9, "gun", (Point){8, 24}),
                        power_up_at(sim, 9.5, "gun", (Point){8, 24}),
                        power_up_at(sim, 10, "gun", (Point){8, 24}),
                        enemy_at(sim, 12, "basic", (Point){4, 23}, ""));
    world_fixture_run_to(sim, 11 * TICKS_PER_SECOND);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(sim->scene->seats[seat].gun_step, 2);
        assert_int_equal(sim->scene->seats[seat].gun_damage, 2);
        assert_int_equal(sim->scene->seats[seat].gun_barrels, 3);
    }
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(sim->scene->run.chain, 7 / 2 + 1); /* the ram is a kill */
    assert_int_equal(sim->scene->seats[0].gun_barrels, 2);
    assert_int_equal(sim->scene->seats[1].gun_barrels, 3);
}

static void only_a_whole_formation_earns_its_bonus_and_the_next_drop(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.bonuses =
        (BonusRules){.formation_score = 7, .drop_count = 2, .drops = {PICKUP_GEM, PICKUP_LIFE}};
    WORLD_FIXTURE_START(
        sim, 1, enemy_at(sim, 1, "basic", (Point){84, 24}, "'count':3,'formation':'column'"),
        enemy_at(sim, 10, "basic", in_the_lane, "'count':3,'formation':'line'"),
        enemy_at(sim, 20, "basic", in_the_lane, "'reward':'laser'"),
        enemy_at(sim, 30, "basic", in_the_lane, "'count':2,'formation':'line'"));
    world_fixture_run_to(sim, 9 * TICKS_PER_SECOND);
    assert_int_equal(world_fixture_count(sim, EVENT_ESCAPE), 2);
    assert_int_equal(world_fixture_count(sim, EVENT_PICKUP), 0);

    assert_int_equal(world_fixture_await(sim, EVENT_PICKUP).value, PICKUP_GEM);
    assert_int_equal(sim->scene->run.bonus, BONUS_FORMATION);
    assert_int_equal(sim->scene->run.crew_score, 4 * 10 + 3 * 7);
    assert_int_equal(world_fixture_await(sim, EVENT_PICKUP).value, PICKUP_LASER);
    assert_int_equal(world_fixture_await(sim, EVENT_PICKUP).value, PICKUP_LIFE);
}

static void every_formation_enters_whole_and_stays_in_the_playfield(void **state)
{
    static const char *const formations[] = {"mirrored", "column", "v", "ring"};
    WorldFixture *sim = *state;

    for (size_t i = 0; i < COUNT_OF(formations) * PATTERN_COUNT; i++) {
        const char *keys =
            level_fixture_format(sim->files, "'count':4,'formation':'%s','pattern':%zu",
                                 formations[i / PATTERN_COUNT], i % PATTERN_COUNT);
        WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 0, "basic", (Point){84, 5}, keys));
        while (world_fixture_count(sim, EVENT_ESCAPE) < 4) {
            world_fixture_step(sim);
            FOR_EACH_BODY (id, sim->scene, BODY_ENEMY) {
                Box box =
                    body_box(&sim->scene->bodies[id], &sim->stages->assets, world_tick(sim->world));
                assert_in_range(box.y, HUD_HEIGHT, GRID_HEIGHT - box.height);
            }
        }
        Point first = world_fixture_nth(sim, EVENT_SPAWN, 0).event.at;
        Point second = world_fixture_nth(sim, EVENT_SPAWN, 1).event.at;
        assert_true(first.x >= GRID_WIDTH && second.x >= GRID_WIDTH);
        assert_int_not_equal(first.y, second.y);
    }
}

static void start_boss(WorldFixture *sim, int health, const char *more)
{
    sim->mechanics.bonuses = (BonusRules){.quick_boss_ticks = 600,
                                          .quick_boss_percent = 50,
                                          .flawless_boss_percent = 20,
                                          .boss_pays_all = true};
    world_fixture_start_level(sim, 3,
                              "{'enemies':{'big':{'sprite':'huge','boss':true,'speed':0,'health':%"
                              "d,'score':100}},'commands':[%s%s]}",
                              health, enemy_at(sim, 0, "big", (Point){50, 8}, ""), more);
    while (sim->scene->run.boss_health != 0 || world_fixture_count(sim, EVENT_KILL) == 0) {
        run_for(sim, 1);
    }
}

static void a_boss_pays_all_who_hit_it_and_more_for_speed_and_for_no_hit(void **state)
{
    WorldFixture *sim = *state;

    start_boss(sim, 4, "");
    assert_int_equal(sim->scene->seats[0].score, 170);
    assert_int_equal(sim->scene->seats[1].score, 170);
    assert_int_equal(sim->scene->seats[2].score, 0); /* its shots pass underneath */
    assert_int_equal(sim->scene->run.bonus, BONUS_QUICK_BOSS | BONUS_FLAWLESS_BOSS);

    start_boss(sim, 40, "");
    assert_int_equal(sim->scene->seats[1].score, 120);

    start_boss(
        sim, 40,
        level_fixture_format(sim->files, ",%s", enemy_at(sim, 4, "basic", (Point){4, 23}, "")));
    assert_int_equal(sim->scene->seats[1].score, 100);
}

static void an_enemy_cannot_be_hit_until_it_is_inside_the_margin(void **state)
{
    WorldFixture *sim = *state;

    for (uint32_t margin = 0; margin <= 8; margin += 8) {
        sim->mechanics.entry_margin = margin;
        WORLD_FIXTURE_START(
            sim, 1, enemy_at(sim, 3, "basic", (Point){84, 24}, "'count':5,'interval':1.07"));
        await_kills(sim, 5);
        int furthest = 0;
        for (int i = 0; i < 5; i++) {
            furthest = max_int(furthest, world_fixture_nth(sim, EVENT_KILL, i).event.at.x);
        }
        assert_int_equal(furthest < GRID_WIDTH - 8, margin != 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(kills_in_a_row_raise_the_multiplier_up_to_its_limit),
        WORLD_FIXTURE_TEST(a_chain_waits_through_an_empty_field_and_lapses_with_an_enemy_on_it),
        WORLD_FIXTURE_TEST(teammates_keep_one_chain_alive_that_neither_could_alone),
        WORLD_FIXTURE_TEST(a_lost_life_halves_the_chain_and_costs_a_step_of_the_gun),
        WORLD_FIXTURE_TEST(only_a_whole_formation_earns_its_bonus_and_the_next_drop),
        WORLD_FIXTURE_TEST(every_formation_enters_whole_and_stays_in_the_playfield),
        WORLD_FIXTURE_TEST(a_boss_pays_all_who_hit_it_and_more_for_speed_and_for_no_hit),
        WORLD_FIXTURE_TEST(an_enemy_cannot_be_hit_until_it_is_inside_the_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
