#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/survival_fixture.h"

enum { INTERVAL_TICKS = 30, ACTIVE_THRESHOLD = 12, SAFE_DISTANCE = 30 };

static int ticks_to_next_spawn(SurvivalFixture *survival)
{
    Tick before = world_tick(survival->world);
    survival_fixture_await(survival, EVENT_SPAWN);
    return ticks_since(before, world_tick(survival->world));
}

static void spawning_slows_above_the_active_threshold_and_recovers_below_it(void **state)
{
    SurvivalFixture *survival = *state;

    assert_int_equal(survival->rules->active_threshold, ACTIVE_THRESHOLD);
    survival->rules->spawn_interval_ticks = INTERVAL_TICKS;
    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = 100});
    survival_fixture_await(survival, EVENT_SPAWN);
    for (int live = 1; live < 60; live++) {
        int over = max_int(live - ACTIVE_THRESHOLD, 0);
        assert_int_equal(survival->world->tracker.live, live);
        assert_int_equal(ticks_to_next_spawn(survival),
                         INTERVAL_TICKS + over * INTERVAL_TICKS / 10);
    }
    survival_fixture_kill_all(survival);
    survival_fixture_await(survival, EVENT_SPAWN);
    assert_int_equal(ticks_to_next_spawn(survival), INTERVAL_TICKS);
}

static Box entry_box(const SurvivalFixture *survival, Event event)
{
    return sprite_box(&survival->stage.assets, event.sprite,
                      (Point){event.motion.x, event.motion.y});
}

static void assert_entries_avoid(SurvivalFixture *survival, const Point *ships, int ship_count)
{
    unsigned sides = 0;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = 100, .ships = ship_count});
    for (int seat = 0; seat < ship_count; seat++) {
        survival->world->players[seat].ship = ship_at(ships[seat]);
    }
    for (int i = 0; i < 40; i++) {
        Box box = entry_box(survival, survival_fixture_await(survival, EVENT_SPAWN));
        assert_false(boxes_overlap(box, GRID_BOX));
        for (int seat = 0; seat < ship_count; seat++) {
            Point ship = box_centre(crew_ship_box(survival->world, seat));
            assert_true(distance_squared(box_centre(box), ship) >= SAFE_DISTANCE * SAFE_DISTANCE);
        }
        sides |= 1U << (box_centre(box).y < GRID_HEIGHT / 2);
        survival_fixture_kill_all(survival);
    }
    assert_int_equal(sides, 3);
}

static void enemies_enter_at_several_points_and_far_from_every_ship(void **state)
{
    for (int x = 0; x <= 75; x += 15) {
        for (int y = 5; y <= 43; y += 19) {
            assert_entries_avoid(*state, &(Point){x, y}, 1);
        }
    }
    assert_entries_avoid(*state, (Point[]){{70, 8}, {70, 40}, {45, 24}}, 3);
}

static void only(SurvivalFixture *survival, HordeRole role)
{
    survival->rules->basic_per_wave = role == HORDE_BASIC;
    survival->rules->fast_per_wave = role == HORDE_FAST;
    survival->guns_jammed = true;
    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 1});
}

/* Once an enemy is on its way, moves the ship to the corner that is furthest from its line. */
static void step_aside(SurvivalFixture *survival)
{
    Event spawn = survival_fixture_await(survival, EVENT_SPAWN);
    survival_fixture_run(survival, 2 * LEAD_TICKS);
    survival->world->players[0].ship = ship_at((Point){0, spawn.motion.y < 26 ? 5 : 43});
}

static void a_basic_enemy_homes_in_and_ramming_it_counts_as_a_kill(void **state)
{
    SurvivalFixture *survival = *state;

    only(survival, HORDE_BASIC);
    step_aside(survival);
    for (int tick = 0; survival->seen[EVENT_KILL] == 0; tick++) {
        assert_true(
            boxes_overlap(bodies_box(survival->world, 0, world_tick(survival->world)), GRID_BOX));
        assert_true(tick < SECONDS(10));
        survival_fixture_run(survival, 1);
    }
    assert_int_equal(survival->seen[EVENT_SHIP_HIT], 1);
    assert_int_equal(survival_fixture_await(survival, EVENT_WAVE_START).value, 2);
}

static void an_enemy_that_leaves_comes_round_again_with_notice_and_its_wounds(void **state)
{
    SurvivalFixture *survival = *state;

    only(survival, HORDE_FAST);
    step_aside(survival);
    survival->world->enemies[0].health = 7;

    Event again = survival_fixture_await(survival, EVENT_COURSE);
    Tick now = world_tick(survival->world);
    assert_false(boxes_overlap(bodies_box(survival->world, again.body, now), GRID_BOX));
    assert_int_equal(again.motion.start, now + LEAD_TICKS);

    survival_fixture_run(survival, 2 * LEAD_TICKS);
    assert_true(boxes_overlap(bodies_box(survival->world, 0, now + 2 * LEAD_TICKS), GRID_BOX));
    assert_int_equal(survival->world->enemies[0].health, 7);
    assert_int_equal(survival->seen[EVENT_SPAWN], 1);
    assert_int_equal(survival->scene->run.kills_left, 1);
}

static uint32_t health_at(SurvivalFixture *survival, uint64_t wave, int ships)
{
    survival_fixture_begin(survival, (SurvivalFixtureDef){.wave = wave, .ships = ships});
    Event spawn = survival_fixture_await(survival, EVENT_SPAWN);
    return survival->world->enemies[spawn.body].health /
           survival->stage.enemies[spawn.enemy].health;
}

static void health_compounds_with_the_wave_and_grows_with_the_crew(void **state)
{
    SurvivalFixture *survival = *state;

    survival->rules->health_percent_per_wave = 100;
    survival->rules->health_percent_per_ship = 50;
    assert_int_equal(health_at(survival, 1, 1), 1);
    assert_int_equal(health_at(survival, 4, 1), 8);
    assert_int_equal(health_at(survival, 4, 3), 16);
    assert_int_equal(health_at(survival, WAVE_MAX, 1), 1000);

    survival->rules->health_percent_per_wave = 0;
    assert_int_equal(health_at(survival, WAVE_MAX, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SURVIVAL_FIXTURE_TEST(spawning_slows_above_the_active_threshold_and_recovers_below_it),
        SURVIVAL_FIXTURE_TEST(enemies_enter_at_several_points_and_far_from_every_ship),
        SURVIVAL_FIXTURE_TEST(a_basic_enemy_homes_in_and_ramming_it_counts_as_a_kill),
        SURVIVAL_FIXTURE_TEST(an_enemy_that_leaves_comes_round_again_with_notice_and_its_wounds),
        SURVIVAL_FIXTURE_TEST(health_compounds_with_the_wave_and_grows_with_the_crew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
