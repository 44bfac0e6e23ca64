#include "tests/support/world_fixture.h"

/* An enemy of this timestamp appears in tick 198, when the ship is exposed and fires a shot. */
#define WITH_A_SHOT 3.0

static void a_ships_box_is_a_pixel_inside_its_sprite(void **state)
{
    /* The sprite is x 4 to 12 and y 24 to 28, and the enemy is 5 by 3. */
    static const struct {
        Point at;
        int hits;
    } cases[] = {{{6, 22}, 0}, {{6, 23}, 1}, {{6, 28}, 0},  {{6, 27}, 1},
                 {{0, 25}, 0}, {{1, 25}, 1}, {{12, 27}, 0}, {{11, 27}, 1}};
    WorldFixture *sim = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 4, "rock", cases[i].at, ""));
        world_fixture_run_to(sim, 300);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), cases[i].hits);
    }
}

static void an_announced_enemy_is_harmless_until_it_appears(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 4, "rock", (Point){8, 25}, ""));
    world_fixture_run_to(sim, 300);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "240 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "258 ");
    assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT), 0);
}

static void an_enemy_hits_a_ship_before_the_ships_shot_can_kill_it(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, WITH_A_SHOT, "basic", (Point){11, 25}, ""));
    world_fixture_run_to(sim, 198);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "198 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "198 ");
}

static void a_bullet_hits_a_ship_before_the_ships_shot_can_stop_it(void **state)
{
    WorldFixture *sim = *state;

    /* The shooter is clear of the ship and its shots. Its bullet is so large as to touch both. */
    world_fixture_start_level(sim, 1,
                              "{'enemies':{'mine':{'sprite':'speck','gun':{'type':'single',"
                              "'sprite':'large'}}},'commands':[%s]}",
                              enemy_at(sim, WITH_A_SHOT, "mine", (Point){13, 24}, "'shots':[0]"));
    world_fixture_run_to(sim, 198);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "198 ");
    assert_int_equal(world_fixture_count(sim, EVENT_KILL), 0);
}

static void a_shot_strikes_an_enemy_before_a_bullet_in_the_same_place(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, WITH_A_SHOT, "rock", (Point){12, 25}, "'shots':[0]"));
    world_fixture_run_to(sim, 198);
    assert_string_equal(world_fixture_ticks(sim, EVENT_ENEMY_HIT), "198 ");
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 1);
}

static void a_ship_that_is_lost_does_not_collect_a_power_up_in_that_tick(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, power_up_at(sim, 4, "life", (Point){6, 24}),
                        enemy_at(sim, 4, "basic", (Point){6, 24}, ""));
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(world_fixture_count(sim, EVENT_COLLECT), 0);
}

static void a_shot_and_a_bullet_end_each_other(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "rock", (Point){70, 25}, "'shots':[0]"));
    world_fixture_run_to(sim, 120);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 0);
    /* The first shot would have arrived at 87. */
    assert_string_equal(world_fixture_ticks(sim, EVENT_ENEMY_HIT), "111 ");
}

static void ramming_kills_an_enemy_but_not_a_boss(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(
        sim, 1, enemy_at(sim, 4, "rock", (Point){4, 23}, ""),
        enemy_at(sim, 10, "boss", (Point){0, 20}, "'behavior':{'type':'wait','duration':9}"));
    world_fixture_run_to(sim, 620);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SHIP_HIT), "258 618 ");
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "258 ");
    assert_int_equal(sim->scene->seats[0].score, 100);
}

static void an_enemy_takes_as_many_shots_as_it_has_hit_points(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "tank", (Point){84, 22}, ""));
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT), 3);
}

static void a_shot_that_hits_costs_a_life_and_ends(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 4, "turret", (Point){6, 5}, "'shots':[0],'speed':0"));
    assert_int_equal(world_fixture_await(sim, EVENT_SHIP_HIT).value, 1);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 0);
}

static void ships_never_hurt_each_other(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 3, power_up_at(sim, 0, "laser", (Point){8, 24}));
    sim->inputs[1] = (Input){.crown = 1 + 24};
    sim->inputs[2] = (Input){.crown = 1 + 24, .buttons = BUTTON_RIGHT};
    world_fixture_run_to(sim, EXPOSED_TICK);
    sim->inputs[0].buttons = BUTTON_SPECIAL;
    world_fixture_run_to(sim, 400);
    assert_int_equal(world_fixture_count(sim, EVENT_SPECIAL), 3);
    assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 0);
}

static void no_speed_carries_an_enemy_or_a_bullet_through_a_ship(void **state)
{
    WorldFixture *sim = *state;

    for (int speed = 100; speed <= 1000; speed += 50) {
        /* Along the hull's top row, which no shot of the ship's guards. */
        world_fixture_start_level(
            sim, 1,
            "{'enemies':{'dot':{'sprite':'speck','speed':%d,'gun':{'type':'single',"
            "'sprite':'speck','speed':%d}}},'commands':[%s,%s]}",
            speed, speed, enemy_at(sim, 4, "dot", (Point){84, 25}, ""),
            enemy_at(sim, 10, "dot", (Point){80, 25}, "'speed':0,'shots':[0]"));
        world_fixture_run_to(sim, 700);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 2);
    }
}

static void no_speed_carries_an_enemy_through_a_shot(void **state)
{
    WorldFixture *sim = *state;

    for (int speed = 100; speed <= 1000; speed += 50) {
        world_fixture_start_level(
            sim, 1, "{'enemies':{'dot':{'sprite':'speck','speed':%d}},'commands':[%s]}", speed,
            enemy_at(sim, 4, "dot", (Point){84, 26}, ""));
        assert_int_equal(world_fixture_await(sim, EVENT_KILL).seat, 0);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 0);
    }
}

