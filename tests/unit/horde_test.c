#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/siege.h"

enum { INTERVAL_TICKS = 30, ACTIVE_THRESHOLD = 12, SAFE_DISTANCE = 30 };

static int ticks_to_next_spawn(Siege *siege)
{
    Tick before = world_tick(siege->world);
    siege_await(siege, EVENT_SPAWN);
    return ticks_since(before, world_tick(siege->world));
}

static void spawning_slows_above_the_active_threshold_and_recovers_below_it(void **state)
{
    Siege *siege = *state;

    assert_int_equal(siege->rules->active_threshold, ACTIVE_THRESHOLD);
    siege->rules->spawn_interval_ticks = INTERVAL_TICKS;
    siege_begin(siege, (SiegeDef){.wave = 100});
    siege_await(siege, EVENT_SPAWN);
    for (int live = 1; live < 60; live++) {
        int over = max_int(live - ACTIVE_THRESHOLD, 0);
        assert_int_equal(siege->world->tracker.live, live);
        assert_int_equal(ticks_to_next_spawn(siege), INTERVAL_TICKS + over * INTERVAL_TICKS / 10);
    }
    siege_kill_all(siege);
    siege_await(siege, EVENT_SPAWN);
    assert_int_equal(ticks_to_next_spawn(siege), INTERVAL_TICKS);
}

static Box entry_box(const Siege *siege, Event event)
{
    return sprite_box(&siege->stage.assets, event.sprite, (Point){event.motion.x, event.motion.y});
}

static void assert_entries_avoid(Siege *siege, const Point *ships, int ship_count)
{
    unsigned sides = 0;

    siege_begin(siege, (SiegeDef){.wave = 100, .ships = ship_count});
    for (int seat = 0; seat < ship_count; seat++) {
        siege->world->players[seat].ship = ship_at(ships[seat]);
    }
    for (int i = 0; i < 40; i++) {
        Box box = entry_box(siege, siege_await(siege, EVENT_SPAWN));
        assert_false(boxes_overlap(box, GRID_BOX));
        for (int seat = 0; seat < ship_count; seat++) {
            Point ship = box_centre(crew_ship_box(siege->world, seat));
            assert_true(distance_squared(box_centre(box), ship) >= SAFE_DISTANCE * SAFE_DISTANCE);
        }
        sides |= 1U << (box_centre(box).y < GRID_HEIGHT / 2);
        siege_kill_all(siege);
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

static void only(Siege *siege, HordeRole role)
{
    siege->rules->basic_per_wave = role == HORDE_BASIC;
    siege->rules->fast_per_wave = role == HORDE_FAST;
    siege->guns_jammed = true;
    siege_begin(siege, (SiegeDef){.ships = 1});
}

/* Once an enemy is on its way, moves the ship to the corner that is furthest from its line. */
static void step_aside(Siege *siege)
{
    Event spawn = siege_await(siege, EVENT_SPAWN);
    siege_run(siege, 2 * LEAD_TICKS);
    siege->world->players[0].ship = ship_at((Point){0, spawn.motion.y < 26 ? 5 : 43});
}

static void a_basic_enemy_homes_in_and_ramming_it_counts_as_a_kill(void **state)
{
    Siege *siege = *state;

    only(siege, HORDE_BASIC);
    step_aside(siege);
    for (int tick = 0; siege->seen[EVENT_KILL] == 0; tick++) {
        assert_true(boxes_overlap(bodies_box(siege->world, 0, world_tick(siege->world)), GRID_BOX));
        assert_true(tick < SECONDS(10));
        siege_run(siege, 1);
    }
    assert_int_equal(siege->seen[EVENT_SHIP_HIT], 1);
    assert_int_equal(siege_await(siege, EVENT_WAVE_START).value, 2);
}

static void an_enemy_that_leaves_comes_round_again_with_notice_and_its_wounds(void **state)
{
    Siege *siege = *state;

    only(siege, HORDE_FAST);
    step_aside(siege);
    siege->world->enemies[0].health = 7;

    Event again = siege_await(siege, EVENT_COURSE);
    Tick now = world_tick(siege->world);
    assert_false(boxes_overlap(bodies_box(siege->world, again.body, now), GRID_BOX));
    assert_int_equal(again.motion.start, now + LEAD_TICKS);

    siege_run(siege, 2 * LEAD_TICKS);
    assert_true(boxes_overlap(bodies_box(siege->world, 0, now + 2 * LEAD_TICKS), GRID_BOX));
    assert_int_equal(siege->world->enemies[0].health, 7);
    assert_int_equal(siege->seen[EVENT_SPAWN], 1);
    assert_int_equal(siege->scene->run.kills_left, 1);
}

static uint32_t health_at(Siege *siege, uint64_t wave, int ships)
{
    siege_begin(siege, (SiegeDef){.wave = wave, .ships = ships});
    Event spawn = siege_await(siege, EVENT_SPAWN);
    return siege->world->enemies[spawn.body].health / siege->stage.enemies[spawn.enemy].health;
}

static void health_compounds_with_the_wave_and_grows_with_the_crew(void **state)
{
    Siege *siege = *state;

    siege->rules->health_percent_per_wave = 100;
    siege->rules->health_percent_per_ship = 50;
    assert_int_equal(health_at(siege, 1, 1), 1);
    assert_int_equal(health_at(siege, 4, 1), 8);
    assert_int_equal(health_at(siege, 4, 3), 16);
    assert_int_equal(health_at(siege, WAVE_MAX, 1), 1000);

    siege->rules->health_percent_per_wave = 0;
    assert_int_equal(health_at(siege, WAVE_MAX, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SIEGE_TEST(spawning_slows_above_the_active_threshold_and_recovers_below_it),
        SIEGE_TEST(enemies_enter_at_several_points_and_far_from_every_ship),
        SIEGE_TEST(a_basic_enemy_homes_in_and_ramming_it_counts_as_a_kill),
        SIEGE_TEST(an_enemy_that_leaves_comes_round_again_with_notice_and_its_wounds),
        SIEGE_TEST(health_compounds_with_the_wave_and_grows_with_the_crew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
