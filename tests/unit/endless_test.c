#include "server/sim/endless.h"
#include "shared/patterns.h"
#include "tests/support/world_fixture.h"

#include <stdlib.h>

enum { ROSTER = 8, SEEDS = 2000 };

/* The waves before the first boss. */
typedef struct Opening {
    int enemies, power_ups, ticks;
} Opening;

static Opening opening_of(uint64_t seed)
{
    Opening opening = {0};

    for (uint64_t number = 1; number < WAVES_PER_BOSS; number++) {
        Wave wave = endless_wave(seed, number, ROSTER);
        int ships = wave.kind == WAVE_ENEMY ? wave.ships : 0;
        opening.enemies += ships;
        opening.power_ups += wave.kind == WAVE_POWER_UP;
        opening.ticks += wave.pause_ticks + max_int(ships - 1, 0) * TICKS_PER_SECOND;
    }
    return opening;
}

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int percentile(int samples[static SEEDS], int percent)
{
    qsort(samples, SEEDS, sizeof *samples, compare);
    return samples[SEEDS * percent / 100];
}

TEST(the_generator_is_splitmix64)
{
    assert_int_equal(splitmix(0, 1), 0xE220A8397B1DCDAF);
    assert_int_equal(splitmix(0, 2), 0x6E789E6AA1B965F4);
    assert_int_equal(splitmix(0, 3), 0x06C45D188009454F);
}

TEST(a_wave_is_read_from_its_twenty_digits)
{
    /* The first two outputs above end in these ten digits each. */
    Wave wave = endless_wave(0, 1, ROSTER);

    assert_string_equal(wave.digits, "66586075352194355700");
    assert_int_equal(wave.kind, WAVE_ENEMY);
    assert_int_equal(wave.sprite, 66 % ROSTER);
    assert_int_equal(wave.pause_ticks, 150);
    assert_int_equal(wave.height, 7);
    assert_int_equal(wave.pattern, 2);
    assert_int_equal(wave.ships, 3);
    assert_int_equal(wave.speed, 20);
}

TEST(the_default_seed_opens_with_74_enemies_and_3_power_ups_in_130_seconds)
{
    Opening opening = opening_of(555);

    assert_int_equal(opening.enemies, 74);
    assert_int_equal(opening.power_ups, 3);
    assert_int_equal(opening.ticks, 130 * TICKS_PER_SECOND);
}

TEST(the_openings_of_2000_seeds_have_the_stated_percentiles)
{
    static const int expected[][4] = {{5, 65, 0, 106}, {50, 79, 2, 122}, {95, 93, 5, 140}};
    int enemies[SEEDS];
    int power_ups[SEEDS];
    int ticks[SEEDS];

    for (int seed = 0; seed < SEEDS; seed++) {
        Opening opening = opening_of((uint64_t)seed);
        enemies[seed] = opening.enemies;
        power_ups[seed] = opening.power_ups;
        ticks[seed] = opening.ticks;
    }
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        int exact = expected[i][3] * TICKS_PER_SECOND;
        assert_int_equal(percentile(enemies, expected[i][0]), expected[i][1]);
        assert_int_equal(percentile(power_ups, expected[i][0]), expected[i][2]);
        /* Stated in whole seconds, and pauses come in halves. */
        assert_in_range(percentile(ticks, expected[i][0]), exact - 30, exact + 30);
    }
}

TEST(the_median_speed_rises_from_block_to_block_as_stated)
{
    static const int tenths[] = {204, 276, 352, 389};
    int means[SEEDS];

    for (uint64_t block = 0; block < COUNT_OF(tenths); block++) {
        for (int seed = 0; seed < SEEDS; seed++) {
            int sum = 0;
            int count = 0;
            for (uint64_t i = 1; i <= WAVES_PER_BOSS; i++) {
                Wave wave = endless_wave((uint64_t)seed, block * WAVES_PER_BOSS + i, ROSTER);
                sum += wave.kind == WAVE_ENEMY ? wave.speed : 0;
                count += wave.kind == WAVE_ENEMY;
            }
            means[seed] = (int)divide_nearest(10 * sum, count);
        }
        assert_int_equal(percentile(means, 50), tenths[block]);
    }
}

