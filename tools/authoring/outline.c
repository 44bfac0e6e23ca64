#include "tools/authoring/outline.h"

#include "server/content/dynamic_array.h"

#include <stdlib.h>

typedef struct Recorder {
    Outline outline;
    DynamicArray marks, crowds;
    Index open_wait;
    int live_enemies;
} Recorder;

static bool is_marked(EventKind kind)
{
    return kind == EVENT_SPAWN || kind == EVENT_PICKUP || kind == EVENT_WAIT_START ||
           kind == EVENT_WAVE_START || kind == EVENT_MESSAGE || kind == EVENT_STUCK ||
           kind == EVENT_LEVEL_START;
}

static void close_wait(Recorder *recorder, Tick now)
{
    if (recorder->open_wait != NO_INDEX && recorder->marks.items != NULL) {
        ((Mark *)recorder->marks.items)[recorder->open_wait].until = now;
    }
    recorder->open_wait = NO_INDEX;
}

static void record_event(Recorder *recorder, const World *world, const Event *event)
{
    Outline *outline = &recorder->outline;
    Tick now = world_tick(world);

    outline->enemies += event->kind == EVENT_SPAWN && !event->minion;
    if (event->kind == EVENT_LIMIT && outline->first_full[event->value] == 0) {
        outline->first_full[event->value] = now;
    } else if (event->kind == EVENT_WAIT_END) {
        close_wait(recorder, now);
    } else if (is_marked(event->kind) && recorder->marks.count < OUTLINE_ITEM_MAX) {
        Mark mark = {.kind = event->kind,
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
        Index index = dynamic_array_add(&recorder->marks, &mark, 1, sizeof mark);
        if (event->kind == EVENT_WAIT_START) {
            recorder->open_wait = index;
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

static void record_crowd(Recorder *recorder, const Rehearsal *rehearsal)
{
    Outline *outline = &recorder->outline;
    int live = rehearsal->live_enemies;

    if (live != recorder->live_enemies && recorder->crowds.count < OUTLINE_ITEM_MAX) {
        dynamic_array_add(&recorder->crowds, &(Crowd){world_tick(rehearsal->world), live}, 1,
                          sizeof(Crowd));
    }
    recorder->live_enemies = live;
    outline->peak_live = max_int(outline->peak_live, live);
    if (live > outline->peak_on_screen) {
        outline->peak_on_screen =
            max_int(outline->peak_on_screen, count_on_screen(rehearsal->world));
    }
}

Outline outline_record(const RehearsalDef *def)
{
    Rehearsal *rehearsal = rehearsal_create(def);
    Recorder recorder = {.open_wait = NO_INDEX};
    Outline *outline = &recorder.outline;

    outline->stages = world_stage(rehearsal->world);
    outline->stage_count = def->run.stage_count - (uint32_t)(outline->stages - def->run.stages);
    while (rehearsal_step(rehearsal)) {
        for (int i = 0; i < rehearsal->events->count; i++) {
            record_event(&recorder, rehearsal->world, &rehearsal->events->items[i]);
        }
        record_crowd(&recorder, rehearsal);
    }
    outline->ending = rehearsal->ending;
    outline->length_ticks = world_tick(rehearsal->world);
    close_wait(&recorder, outline->length_ticks);
    outline->marks = recorder.marks.items;
    outline->mark_count = recorder.marks.count;
    outline->crowds = recorder.crowds.items;
    outline->crowd_count = recorder.crowds.count;
    rehearsal_destroy(rehearsal);
    return *outline;
}

void outline_free(Outline *outline)
{
    free((void *)outline->marks);
    free((void *)outline->crowds);
    *outline = (Outline){0};
}
