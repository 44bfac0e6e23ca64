/* sim_bench.c: the simulation alone, with four ships a world, in one world and in a server's 500.
 */
#include "server/content/level.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum {
    CREW = 4,
    START_WAVE = 121,
    RUN_TICKS = 120 * TICKS_PER_SECOND,
    RUNS = 500,
    HOLD_TICKS = 16,
};

typedef struct BenchWorld {
    World *world;
    Input inputs[SEAT_MAX];
} BenchWorld;

static void open_world(BenchWorld *bench, const Stage *stage, uint64_t seed, Events *events)
{
    RunDef def = {.stages = stage, .stage_count = 1, .seed = seed, .start_wave = START_WAVE};

    bench->world = world_create(&def, events);
    for (int seat = 0; seat < CREW; seat++) {
        world_join(bench->world, seat, (PlayerId)seat + 1);
    }
}

static void steer_at_random(BenchWorld *bench, Random *random)
{
    for (int seat = 0; seat < CREW; seat++) {
        bench->inputs[seat] = (Input){.buttons = (uint8_t)random_below(random, BUTTON_SHIFT),
                                      .crown = (uint8_t)random_below(random, GRID_HEIGHT + 1)};
    }
}

/* Plays `count` runs side by side, a tick of each in turn, as a server does. */
static void play(const Stage *stage, uint64_t first_seed, int count, Events *events)
{
    BenchWorld *benches = allocate((size_t)count, sizeof *benches);
    Random random = {.seed = first_seed};

    for (int i = 0; i < count; i++) {
        open_world(&benches[i], stage, first_seed + (uint64_t)i, events);
    }
    for (int tick = 0; tick < RUN_TICKS; tick++) {
        for (BenchWorld *bench = benches; bench < benches + count; bench++) {
            if (tick % HOLD_TICKS == 0) {
                steer_at_random(bench, &random);
            }
            if (bench + 2 < benches + count) {
                world_prefetch(bench[2].world, CREW);
                world_prefetch_bodies(bench[1].world);
            }
            world_step(bench->world, bench->inputs);
        }
    }
    for (int i = 0; i < count; i++) {
        world_destroy(benches[i].world);
    }
    free(benches);
}

static void measure(const Stage *stage, int at_once, Events *events)
{
    clock_t start = clock(); /* processor time, so that a busy machine disturbs it less */

    for (int run = 0; run < RUNS; run += at_once) {
        play(stage, (uint64_t)run, at_once, events);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    printf("{\"worlds\":%d,\"ticks_per_second\":%.0f,\"peak_resident_kib\":%ld}\n", at_once,
           RUNS * RUN_TICKS / seconds, usage.ru_maxrss);
}

int main(void)
{
    Report report = {0};
    Catalogue *catalogue = catalogue_load(SOURCE_DIR "/levels", &report);
    Level *level = catalogue == NULL ? NULL : level_for_mode(catalogue, MODE_ENDLESS, &report);
    Events *events = allocate(1, sizeof *events);
    bool sound = level != NULL;

    if (sound) {
        measure(&level->stage, 1, events);
        measure(&level->stage, RUNS, events);
    }
    report_print(&report, stderr);
    report_free(&report);
    free(events);
    level_release(level);
    catalogue_free(catalogue);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
