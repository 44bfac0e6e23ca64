#include "server/sim/checkpoint.h"
#include "tests/support/brawl.h"

enum { NUMBER_MAX = 1 << 16 };

typedef struct Tape {
    size_t count, next;
    uint64_t numbers[NUMBER_MAX];
} Tape;

static void write_number(void *context, uint64_t value)
{
    Tape *tape = context;

    assert_true(tape->count < NUMBER_MAX);
    tape->numbers[tape->count++] = value;
}

static uint64_t read_number(void *context)
{
    Tape *tape = context;
    return tape->next < tape->count ? tape->numbers[tape->next++] : 0;
}

static void save(Tape *tape, const World *world)
{
    tape->count = 0;
    world_save(world, write_number, tape);
}

static bool load(Tape *tape, World *world, const RunDef *def)
{
    tape->next = 0;
    world_restart(world, def);
    return world_load(world, read_number, tape);
}

static void a_world_loaded_at_any_tick_goes_on_exactly_as_the_saved_one(void **state)
{
    Flight *flight = *state;
    Tape *tape = arena_allocate(&flight->desk->arena, 1, sizeof *tape);
    Random random = {.seed = 8};

    for (uint64_t run = 0; run < 3 * MODE_COUNT; run++) {
        flight->def.lives = (uint32_t)(run / MODE_COUNT);
        flight->def.first_tick = UINT32_MAX - 1000 * (Tick)run;
        brawl_start(flight, (Mode)(run % MODE_COUNT), run);
        World *copy = world_create(&flight->def, flight->events);
        while (flight_tick(flight) < 100 * TICKS_PER_SECOND) {
            save(tape, flight->world);
            assert_true(load(tape, copy, &flight->def));
            assert_int_equal(tape->next, tape->count);
            for (int left = 1 + random_below(&random, 200); left > 0; left--) {
                brawl_step(flight, flight->world);
                brawl_step(flight, copy);
            }
            assert_int_equal(world_hash(copy), world_hash(flight->world));
        }
        world_destroy(copy);
    }
}

static void assert_refused(Tape *tape, Flight *flight, uint64_t fresh_hash)
{
    assert_false(load(tape, flight->world, &flight->def));
    assert_int_equal(world_hash(flight->world), fresh_hash);
}

static void a_damaged_or_short_checkpoint_is_refused_and_leaves_a_fresh_world(void **state)
{
    static const uint64_t flips[] = {1, 0x80, UINT64_C(1) << 31, UINT64_C(1) << 63, UINT64_MAX};
    Flight *flight = *state;
    Tape *tape = arena_allocate(&flight->desk->arena, 1, sizeof *tape);

    flight->def.lives = 0;
    brawl_start(flight, MODE_CAMPAIGN, 555);
    while (flight->scene->run.boss_health == 0 || flight_bodies(flight, BODY_BULLET) == 0) {
        brawl_step(flight, flight->world);
    }
    save(tape, flight->world);
    world_restart(flight->world, &flight->def);
    uint64_t fresh_hash = world_hash(flight->world);

    for (size_t i = 0; i < tape->count; i++) {
        for (size_t flip = 0; flip < COUNT_OF(flips); flip++) {
            tape->numbers[i] ^= flips[flip];
            assert_refused(tape, flight, fresh_hash);
            tape->numbers[i] ^= flips[flip];
        }
    }
    assert_true(load(tape, flight->world, &flight->def));
    while (tape->count-- > 0) {
        assert_refused(tape, flight, fresh_hash);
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
    Flight *flight = *state;

    flight_start_mode(flight, MODE_ENDLESS, 0);
    for (uint64_t seed = 0; seed < 200; seed++) {
        assert_false(world_load(flight->world, read_noise, &(Random){.seed = seed}));
    }
    flight_await(flight, EVENT_SPAWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(a_world_loaded_at_any_tick_goes_on_exactly_as_the_saved_one),
        FLIGHT_TEST(a_damaged_or_short_checkpoint_is_refused_and_leaves_a_fresh_world),
        FLIGHT_TEST(noise_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