static void the_world_plays_each_wave_when_and_where_its_number_says(void **state)
{
    WorldFixture *sim = *state;
    Tick due = 0;
    int spawned = 0;

    world_fixture_start_mode(sim, MODE_ENDLESS, 0);
    world_fixture_run_to(sim, 130 * TICKS_PER_SECOND);
    for (uint64_t number = 1; number < WAVES_PER_BOSS; number++) {
        Wave wave = endless_wave(555, number, ROSTER);
        due += (Tick)wave.pause_ticks;
        assert_int_equal(world_fixture_nth(sim, EVENT_WAVE_START, (int)number - 1).tick, due);
        for (int ship = 0; wave.kind == WAVE_ENEMY && ship < wave.ships; ship++) {
            Logged spawn = world_fixture_nth(sim, EVENT_SPAWN, spawned++);
            int room = PLAYFIELD_HEIGHT - sim->stages->assets.sprites[spawn.event.sprite].height;
            due += ship == 0 ? 0 : TICKS_PER_SECOND;
            assert_int_equal(spawn.tick, due);
            assert_int_equal(spawn.event.enemy,
                             sim->stages->rules.endless.enemies.kinds[wave.sprite]);
            assert_at(spawn.event.at, GRID_WIDTH, HUD_HEIGHT + (room * wave.height + 4) / 9);
            assert_int_equal(spawn.event.motion.shape, wave.pattern);
            assert_int_equal(spawn.event.motion.speed, wave.speed * SPEED_ONE);
        }
    }
    assert_int_equal(world_fixture_count(sim, EVENT_SPAWN), 74);
    assert_int_equal(world_fixture_count(sim, EVENT_PICKUP), 3);
}

static void no_wave_starts_during_a_boss_fight(void **state)
{
    WorldFixture *sim = *state;

    sim->def.start_wave = WAVES_PER_BOSS;
    world_fixture_start_mode(sim, MODE_ENDLESS, 0);
    assert_true(world_fixture_await(sim, EVENT_SPAWN).boss);
    world_fixture_run_to(sim, 300 * TICKS_PER_SECOND);
    assert_int_equal(world_fixture_count(sim, EVENT_WAVE_START), 1);

    world_fixture_kill_all(sim);
    Tick killed = world_fixture_tick(sim);
    assert_int_equal(world_fixture_await(sim, EVENT_WAVE_START).value, WAVES_PER_BOSS + 1);
    assert_in_range(world_fixture_tick(sim) - killed, TICKS_PER_SECOND, 5 * TICKS_PER_SECOND);
}

static void the_highest_wave_starts_at_once(void **state)
{
    WorldFixture *sim = *state;

    sim->def.start_wave = WAVE_MAX;
    world_fixture_start_mode(sim, MODE_ENDLESS, 1);
    assert_int_equal(world_fixture_await(sim, EVENT_WAVE_START).value, WAVE_MAX);
    assert_true(world_fixture_tick(sim) <= 5 * TICKS_PER_SECOND);
}

enum { LEAST_SWING = 18, FLOWN_PIXELS = 200 };

/* The furthest that one pattern strays from the whole of another's line, while on the grid. */
static int furthest_stray_squared(uint32_t pattern, uint32_t other)
{
    int furthest = 0;

    for (int flown = 0; flown < FLOWN_PIXELS; flown++) {
        Point at = pattern_offset(pattern, flown * FIX_ONE, LEAST_SWING);
        int nearest = at.x < -GRID_WIDTH ? 0 : INT32_MAX;
        for (int along = 0; along < FLOWN_PIXELS; along++) {
            Point there = pattern_offset(other, along * FIX_ONE, LEAST_SWING);
            nearest = min_int(nearest, distance_squared(at, there));
        }
        furthest = max_int(furthest, nearest);
    }
    return furthest;
}

TEST(any_two_of_the_ten_patterns_part_by_a_ships_height)
{
    for (uint32_t a = 0; a < PATTERN_COUNT; a++) {
        for (uint32_t b = 0; b < a; b++) {
            int apart = max_int(furthest_stray_squared(a, b), furthest_stray_squared(b, a));
            if (apart < 5 * 5) {
                fail_msg("patterns %u and %u look alike", a, b);
            }
        }
    }
}

TEST(every_pattern_crosses_the_grid_within_its_swing_and_never_jumps)
{
    for (uint32_t pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        Point last = {0, 0};
        for (int flown = 0; flown < FLOWN_PIXELS; flown++) {
            Point at = pattern_offset(pattern, flown * FIX_ONE, 40);
            assert_in_range(at.y, 0, 40);
            assert_at(pattern_offset(pattern, flown * FIX_ONE, -40), at.x, -at.y);
            assert_true(distance_squared(at, last) <= 4 * 4);
            assert_true(flown <= PATTERN_LAST_TURN || at.x < last.x);
            last = at;
        }
        assert_true(last.x < -GRID_WIDTH - 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(a_wave_is_read_from_its_twenty_digits),
        cmocka_unit_test(the_default_seed_opens_with_74_enemies_and_3_power_ups_in_130_seconds),
        cmocka_unit_test(the_openings_of_2000_seeds_have_the_stated_percentiles),
        cmocka_unit_test(the_median_speed_rises_from_block_to_block_as_stated),
        WORLD_FIXTURE_TEST(the_world_plays_each_wave_when_and_where_its_number_says),
        WORLD_FIXTURE_TEST(no_wave_starts_during_a_boss_fight),
        WORLD_FIXTURE_TEST(the_highest_wave_starts_at_once),
        cmocka_unit_test(any_two_of_the_ten_patterns_part_by_a_ships_height),
        cmocka_unit_test(every_pattern_crosses_the_grid_within_its_swing_and_never_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
