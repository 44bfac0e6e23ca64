/* Power-ups, and the three weapons that they bring. */
#include "tests/support/flight.h"

#define ON_THE_SHIP ((Point){8, 24})

/* Fires once at tick 60, by when a power-up that began on the ship has been collected. */
static void fire_special(Flight *flight, Special expected)
{
    flight_run_to(flight, 59);
    flight->inputs[0].buttons = BUTTON_SPECIAL;
    assert_int_equal(flight_await(flight, EVENT_SPECIAL).value, expected);
    flight->inputs[0].buttons = 0;
}

static int special_hits_on(const Flight *flight, BodyId enemy)
{
    int hits = 0;
    for (const Logged *at = flight->log; at < flight->log + flight->log_count; at++) {
        hits += at->event.kind == EVENT_ENEMY_HIT && at->event.body == enemy && !at->event.value;
    }
    return hits;
}

static void the_line_sweeps_the_whole_height_and_strikes_each_enemy_once(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, power_up_at(flight, 0, "line", ON_THE_SHIP),
                 enemy_at(flight, 0, "rock", (Point){30, 5}, ""),
                 enemy_at(flight, 0, "rock", (Point){79, 45}, ""),
                 enemy_at(flight, 0, "rock", (Point){0, 5}, ""));
    fire_special(flight, SPECIAL_LINE);
    flight_run_to(flight, 180);
    assert_int_equal(special_hits_on(flight, 0), 1);
    assert_int_equal(special_hits_on(flight, 1), 1);
    assert_int_equal(special_hits_on(flight, 2), 0);
    assert_int_equal(flight_bodies(flight, BODY_SPECIAL), 0);
}

static void the_line_wipes_out_bullets(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, power_up_at(flight, 0, "line", ON_THE_SHIP),
                 enemy_at(flight, 0, "rock", (Point){78, 8}, "'shots':[0.5,0.6]"));
    fire_special(flight, SPECIAL_LINE);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 2);
    flight_run_to(flight, 110);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 0);
}

static void the_laser_strikes_the_ships_whole_row_at_once_and_no_other(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, power_up_at(flight, 0, "laser", ON_THE_SHIP),
                 enemy_at(flight, 0, "rock", (Point){30, 25}, ""),
                 enemy_at(flight, 0, "rock", (Point){79, 27}, ""),
                 enemy_at(flight, 0, "rock", (Point){50, 28}, ""));
    fire_special(flight, SPECIAL_LASER);
    for (int look = 0; look < 2; look++) {
        assert_int_equal(special_hits_on(flight, 0), 1);
        assert_int_equal(special_hits_on(flight, 1), 1);
        assert_int_equal(special_hits_on(flight, 2), 0);
        flight_run_to(flight, 120);
    }
    assert_int_equal(flight_bodies(flight, BODY_SPECIAL), 0);
}

static void a_missile_homes_in_on_one_enemy_and_its_kill_scores(void **state)
{
    static const Point places[] = {{60, 5}, {25, 40}, {0, 6}};
    Flight *flight = *state;

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        FLIGHT_START(flight, 1, enemy_at(flight, 0, "tank", places[i], "'speed':0,'count':2"));
        fire_special(flight, SPECIAL_MISSILE);
        flight_run_to(flight, 400);
        assert_int_equal(flight_count(flight, EVENT_KILL), 1);
        assert_int_equal(flight->scene->seats[0].score, 40);
        assert_int_equal(flight_bodies(flight, BODY_SPECIAL), 0);
    }
}

static void a_held_button_fires_twice_a_second_until_the_charges_are_spent(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 0, "rock", (Point){70, 5}, ""));
    flight->inputs[0].buttons = BUTTON_SPECIAL;
    flight_run_to(flight, 300);
    assert_string_equal(flight_ticks(flight, EVENT_SPECIAL), "30 60 90 ");
    assert_int_equal(flight->scene->seats[0].special_count, 0);
}

static void a_power_up_supplies_the_whole_crew_and_a_new_kind_replaces_the_old(void **state)
{
    static const uint32_t held[][2] = {{SPECIAL_MISSILE, 6}, {SPECIAL_LINE, 2}, {SPECIAL_LINE, 4}};
    Flight *flight = *state;

    FLIGHT_START(flight, 3, power_up_at(flight, 1, "missile", ON_THE_SHIP),
                 power_up_at(flight, 2, "line", ON_THE_SHIP),
                 power_up_at(flight, 3, "line", ON_THE_SHIP));
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        assert_int_equal(flight_await(flight, EVENT_COLLECT).seat, 0);
        for (int seat = 0; seat < 3; seat++) {
            assert_int_equal(flight->scene->seats[seat].special, held[i][0]);
            assert_int_equal(flight->scene->seats[seat].special_count, held[i][1]);
        }
    }
}

static void an_extra_life_goes_to_the_whole_crew(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 2, power_up_at(flight, 1, "life", ON_THE_SHIP));
    flight_await(flight, EVENT_COLLECT);
    assert_int_equal(flight->scene->seats[0].lives, 4);
    assert_int_equal(flight->scene->seats[1].lives, 4);
}

static void a_power_up_that_is_missed_drifts_away(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, power_up_at(flight, 0, "laser", (Point){84, 6}));
    flight_await(flight, EVENT_GONE);
    assert_int_equal(flight_bodies(flight, BODY_PICKUP), 0);
    assert_int_equal(flight->scene->seats[0].special, SPECIAL_MISSILE);
}

static void a_special_does_not_score_for_the_next_player_in_its_seat(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 0, "tank", (Point){70, 5}, "'speed':0"));
    fire_special(flight, SPECIAL_MISSILE);
    world_leave(flight->world, 0);
    world_join(flight->world, 0, 99);
    assert_int_equal(flight_await(flight, EVENT_KILL).seat, NO_SEAT);
    assert_int_equal(flight->scene->seats[0].score, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(the_line_sweeps_the_whole_height_and_strikes_each_enemy_once),
        FLIGHT_TEST(the_line_wipes_out_bullets),
        FLIGHT_TEST(the_laser_strikes_the_ships_whole_row_at_once_and_no_other),
        FLIGHT_TEST(a_missile_homes_in_on_one_enemy_and_its_kill_scores),
        FLIGHT_TEST(a_held_button_fires_twice_a_second_until_the_charges_are_spent),
        FLIGHT_TEST(a_power_up_supplies_the_whole_crew_and_a_new_kind_replaces_the_old),
        FLIGHT_TEST(an_extra_life_goes_to_the_whole_crew),
        FLIGHT_TEST(a_power_up_that_is_missed_drifts_away),
        FLIGHT_TEST(a_special_does_not_score_for_the_next_player_in_its_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
