#include "tools/authoring/run_summary.h"

#include "server/content/dynamic_array.h"

#include <stdlib.h>

typedef struct SummaryBuilder {
    RunSummary run_summary;
    DynamicArray events, samples;
    Index open_wait;
    int live_enemies;
} SummaryBuilder;

static bool is_summarised(EventKind kind)
{
    return kind == EVENT_SPAWN || kind == EVENT_PICKUP || kind == EVENT_WAIT_START ||
           kind == EVENT_WAVE_START || kind == EVENT_MESSAGE || kind == EVENT_STUCK ||
           kind == EVENT_LEVEL_START;
}

static void close_wait(SummaryBuilder *builder, Tick now)
{
    if (builder->open_wait != NO_INDEX && builder->events.items != NULL) {
        ((SummaryEvent *)builder->events.items)[builder->open_wait].until = now;
    }
    builder->open_wait = NO_INDEX;
}

static void add_event(SummaryBuilder *builder, const World *world, const Event *event)
{
    RunSummary *run_summary = &builder->run_summary;
    Tick now = world_tick(world);

    run_summary->enemies += event->kind == EVENT_SPAWN && !event->minion;
    if (event->kind == EVENT_LIMIT && run_summary->first_full[event->value] == 0) {
        run_summary->first_full[event->value] = now;
    } else if (event->kind == EVENT_WAIT_END) {
        close_wait(builder, now);
    } else if (is_summarised(event->kind) && builder->events.count < RUN_SUMMARY_ITEM_MAX) {
        SummaryEvent summary_event = {.kind = event->kind,
                                      .tick = now,
                                      .until = now,
                                      .stage = world_stage(world),
                                      .value = event->value,
                                      .at = event->at,
                                      .motion = event->motion,
                                      .enemy = event->enemy,
                                      .sprite = event->sprite,
                                      .boss = event->boss,
                                      .minion = event->minion};
        Index index = dynamic_array_add(&builder->events, &summary_event, 1, sizeof summary_event);
        if (event->kind == EVENT_WAIT_START) {
            builder->open_wait = index;
        }
    }
}

static int count_on_screen(const World *world)
{
    const Scene *scene = world_scene(world);
    Tick now = world_tick(world);
    int count = 0;

    FOR_EACH_BODY (id, scene, BODY_ENEMY) {
        const Body *body = &scene->bodies[id];
        count += tick_reached(body->appears, now) &&
                 boxes_overlap(body_box(body, &world_stage(world)->assets, now), GRID_BOX);
    }
    return count;
}

static void add_sample(SummaryBuilder *builder, const DryRun *dry_run)
{
    RunSummary *run_summary = &builder->run_summary;
    int live = dry_run->live_enemies;

    if (live != builder->live_enemies && builder->samples.count < RUN_SUMMARY_ITEM_MAX) {
        dynamic_array_add(&builder->samples, &(EnemySample){world_tick(dry_run->world), live}, 1,
                          sizeof(EnemySample));
    }
    builder->live_enemies = live;
    run_summary->peak_live = max_int(run_summary->peak_live, live);
    if (live > run_summary->peak_on_screen) {
        run_summary->peak_on_screen =
            max_int(run_summary->peak_on_screen, count_on_screen(dry_run->world));
    }
}

RunSummary run_summary_make(const DryRunDef *def)
{
    DryRun *dry_run = dry_run_create(def);
    SummaryBuilder builder = {.open_wait = NO_INDEX};
    RunSummary *run_summary = &builder.run_summary;

    run_summary->stages = world_stage(dry_run->world);
    run_summary->stage_count =
        def->run.stage_count - (uint32_t)(run_summary->stages - def->run.stages);
    while (dry_run_step(dry_run)) {
        for (int i = 0; i < dry_run->events->count; i++) {
            add_event(&builder, dry_run->world, &dry_run->events->items[i]);
        }
        add_sample(&builder, dry_run);
    }
    run_summary->ending = dry_run->ending;
    run_summary->length_ticks = world_tick(dry_run->world);
    close_wait(&builder, run_summary->length_ticks);
    run_summary->events = builder.events.items;
    run_summary->event_count = builder.events.count;
    run_summary->samples = builder.samples.items;
    run_summary->sample_count = builder.samples.count;
    dry_run_destroy(dry_run);
    return *run_summary;
}

void run_summary_free(RunSummary *run_summary)
{
    free((void *)run_summary->events);
    free((void *)run_summary->samples);
    *run_summary = (RunSummary){0};
}
