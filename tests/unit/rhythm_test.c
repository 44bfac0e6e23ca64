#include "server/sim/endless.h"
#include "tests/support/rig_fixture.h"
#include "tools/authoring/dry_run.h"

enum {
    SEEDS = 1000,
    DRY_RUN_SEEDS = 20,
    BOSSES = 4,
    ROSTER_SIZE = 8,
    REST_TICKS = SECONDS(4),
    RESTS_MIN = 4,
};

typedef Wave (*Generator)(uint64_t seed, uint64_t number, uint32_t roster_size);

/* Counts a rest only if the waves since the last one grew, and ended on their largest. */
static int rests_after_peaks(Generator generate, uint64_t seed, uint64_t boss)
{
    int rests = 0;
    int quiet_ticks = 0;
    int first_ships = 0;
    int last_ships = 0;
    bool rising = true;

    for (uint64_t number = boss - WAVES_PER_BOSS + 1; number <= boss; number++) {
        Wave wave = generate(seed, number, ROSTER_SIZE);
        quiet_ticks += wave.pause_ticks;
        if (wave.kind == WAVE_POWER_UP) {
            continue;
        }
        if (first_ships == 0 || (quiet_ticks >= REST_TICKS && wave.ships < last_ships) ||
            wave.kind == WAVE_BOSS) {
            rests += rising && last_ships > first_ships && quiet_ticks >= REST_TICKS;
            first_ships = last_ships = wave.ships;
            rising = true;
        }
        rising = rising && wave.ships >= last_ships;
        last_ships = wave.ships;
        quiet_ticks = 0;
    }
    return rests;
}

static bool meets_pacing_rules(Generator generate, uint64_t seed, uint64_t boss)
{
    return generate(seed, boss, ROSTER_SIZE).kind == WAVE_BOSS &&
           rests_after_peaks(generate, seed, boss) >= RESTS_MIN &&
           (generate(seed, boss - 1, ROSTER_SIZE).kind == WAVE_POWER_UP ||
            generate(seed, boss - 2, ROSTER_SIZE).kind == WAVE_POWER_UP);
}

TEST(rhythm_rests_after_four_peaks_and_arms_the_crew_before_each_boss)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        for (uint64_t boss = 1; boss <= BOSSES; boss++) {
            assert_true(meets_pacing_rules(rhythm_wave, seed, boss * WAVES_PER_BOSS));
        }
        assert_true(meets_pacing_rules(rhythm_wave, seed, WAVE_MAX - WAVE_MAX % WAVES_PER_BOSS));
    }
}

TEST(plain_endless_seldom_does)
{
    int kept = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        kept += meets_pacing_rules(endless_wave, seed, WAVES_PER_BOSS);
    }
    assert_true(kept < SEEDS / 20);
}

TEST(rhythm_takes_its_enemies_and_their_paths_from_endless)
{
    for (uint64_t number = 1; number <= 300; number++) {
        Wave plain = endless_wave(555, number, ROSTER_SIZE);
        Wave directed = rhythm_wave(555, number, ROSTER_SIZE);
        assert_int_equal(directed.sprite, plain.sprite);
        assert_int_equal(directed.height, plain.height);
        assert_int_equal(directed.pattern, plain.pattern);
        assert_int_equal(directed.speed, plain.speed);
    }
}

static void assert_pacing_in_play(const Stage *stage, uint64_t seed)
{
    DryRunDef def = dry_run_for_level(stage);
    def.run.mode = MODE_RHYTHM;
    def.run.seed = seed;
    def.duration_ticks = MINUTES(5);

    DryRun *dry_run = dry_run_create(&def);
    const RunStatus *run = &world_scene(dry_run->world)->run;
    Tick last_threat = 0;
    uint64_t last_power_up_wave = 0;
    int rests = 0;

    while (run->wave < WAVES_PER_BOSS && dry_run_step(dry_run)) {
        Tick now = world_tick(dry_run->world);
        for (int i = 0; i < dry_run->events->count; i++) {
            EventKind kind = dry_run->events->items[i].kind;
            if (kind == EVENT_SPAWN) {
                rests += last_threat != 0 && ticks_since(last_threat, now) >= REST_TICKS;
                last_threat = now;
            } else if (kind == EVENT_PICKUP) {
                last_power_up_wave = run->wave;
            }
        }
    }
    assert_int_not_equal(run->boss_health, 0);
    assert_true(rests >= RESTS_MIN);
    assert_true(last_power_up_wave >= WAVES_PER_BOSS - 2);
    dry_run_destroy(dry_run);
}

TEST(the_simulation_plays_the_rests_and_the_power_up)
{
    Content *content = load_shipped(NULL);

    for (uint64_t seed = 0; seed < DRY_RUN_SEEDS; seed++) {
        assert_pacing_in_play(content_mode(content, MODE_RHYTHM).stages, seed);
    }
    content_release(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rhythm_rests_after_four_peaks_and_arms_the_crew_before_each_boss),
        cmocka_unit_test(plain_endless_seldom_does),
        cmocka_unit_test(rhythm_takes_its_enemies_and_their_paths_from_endless),
        cmocka_unit_test(the_simulation_plays_the_rests_and_the_power_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
