#include "server/sim/checkpoint.h"
#include "tests/support/random_play.h"

enum { NUMBER_MAX = 1 << 16 };

typedef struct SavedNumbers {
    size_t count, next;
    uint64_t numbers[NUMBER_MAX];
} SavedNumbers;

static void write_number(void *context, uint64_t value)
{
    SavedNumbers *saved = context;

    assert_true(saved->count < NUMBER_MAX);
    saved->numbers[saved->count++] = value;
}

static uint64_t read_number(void *context)
{
    SavedNumbers *saved = context;
    return saved->next < saved->count ? saved->numbers[saved->next++] : 0;
}

static void save(SavedNumbers *saved, const World *world)
{
    saved->count = 0;
    world_save(world, write_number, saved);
}

static bool load(SavedNumbers *saved, World *world, const RunDef *def)
{
    saved->next = 0;
    world_restart(world, def);
    return world_load(world, read_number, saved);
}

static void a_world_loaded_at_any_tick_goes_on_exactly_as_the_saved_one(void **state)
{
    WorldFixture *sim = *state;
    SavedNumbers *saved = arena_allocate(&sim->files->arena, 1, sizeof *saved);
    Random random = {.seed = 8};

    for (uint64_t run = 0; run < 3 * MODE_COUNT; run++) {
        sim->def.lives = (uint32_t)(run / MODE_COUNT);
        sim->def.first_tick = UINT32_MAX - 1000 * (Tick)run;
        random_play_start(sim, (Mode)(run % MODE_COUNT), run);
        World *copy = world_create(&sim->def, sim->events);
        while (world_fixture_tick(sim) < 100 * TICKS_PER_SECOND) {
            save(saved, sim->world);
            assert_true(load(saved, copy, &sim->def));
            assert_int_equal(saved->next, saved->count);
            for (int left = 1 + random_below(&random, 200); left > 0; left--) {
                random_play_step(sim, sim->world);
                random_play_step(sim, copy);
            }
            assert_int_equal(world_hash(copy), world_hash(sim->world));
        }
        world_destroy(copy);
    }
}

static void assert_refused(SavedNumbers *saved, WorldFixture *sim, uint64_t fresh_hash)
{
    assert_false(load(saved, sim->world, &sim->def));
    assert_int_equal(world_hash(sim->world), fresh_hash);
}

static void a_damaged_or_short_checkpoint_is_refused_and_leaves_a_fresh_world(void **state)
{
    static const uint64_t flips[] = {1, 0x80, UINT64_C(1) << 31, UINT64_C(1) << 63, UINT64_MAX};
    WorldFixture *sim = *state;
    SavedNumbers *saved = arena_allocate(&sim->files->arena, 1, sizeof *saved);

    sim->def.lives = 0;
    random_play_start(sim, MODE_CAMPAIGN, 555);
    while (sim->scene->run.boss_health == 0 || world_fixture_bodies(sim, BODY_BULLET) == 0) {
        random_play_step(sim, sim->world);
    }
    save(saved, sim->world);
    world_restart(sim->world, &sim->def);
    uint64_t fresh_hash = world_hash(sim->world);

    for (size_t i = 0; i < saved->count; i++) {
        for (size_t flip = 0; flip < COUNT_OF(flips); flip++) {
            saved->numbers[i] ^= flips[flip];
            assert_refused(saved, sim, fresh_hash);
            saved->numbers[i] ^= flips[flip];
        }
    }
    assert_true(load(saved, sim->world, &sim->def));
    while (saved->count-- > 0) {
        assert_refused(saved, sim, fresh_hash);
    }
}

static uint64_t read_noise(void *context)
{
    Random *random = context;
    uint64_t noise = splitmix(random->seed, ++random->draws);
    return noise >> (noise % 64);
}

static void noise_is_refused(void **state)
{
    WorldFixture *sim = *state;

    world_fixture_start_mode(sim, MODE_ENDLESS, 0);
    for (uint64_t seed = 0; seed < 200; seed++) {
        assert_false(world_load(sim->world, read_noise, &(Random){.seed = seed}));
    }
    world_fixture_await(sim, EVENT_SPAWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_world_loaded_at_any_tick_goes_on_exactly_as_the_saved_one),
        WORLD_FIXTURE_TEST(a_damaged_or_short_checkpoint_is_refused_and_leaves_a_fresh_world),
        WORLD_FIXTURE_TEST(noise_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
