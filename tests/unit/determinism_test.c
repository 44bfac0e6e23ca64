/*
 * The same seed and inputs give the same world everywhere; tests/compilers runs this under gcc and
 * clang. The pins of rules 1 are the release's, and never move. A new mechanic or a new number in a
 * checkpoint moves the others: copy the rows that the failure prints, unless those rules have been
 * released. Then their journals must still verify, and the change needs a version of its own.
 */
#include "tests/support/random_play.h"

#include <inttypes.h>

enum { RUN_TICKS = 120 * TICKS_PER_SECOND, TICKS_BETWEEN_HASHES = 20 };

typedef struct Pin {
    const char *mode;
    uint64_t hash;
} Pin;

static const Pin pins[MODE_COUNT] = {
    {"endless", 0x857046caff38da81},  {"rhythm", 0x480a71d9cf846dd8},
    {"survival", 0x0752f33f9f4ae196}, {"campaign", 0x2aa7ce5e244fe9a7},
    {"classic", 0x861a1d867bcb31cd},
};

static const Pin pins_of_rules_1[] = {
    {"endless", 0x9977d0599e2dfaa7},
    {"rhythm", 0x0f3448544ef8b948},
    {"survival", 0xce0ab2c7e18c5431},
    {"campaign", 0xb554b3c749b72f6f},
};

/* One run with lives to lose, and one with unlimited lives. Notes which events they had. */
static uint64_t hash_of_runs(WorldFixture *sim, Mode mode, bool seen[static EVENT_KIND_COUNT])
{
    uint64_t hash = 0;

    for (uint32_t lives = 0; lives <= 1; lives++) {
        sim->def.lives = lives;
        random_play_start(sim, mode, 555 + lives);
        for (int tick = 1; tick <= RUN_TICKS; tick++) {
            random_play_step(sim, sim->world);
            for (int i = 0; i < sim->events->count; i++) {
                seen[sim->events->items[i].kind] = true;
            }
            if (tick % TICKS_BETWEEN_HASHES == 0) {
                hash = hash_add(hash, world_hash(sim->world));
            }
        }
    }
    return hash;
}

static void assert_pinned(WorldFixture *sim, const Pin *expected, Mode count,
                          bool seen[static EVENT_KIND_COUNT])
{
    int moved = 0;

    for (Mode mode = 0; mode < count; mode++) {
        uint64_t hash = hash_of_runs(sim, mode, seen);
        assert_string_equal(expected[mode].mode, mode_name(mode));
        if (hash != expected[mode].hash) {
            print_error("    {\"%s\", 0x%016" PRIx64 "},\n", mode_name(mode), hash);
            moved++;
        }
    }
    assert_int_equal(moved, 0);
}

static void the_same_seed_and_inputs_give_the_pinned_world_in_every_mode(void **state)
{
    WorldFixture *sim = *state;
    bool seen[EVENT_KIND_COUNT] = {0};

    assert_pinned(sim, pins, MODE_COUNT, seen);
    sim->is_rules_1 = true;
    assert_pinned(sim, pins_of_rules_1, COUNT_OF(pins_of_rules_1), seen);
    /* The pins are worth only as much of the rules as these runs reach. */
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (!seen[kind] && kind != EVENT_STUCK && kind != EVENT_LIMIT) {
            fail_msg("no run had a %s", event_name(kind));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(the_same_seed_and_inputs_give_the_pinned_world_in_every_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
