#include "tools/authoring/run_summary.h"

#include "server/content/dynamic_array.h"

#include <stdlib.h>

enum {
    COST_MAX = 6000000, /* in world_step_cost()'s units, so that every machine stops alike */
    LOOK_AHEAD_TICKS = 30 * TICKS_PER_SECOND,
    LOOK_AHEAD_STEP_TICKS = 4,
};

typedef struct SummaryBuilder {
    RunSummary run_summary;
    DynamicArray events, samples;
    Index open_wait;
    int live_enemies;
    bool is_unseen[ENEMY_MAX];
    SummaryEvent spawns[ENEMY_MAX];
    uint64_t cost;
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

static SummaryEvent summarise(const World *world, const Event *event)
{
    return (SummaryEvent){.kind = event->kind,
                          .tick = world_tick(world),
                          .until = world_tick(world),
                          .stage = world_stage(world),
                          .value = event->value,
                          .at = event->at,
                          .motion = event->motion,
                          .enemy = event->enemy,
                          .sprite = event->sprite,
                          .boss = event->boss,
                          .minion = event->minion};
}

/* For one that the dry run killed on its way: whether it was heading for the screen. */
static bool would_be_seen(SummaryBuilder *builder, const Assets *assets, const SummaryEvent *spawn)
{

    for (Tick age = 0; age <= LOOK_AHEAD_TICKS; age += LOOK_AHEAD_STEP_TICKS) {
        Point at = motion_at(&spawn->motion, assets, spawn->motion.start + age);
        builder->cost++;
        if (boxes_overlap(sprite_box(assets, spawn->sprite, at), GRID_BOX)) {
            return true;
        }
    }
    return false;
}

static void track_unseen(SummaryBuilder *builder, const World *world, const Event *event)
{
    if (event->kind == EVENT_SPAWN) {
        /* One that hunts would come on if there were a ship. */
        builder->is_unseen[event->body] =
            !event->minion && !world_enemy_heeds_ships(world, event->body);
        builder->spawns[event->body] = summarise(world, event);
    } else if ((event->kind == EVENT_ESCAPE || event->kind == EVENT_KILL) &&
               builder->is_unseen[event->body] &&
               !would_be_seen(builder, &world_stage(world)->assets,
                              &builder->spawns[event->body])) {
        if (builder->run_summary.unseen_count++ == 0) {
            builder->run_summary.first_unseen = builder->spawns[event->body];
        }
    }
}

static void add_event(SummaryBuilder *builder, const World *world, const Event *event)
{
    RunSummary *run_summary = &builder->run_summary;
    Tick now = world_tick(world);

    track_unseen(builder, world, event);
    run_summary->enemies += event->kind == EVENT_SPAWN && !event->minion;
    if (event->kind == EVENT_LIMIT && run_summary->first_full[event->value] == 0) {
        run_summary->first_full[event->value] = now;
    } else if (event->kind == EVENT_WAIT_END) {
        close_wait(builder, now);
    } else if (is_summarised(event->kind) && builder->events.count < RUN_SUMMARY_ITEM_MAX) {
        SummaryEvent summary_event = summarise(world, event);
        Index index = dynamic_array_add(&builder->events, &summary_event, 1, sizeof summary_event);
        if (event->kind == EVENT_WAIT_START) {
            builder->open_wait = index;
        }
    }
}

static bool is_on_screen(const World *world, BodyId id)
{
    const Body *body = &world_scene(world)->bodies[id];
    Tick now = world_tick(world);

    return tick_reached(body->appears, now) &&
           boxes_overlap(body_box(body, &world_stage(world)->assets, now), GRID_BOX);
}

/* Those that have been seen already are looked at only if they may set a new peak. */
static void look_at_enemies(SummaryBuilder *builder, const World *world)
{
    bool may_be_peak = builder->live_enemies > builder->run_summary.peak_on_screen;
    int count = 0;

    FOR_EACH_BODY (id, world_scene(world), BODY_ENEMY) {
        if ((may_be_peak || builder->is_unseen[id]) && is_on_screen(world, id)) {
            builder->is_unseen[id] = false;
            count++;
        }
    }
    builder->run_summary.peak_on_screen = max_int(builder->run_summary.peak_on_screen, count);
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
    look_at_enemies(builder, dry_run->world);
}

RunSummary run_summary_make(const DryRunDef *def)
{
    DryRun *dry_run = dry_run_create(def);
    SummaryBuilder builder = {.open_wait = NO_INDEX};
    RunSummary *run_summary = &builder.run_summary;

    run_summary->stages = world_stage(dry_run->world);
    run_summary->stage_count =
        def->run.stage_count - (uint32_t)(run_summary->stages - def->run.stages);
    uint64_t cost_max =
        def->duration_ticks != 0 ? UINT64_MAX : (uint64_t)COST_MAX * run_summary->stage_count;
    while (builder.cost < cost_max && dry_run_step(dry_run)) {
        builder.cost += world_step_cost(dry_run->world);
        for (int i = 0; i < dry_run->events->count; i++) {
            add_event(&builder, dry_run->world, &dry_run->events->items[i]);
        }
        add_sample(&builder, dry_run);
    }
    run_summary->ending = dry_run->ending == ENDING_NONE ? ENDING_TIME_UP : dry_run->ending;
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
