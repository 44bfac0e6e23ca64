#include "tests/support/flight.h"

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
    Flight *flight = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FLIGHT_START(flight, 1, enemy_at(flight, 4, "rock", cases[i].at, ""));
        flight_run_to(flight, 300);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), cases[i].hits);
    }
}

static void an_announced_enemy_is_harmless_until_it_appears(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 4, "rock", (Point){8, 25}, ""));
    flight_run_to(flight, 300);
    assert_string_equal(flight_ticks(flight, EVENT_SPAWN), "240 ");
    assert_string_equal(flight_ticks(flight, EVENT_SHIP_HIT), "258 ");
    assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT), 0);
}

static void an_enemy_hits_a_ship_before_the_ships_shot_can_kill_it(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, WITH_A_SHOT, "basic", (Point){11, 25}, ""));
    flight_run_to(flight, 198);
    assert_string_equal(flight_ticks(flight, EVENT_SHIP_HIT), "198 ");
    assert_string_equal(flight_ticks(flight, EVENT_KILL), "198 ");
}

static void a_bullet_hits_a_ship_before_the_ships_shot_can_stop_it(void **state)
{
    Flight *flight = *state;

    /* The shooter is clear of the ship and its shots. Its bullet is so large as to touch both. */
    flight_start_level(flight, 1,
                       "{'enemies':{'mine':{'sprite':'speck','gun':{'type':'single',"
                       "'sprite':'large'}}},'commands':[%s]}",
                       enemy_at(flight, WITH_A_SHOT, "mine", (Point){13, 24}, "'shots':[0]"));
    flight_run_to(flight, 198);
    assert_string_equal(flight_ticks(flight, EVENT_SHIP_HIT), "198 ");
    assert_int_equal(flight_count(flight, EVENT_KILL), 0);
}

static void a_shot_strikes_an_enemy_before_a_bullet_in_the_same_place(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, WITH_A_SHOT, "rock", (Point){12, 25}, "'shots':[0]"));
    flight_run_to(flight, 198);
    assert_string_equal(flight_ticks(flight, EVENT_ENEMY_HIT), "198 ");
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 1);
}

static void a_ship_that_is_lost_does_not_collect_a_power_up_in_that_tick(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, power_up_at(flight, 4, "life", (Point){6, 24}),
                 enemy_at(flight, 4, "basic", (Point){6, 24}, ""));
    flight_await(flight, EVENT_SHIP_HIT);
    assert_int_equal(flight_count(flight, EVENT_COLLECT), 0);
}

static void a_shot_and_a_bullet_end_each_other(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 0, "rock", (Point){70, 25}, "'shots':[0]"));
    flight_run_to(flight, 120);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 0);
    /* The first shot would have arrived at 87. */
    assert_string_equal(flight_ticks(flight, EVENT_ENEMY_HIT), "111 ");
}

static void ramming_kills_an_enemy_but_not_a_boss(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(
        flight, 1, enemy_at(flight, 4, "rock", (Point){4, 23}, ""),
        enemy_at(flight, 10, "boss", (Point){0, 20}, "'behavior':{'type':'wait','duration':9}"));
    flight_run_to(flight, 620);
    assert_string_equal(flight_ticks(flight, EVENT_SHIP_HIT), "258 618 ");
    assert_string_equal(flight_ticks(flight, EVENT_KILL), "258 ");
    assert_int_equal(flight->scene->seats[0].score, 100);
}

static void an_enemy_takes_as_many_shots_as_it_has_hit_points(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 0, "tank", (Point){84, 22}, ""));
    flight_await(flight, EVENT_KILL);
    assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT), 3);
}

static void a_shot_that_hits_costs_a_life_and_ends(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 4, "turret", (Point){6, 5}, "'shots':[0],'speed':0"));
    assert_int_equal(flight_await(flight, EVENT_SHIP_HIT).value, 1);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 0);
}

static void ships_never_hurt_each_other(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 3, power_up_at(flight, 0, "laser", (Point){8, 24}));
    flight->inputs[1] = (Input){.crown = 1 + 24};
    flight->inputs[2] = (Input){.crown = 1 + 24, .buttons = BUTTON_RIGHT};
    flight_run_to(flight, EXPOSED_TICK);
    flight->inputs[0].buttons = BUTTON_SPECIAL;
    flight_run_to(flight, 400);
    assert_int_equal(flight_count(flight, EVENT_SPECIAL), 3);
    assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 0);
}

