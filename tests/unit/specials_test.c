/* Power-ups, and the three weapons that they bring. */
#include "tests/support/world_fixture.h"

#define ON_THE_SHIP ((Point){8, 24})

/* Fires once at tick 60, by when a power-up that began on the ship has been collected. */
static void fire_special(WorldFixture *sim, PickupKind expected)
{
    world_fixture_run_to(sim, 59);
    sim->inputs[0].buttons = BUTTON_SPECIAL;
    assert_int_equal(world_fixture_await(sim, EVENT_SPECIAL).value, expected);
    sim->inputs[0].buttons = 0;
}

static int special_hits_on(const WorldFixture *sim, BodyId enemy)
{
    int hits = 0;
    for (const Logged *at = sim->log; at < sim->log + sim->log_count; at++) {
        hits += at->event.kind == EVENT_ENEMY_HIT && at->event.body == enemy && !at->event.value;
    }
    return hits;
}

static void the_line_sweeps_the_whole_height_and_strikes_each_enemy_once(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, power_up_at(sim, 0, "line", ON_THE_SHIP),
                        enemy_at(sim, 0, "rock", (Point){30, 5}, ""),
                        enemy_at(sim, 0, "rock", (Point){79, 45}, ""),
                        enemy_at(sim, 0, "rock", (Point){0, 5}, ""));
    fire_special(sim, PICKUP_LINE);
    world_fixture_run_to(sim, 180);
    assert_int_equal(special_hits_on(sim, 0), 1);
    assert_int_equal(special_hits_on(sim, 1), 1);
    assert_int_equal(special_hits_on(sim, 2), 0);
    assert_int_equal(world_fixture_bodies(sim, BODY_SPECIAL), 0);
}

static void the_line_wipes_out_bullets(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, power_up_at(sim, 0, "line", ON_THE_SHIP),
                        enemy_at(sim, 0, "rock", (Point){78, 8}, "'shots':[0.5,0.6]"));
    fire_special(sim, PICKUP_LINE);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 2);
    world_fixture_run_to(sim, 110);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 0);
}

static void the_laser_strikes_the_ships_whole_row_at_once_and_no_other(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, power_up_at(sim, 0, "laser", ON_THE_SHIP),
                        enemy_at(sim, 0, "rock", (Point){30, 25}, ""),
                        enemy_at(sim, 0, "rock", (Point){79, 27}, ""),
                        enemy_at(sim, 0, "rock", (Point){50, 28}, ""));
    fire_special(sim, PICKUP_LASER);
    for (int look = 0; look < 2; look++) {
        assert_int_equal(special_hits_on(sim, 0), 1);
        assert_int_equal(special_hits_on(sim, 1), 1);
        assert_int_equal(special_hits_on(sim, 2), 0);
        world_fixture_run_to(sim, 120);
    }
    assert_int_equal(world_fixture_bodies(sim, BODY_SPECIAL), 0);
}

static void a_missile_homes_in_on_one_enemy_and_its_kill_scores(void **state)
{
    static const Point places[] = {{60, 5}, {25, 40}, {0, 6}};
    WorldFixture *sim = *state;

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "tank", places[i], "'speed':0,'count':2"));
        fire_special(sim, PICKUP_MISSILE);
        world_fixture_run_to(sim, 400);
        assert_int_equal(world_fixture_count(sim, EVENT_KILL), 1);
        assert_int_equal(sim->scene->seats[0].score, 40);
        assert_int_equal(world_fixture_bodies(sim, BODY_SPECIAL), 0);
    }
}

static void a_held_button_fires_twice_a_second_until_the_charges_are_spent(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "rock", (Point){70, 5}, ""));
    sim->inputs[0].buttons = BUTTON_SPECIAL;
    world_fixture_run_to(sim, 300);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPECIAL), "30 60 90 ");
    assert_int_equal(sim->scene->seats[0].special_count, 0);
}

static void a_power_up_supplies_the_whole_crew_and_a_new_kind_replaces_the_old(void **state)
{
    static const uint32_t held[][2] = {{PICKUP_MISSILE, 6}, {PICKUP_LINE, 2}, {PICKUP_LINE, 4}};
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 3, power_up_at(sim, 1, "missile", ON_THE_SHIP),
                        power_up_at(sim, 2, "line", ON_THE_SHIP),
                        power_up_at(sim, 3, "line", ON_THE_SHIP));
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        assert_int_equal(world_fixture_await(sim, EVENT_COLLECT).seat, 0);
        for (int seat = 0; seat < 3; seat++) {
            assert_int_equal(sim->scene->seats[seat].special, held[i][0]);
            assert_int_equal(sim->scene->seats[seat].special_count, held[i][1]);
        }
    }
}

static void an_extra_life_goes_to_the_whole_crew(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 2, power_up_at(sim, 1, "life", ON_THE_SHIP));
    world_fixture_await(sim, EVENT_COLLECT);
    assert_int_equal(sim->scene->seats[0].lives, 4);
    assert_int_equal(sim->scene->seats[1].lives, 4);
}

static void a_power_up_that_is_missed_drifts_away(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, power_up_at(sim, 0, "laser", (Point){84, 6}));
    world_fixture_await(sim, EVENT_GONE);
    assert_int_equal(world_fixture_bodies(sim, BODY_PICKUP), 0);
    assert_int_equal(sim->scene->seats[0].special, PICKUP_MISSILE);
}

static void a_special_does_not_score_for_the_next_player_in_its_seat(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "tank", (Point){70, 5}, "'speed':0"));
    fire_special(sim, PICKUP_MISSILE);
    world_leave(sim->world, 0);
    world_join(sim->world, 0, 99);
    assert_int_equal(world_fixture_await(sim, EVENT_KILL).seat, NO_SEAT);
    assert_int_equal(sim->scene->seats[0].score, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(the_line_sweeps_the_whole_height_and_strikes_each_enemy_once),
        WORLD_FIXTURE_TEST(the_line_wipes_out_bullets),
        WORLD_FIXTURE_TEST(the_laser_strikes_the_ships_whole_row_at_once_and_no_other),
        WORLD_FIXTURE_TEST(a_missile_homes_in_on_one_enemy_and_its_kill_scores),
        WORLD_FIXTURE_TEST(a_held_button_fires_twice_a_second_until_the_charges_are_spent),
        WORLD_FIXTURE_TEST(a_power_up_supplies_the_whole_crew_and_a_new_kind_replaces_the_old),
        WORLD_FIXTURE_TEST(an_extra_life_goes_to_the_whole_crew),
        WORLD_FIXTURE_TEST(a_power_up_that_is_missed_drifts_away),
        WORLD_FIXTURE_TEST(a_special_does_not_score_for_the_next_player_in_its_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