static void the_last_step_before_a_change_of_course_is_swept_too(void **state)
{
    WorldFixture *sim = *state;

    /* At 16 pixels a tick, it comes from behind and turns just past the ship. */
    for (int ticks = 1; ticks <= 5; ticks++) {
        world_fixture_start_level(
            sim, 1,
            "{'enemies':{'dot':{'sprite':'speck','speed':960,'behavior':{'type':'sequence',"
            "'children':[{'type':'fly','angle':0},{'type':'wait','duration':%f},"
            "{'type':'move','by':{'x':0,'y':-9},'speed':1}]}}},'commands':[%s]}",
            ticks / 60.0, enemy_at(sim, 4, "dot", (Point){14 - 16 * ticks, 25}, ""));
        world_fixture_run_to(sim, 300);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 1);
    }
}

static void a_teleport_hits_nothing_on_the_way(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(
        sim, 1,
        enemy_at(sim, 4, "rock", (Point){6, 18},
                 "'behavior':{'type':'sequence','children':[{'type':'wait','duration':1},"
                 "{'type':'teleport','to':{'x':6,'y':32}}]}"));
    world_fixture_run_to(sim, 400);
    assert_int_equal(world_fixture_body_at(sim, 0).y, 32);
    assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 0);
}

static int hits_by_a_corner(WorldFixture *sim, Point at)
{
    world_fixture_start_level(
        sim, 1,
        "{'sprites':{'corner':{'frames':[['###','#..','#..']]}},"
        "'enemies':{'rock':{'sprite':'corner'}},'commands':[%s]}",
        enemy_at(sim, 4, "rock", at, "'behavior':{'type':'wait','duration':9}"));
    world_fixture_run_to(sim, 300);
    return world_fixture_count(sim, EVENT_SHIP_HIT);
}

static void with_pixel_hits_only_a_lit_pixel_in_the_hull_hits(void **state)
{
    WorldFixture *sim = *state;

    /* The hull's top left corner is (5, 25). */
    assert_int_equal(hits_by_a_corner(sim, (Point){4, 24}), 1);
    sim->mechanics.pixel_hits = true;
    assert_int_equal(hits_by_a_corner(sim, (Point){4, 24}), 0);
    assert_int_equal(hits_by_a_corner(sim, (Point){5, 23}), 1);
    assert_int_equal(hits_by_a_corner(sim, (Point){3, 25}), 1);
}

static void with_pixel_hits_nothing_passes_through_a_ship_either(void **state)
{
    ((WorldFixture *)*state)->mechanics.pixel_hits = true;
    no_speed_carries_an_enemy_or_a_bullet_through_a_ship(state);
}

static void a_threat_passes_on_while_another_exposed_ship_is_near(void **state)
{
    WorldFixture *sim = *state;

    /* Seat 1 is 9 rows above seat 0, and so 5 clear of the enemy. */
    for (uint32_t reach = 0; reach <= 8; reach += 4) {
        sim->mechanics.pass_on_reach = reach;
        WORLD_FIXTURE_START(sim, 2, enemy_at(sim, 4, "rock", (Point){4, 25}, ""));
        world_fixture_await(sim, EVENT_SHIP_HIT);
        assert_int_equal(world_fixture_count(sim, EVENT_KILL), reach < 8);
    }
}

TEST(two_specks_that_swap_places_have_met)
{
    Sweep rightward = {{11, 5, 1, 1}, {1, 0}};
    Sweep leftward = {{10, 5, 1, 1}, {-1, 0}};

    assert_true(sweeps_meet(&rightward, &leftward));
    leftward.box.y++;
    assert_false(sweeps_meet(&rightward, &leftward));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_ships_box_is_a_pixel_inside_its_sprite),
        WORLD_FIXTURE_TEST(an_announced_enemy_is_harmless_until_it_appears),
        WORLD_FIXTURE_TEST(an_enemy_hits_a_ship_before_the_ships_shot_can_kill_it),
        WORLD_FIXTURE_TEST(a_bullet_hits_a_ship_before_the_ships_shot_can_stop_it),
        WORLD_FIXTURE_TEST(a_shot_strikes_an_enemy_before_a_bullet_in_the_same_place),
        WORLD_FIXTURE_TEST(a_ship_that_is_lost_does_not_collect_a_power_up_in_that_tick),
        WORLD_FIXTURE_TEST(a_shot_and_a_bullet_end_each_other),
        WORLD_FIXTURE_TEST(ramming_kills_an_enemy_but_not_a_boss),
        WORLD_FIXTURE_TEST(an_enemy_takes_as_many_shots_as_it_has_hit_points),
        WORLD_FIXTURE_TEST(a_shot_that_hits_costs_a_life_and_ends),
        WORLD_FIXTURE_TEST(ships_never_hurt_each_other),
        WORLD_FIXTURE_TEST(no_speed_carries_an_enemy_or_a_bullet_through_a_ship),
        WORLD_FIXTURE_TEST(no_speed_carries_an_enemy_through_a_shot),
        WORLD_FIXTURE_TEST(the_last_step_before_a_change_of_course_is_swept_too),
        WORLD_FIXTURE_TEST(a_teleport_hits_nothing_on_the_way),
        WORLD_FIXTURE_TEST(with_pixel_hits_only_a_lit_pixel_in_the_hull_hits),
        WORLD_FIXTURE_TEST(with_pixel_hits_nothing_passes_through_a_ship_either),
        WORLD_FIXTURE_TEST(a_threat_passes_on_while_another_exposed_ship_is_near),
        cmocka_unit_test(two_specks_that_swap_places_have_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
