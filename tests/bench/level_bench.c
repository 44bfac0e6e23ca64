/* level_bench.c: what a level's length costs in loading, and in each tick. */
#include "server/content/level.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <time.h>

enum { REPEATS = 7, MEASURED_TICKS = 25000 };

/* Processor time, so that a busy machine disturbs the figures less. */
static double now_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Two enemies a second, written out of time order. Any part of it is as busy as any other. */
static char *write_level(int commands, size_t *length)
{
    char *text = NULL;
    FILE *stream = open_memstream(&text, length);

    for (int i = 0; i < commands; i++) {
        int place = (int)((int64_t)i * 7919 % commands);
        fprintf(stream,
                "%c{\"type\": \"SpawnEnemy\", \"timestamp\": %.1f, \"enemyId\": \"fighter\", "
                "\"position\": {\"x\": 84, \"y\": %d}, \"pattern\": %d}\n",
                i == 0 ? '[' : ',', place * 0.5, 5 + place % 35, place % 10);
    }
    fputs("]\n", stream);
    fclose(stream);
    return text;
}

static double play_seconds(const Stage *stage, Events *events)
{
    static const Input no_inputs[SEAT_MAX] = {0};
    RunDef def = {.mode = MODE_CAMPAIGN, .stages = stage, .stage_count = 1, .start_wave = 1};
    World *world = world_create(&def, events);
    double start = now_seconds();

    for (int i = 0; i < MEASURED_TICKS; i++) {
        world_step(world, no_inputs);
    }
    double seconds = now_seconds() - start;
    world_destroy(world);
    return seconds;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double samples[static REPEATS])
{
    qsort(samples, REPEATS, sizeof *samples, compare);
    return samples[REPEATS / 2];
}

static bool measure(const Catalogue *catalogue, int commands, Report *report)
{
    size_t length = 0;
    char *text = write_level(commands, &length);
    Events *events = allocate(1, sizeof *events);
    double loads[REPEATS];
    double plays[REPEATS];
    int done = 0;

    for (; done < REPEATS; done++) {
        double start = now_seconds();
        Level *level = level_parse(catalogue, "bench.json", text, length, report);
        if (level == NULL) {
            break;
        }
        loads[done] = now_seconds() - start;
        plays[done] = play_seconds(&level->stage, events);
        level_release(level);
    }
    if (done == REPEATS) {
        printf("{\"commands\":%d,\"bytes\":%zu,\"load_ms\":%.1f,\"tick_ns\":%.0f}\n", commands,
               length, median(loads) * 1e3, median(plays) * 1e9 / MEASURED_TICKS);
    }
    free(events);
    free(text);
    return done == REPEATS;
}

int main(void)
{
    Report report = {0};
    Catalogue *catalogue = catalogue_load(SOURCE_DIR "/levels", &report);
    bool sound = catalogue != NULL;

    for (int commands = 1000; sound && commands <= COMMAND_COUNT_MAX; commands *= 10) {
        sound = measure(catalogue, commands, &report);
    }
    report_print(&report, stderr);
    report_free(&report);
    catalogue_free(catalogue);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