static void no_speed_carries_an_enemy_or_a_bullet_through_a_ship(void **state)
{
    Flight *flight = *state;

    for (int speed = 100; speed <= 1000; speed += 50) {
        /* Along the hull's top row, which no shot of the ship's guards. */
        flight_start_level(flight, 1,
                           "{'enemies':{'dot':{'sprite':'speck','speed':%d,'gun':{'type':'single',"
                           "'sprite':'speck','speed':%d}}},'commands':[%s,%s]}",
                           speed, speed, enemy_at(flight, 4, "dot", (Point){84, 25}, ""),
                           enemy_at(flight, 10, "dot", (Point){80, 25}, "'speed':0,'shots':[0]"));
        flight_run_to(flight, 700);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 2);
    }
}

static void no_speed_carries_an_enemy_through_a_shot(void **state)
{
    Flight *flight = *state;

    for (int speed = 100; speed <= 1000; speed += 50) {
        flight_start_level(flight, 1,
                           "{'enemies':{'dot':{'sprite':'speck','speed':%d}},'commands':[%s]}",
                           speed, enemy_at(flight, 4, "dot", (Point){84, 26}, ""));
        assert_int_equal(flight_await(flight, EVENT_KILL).seat, 0);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 0);
    }
}

static void the_last_step_before_a_change_of_course_is_swept_too(void **state)
{
    Flight *flight = *state;

    /* At 16 pixels a tick, it comes from behind and turns just past the ship. */
    for (int ticks = 1; ticks <= 5; ticks++) {
        flight_start_level(
            flight, 1,
            "{'enemies':{'dot':{'sprite':'speck','speed':960,'behavior':{'type':'sequence',"
            "'children':[{'type':'fly','angle':0},{'type':'wait','duration':%f},"
            "{'type':'move','by':{'x':0,'y':-9},'speed':1}]}}},'commands':[%s]}",
            ticks / 60.0, enemy_at(flight, 4, "dot", (Point){14 - 16 * ticks, 25}, ""));
        flight_run_to(flight, 300);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 1);
    }
}

static void a_teleport_hits_nothing_on_the_way(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1,
                 enemy_at(flight, 4, "rock", (Point){6, 18},
                          "'behavior':{'type':'sequence','children':[{'type':'wait','duration':1},"
                          "{'type':'teleport','to':{'x':6,'y':32}}]}"));
    flight_run_to(flight, 400);
    assert_int_equal(flight_body_at(flight, 0).y, 32);
    assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 0);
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
        FLIGHT_TEST(a_ships_box_is_a_pixel_inside_its_sprite),
        FLIGHT_TEST(an_announced_enemy_is_harmless_until_it_appears),
        FLIGHT_TEST(an_enemy_hits_a_ship_before_the_ships_shot_can_kill_it),
        FLIGHT_TEST(a_bullet_hits_a_ship_before_the_ships_shot_can_stop_it),
        FLIGHT_TEST(a_shot_strikes_an_enemy_before_a_bullet_in_the_same_place),
        FLIGHT_TEST(a_ship_that_is_lost_does_not_collect_a_power_up_in_that_tick),
        FLIGHT_TEST(a_shot_and_a_bullet_end_each_other),
        FLIGHT_TEST(ramming_kills_an_enemy_but_not_a_boss),
        FLIGHT_TEST(an_enemy_takes_as_many_shots_as_it_has_hit_points),
        FLIGHT_TEST(a_shot_that_hits_costs_a_life_and_ends),
        FLIGHT_TEST(ships_never_hurt_each_other),
        FLIGHT_TEST(no_speed_carries_an_enemy_or_a_bullet_through_a_ship),
        FLIGHT_TEST(no_speed_carries_an_enemy_through_a_shot),
        FLIGHT_TEST(the_last_step_before_a_change_of_course_is_swept_too),
        FLIGHT_TEST(a_teleport_hits_nothing_on_the_way),
        cmocka_unit_test(two_specks_that_swap_places_have_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
