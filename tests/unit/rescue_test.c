#include "server/sim/world_internal.h"
#include "tests/support/world_fixture.h"

/* Seat 0 has one life, and is rammed at 4.3 s and every 15 s after. Seat 1 flies ten rows above. */
static void lose_a_player(WorldFixture *sim)
{
    sim->def.lives = 1;
    sim->mechanics.rescue = (RescueRules){60, 120, 200, 250, 0};
    sim->mechanics.gun = (GunRules){2, 0, {{24, 1, 1}, {24, 1, 2}}};
    WORLD_FIXTURE_START(sim, 2, power_up_at(sim, 1, "gun", (Point){8, 24}),
                        enemy_at(sim, 4, "basic", (Point){4, 23}, "'count':3,'interval':15"));
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(sim->scene->seats[0].state, SEAT_OUT);
}

static BodyId beacon_of(const WorldFixture *sim, int seat)
{
    assert_int_not_equal(sim->scene->seats[seat].beacon, 0);
    return (BodyId)(sim->scene->seats[seat].beacon - 1);
}

static Event fly_to_the_beacon(WorldFixture *sim, int seat)
{
    sim->inputs[seat].crown = (uint8_t)(1 + world_fixture_body_at(sim, beacon_of(sim, 0)).y);
    Event rescue = world_fixture_await(sim, EVENT_RESCUE);
    sim->inputs[seat].crown = 1;
    return rescue;
}

static void the_crown_alone_reaches_a_beacon_and_shares_the_rescuers_gun(void **state)
{
    WorldFixture *sim = *state;

    lose_a_player(sim);
    Event rescue = fly_to_the_beacon(sim, 1);
    assert_int_equal(rescue.seat, 1);
    assert_int_equal(rescue.value, 0);
    assert_int_equal(sim->scene->seats[0].state, SEAT_FLYING);
    assert_int_equal(sim->scene->seats[0].lives, 1);
    assert_int_equal(sim->scene->seats[0].beacon, 0);
    assert_int_equal(sim->scene->seats[0].gun_step, 1);
    assert_true(seat_is_shielded(&sim->scene->seats[1], world_tick(sim->world)));
    assert_int_equal(sim->scene->seats[1].rescues, 1);
    assert_int_equal(sim->scene->seats[1].score, 250);
}

static void each_rescue_delays_the_next_beacon_up_to_a_limit(void **state)
{
    static const int delays[] = {60, 180, 200};
    WorldFixture *sim = *state;

    lose_a_player(sim);
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        if (i > 0) {
            world_fixture_await(sim, EVENT_SHIP_HIT);
        }
        assert_int_equal(
            ticks_since(world_tick(sim->world), sim->scene->bodies[beacon_of(sim, 0)].appears),
            delays[i]);
        fly_to_the_beacon(sim, 1);
    }
}

static void a_beacon_that_is_missed_comes_again_and_goes_with_its_player(void **state)
{
    WorldFixture *sim = *state;

    lose_a_player(sim);
    world_fixture_await(sim, EVENT_BEACON);
    assert_int_equal(world_fixture_count(sim, EVENT_BEACON), 2);
    assert_int_equal(world_fixture_bodies(sim, BODY_PICKUP), 1);
    assert_true(scene_has(sim->scene, beacon_of(sim, 0)));

    world_leave(sim->world, 0);
    world_fixture_step(sim);
    assert_int_equal(world_fixture_bodies(sim, BODY_PICKUP), 0);
    world_join(sim->world, 0, 1);
    world_fixture_step(sim);
    assert_true(scene_has(sim->scene, beacon_of(sim, 0)));
}

static void a_visitor_cannot_rescue_until_it_counts(void **state)
{
    WorldFixture *sim = *state;

    sim->mechanics.member_ticks = 15 * TICKS_PER_SECOND;
    lose_a_player(sim);
    world_join(sim->world, 2, 3);
    sim->inputs[2].crown = (uint8_t)(1 + world_fixture_body_at(sim, beacon_of(sim, 0)).y);
    sim->inputs[1].crown = 1;
    /* It counts once it has played half of so young a run, which is after the beacon has reached
     * it. */
    world_fixture_run_to(sim, 2 * world_fixture_tick(sim) - 5);
    assert_true(boxes_overlap(
        body_box(&sim->scene->bodies[beacon_of(sim, 0)], &sim->stages->assets,
                 world_tick(sim->world)),
        sprite_box(&sim->stages->assets, sim->stages->assets.ship, world_fixture_ship_at(sim, 2))));
    assert_int_equal(sim->scene->seats[0].state, SEAT_OUT);
    world_fixture_run_to(sim, world_fixture_tick(sim) + 10);
    assert_int_equal(sim->scene->seats[2].rescues, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(the_crown_alone_reaches_a_beacon_and_shares_the_rescuers_gun),
        WORLD_FIXTURE_TEST(each_rescue_delays_the_next_beacon_up_to_a_limit),
        WORLD_FIXTURE_TEST(a_beacon_that_is_missed_comes_again_and_goes_with_its_player),
        WORLD_FIXTURE_TEST(a_visitor_cannot_rescue_until_it_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
