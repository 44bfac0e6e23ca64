#include "tools/authoring/rehearsal.h"

#include "shared/memory.h"

#include <stdlib.h>

enum {
    USUAL_ENEMY_LIFE_TICKS = 10 * TICKS_PER_SECOND,
    USUAL_BOSS_LIFE_TICKS = 30 * TICKS_PER_SECOND,
    BASE_PATIENCE_TICKS = 120 * TICKS_PER_SECOND,
};

RehearsalDef rehearsal_for_level(const Stage *stage)
{
    return (RehearsalDef){
        .run = {.mode = MODE_CAMPAIGN, .stages = stage, .stage_count = 1, .start_wave = 1},
        .kill_after_ticks = USUAL_ENEMY_LIFE_TICKS,
        .boss_kill_after_ticks = USUAL_BOSS_LIFE_TICKS,
        .kills_only_if_waited_for = true,
    };
}

/* Longer than any wait that will end by itself. */
static uint32_t patience_for(const RehearsalDef *def)
{
    int longest = max_int(max_int(def->kill_after_ticks, def->boss_kill_after_ticks), 0);

    for (const Stage *stage = def->run.stages; stage < def->run.stages + def->run.stage_count;
         stage++) {
        for (uint32_t i = 0; i < stage->command_count; i++) {
            longest = max_int(longest, (int)stage->commands[i].timeout_ticks);
        }
    }
    return (uint32_t)longest + BASE_PATIENCE_TICKS;
}

Rehearsal *rehearsal_create(const RehearsalDef *def)
{
    Rehearsal *rehearsal = allocate(1, sizeof *rehearsal);

    rehearsal->def = *def;
    rehearsal->events = allocate(1, sizeof *rehearsal->events);
    rehearsal->world = world_create(&def->run, rehearsal->events);
    rehearsal->patience_ticks = patience_for(def);
    return rehearsal;
}

void rehearsal_destroy(Rehearsal *rehearsal)
{
    world_destroy(rehearsal->world);
    free(rehearsal->events);
    free(rehearsal);
}

/* True if nothing new can come until an enemy goes. */
static bool is_held_up(const Rehearsal *rehearsal)
{
    const World *world = rehearsal->world;
    bool more_to_come = world_enemies_left(world) > (uint64_t)rehearsal->live_enemies;

    if (rehearsal->live_enemies == 0 || (more_to_come && !rehearsal->pool_was_full)) {
        return false;
    }
    return rehearsal->waits_for_enemies || rehearsal->timeline_done;
}

static void shoot(Rehearsal *rehearsal)
{
    if (rehearsal->def.kills_only_if_waited_for && !is_held_up(rehearsal)) {
        return;
    }
    FOR_EACH_BODY (id, world_scene(rehearsal->world), BODY_ENEMY) {
        if (rehearsal->kill_due[id] <= world_tick(rehearsal->world) + 1) {
            world_doom_enemy(rehearsal->world, id);
        }
    }
}

static void note(Rehearsal *rehearsal, const Event *event)
{
    const RehearsalDef *def = &rehearsal->def;
    Tick now = world_tick(rehearsal->world);

    if (event->kind == EVENT_SPAWN) {
        int32_t life_ticks = event->boss ? def->boss_kill_after_ticks : def->kill_after_ticks;
        rehearsal->kill_due[event->body] =
            life_ticks == NEVER_KILLED ? UINT32_MAX : now + (Tick)life_ticks;
    } else if (event->kind == EVENT_WAIT_START || event->kind == EVENT_WAIT_END) {
        rehearsal->waits_for_enemies = event->kind == EVENT_WAIT_START &&
                                       event->value != COMMAND_WAIT_TIME &&
                                       event->value != COMMAND_CUTSCENE;
        rehearsal->last_progress = now;
    } else if (event->kind == EVENT_LIMIT && event->value == BODY_ENEMY) {
        rehearsal->pool_was_full = true;
    } else if (event->kind == EVENT_TIMELINE_DONE || event->kind == EVENT_LEVEL_START) {
        rehearsal->timeline_done = event->kind == EVENT_TIMELINE_DONE;
    } else if (event->kind == EVENT_LEVEL_DONE && event->value == def->run.stage_count) {
        rehearsal->ending = ENDING_FINISHED;
    }
    /* Minions come and go for as long as their parent lives, which gets a level nowhere. */
    if ((event->kind == EVENT_SPAWN || event->kind == EVENT_KILL || event->kind == EVENT_ESCAPE) &&
        !event->minion) {
        rehearsal->last_progress = now;
    }
}

static Ending judge(Rehearsal *rehearsal)
{
    Tick now = world_tick(rehearsal->world);

    if (rehearsal->def.duration_ticks != 0) {
        return now >= rehearsal->def.duration_ticks ? ENDING_TIME_UP : ENDING_NONE;
    }
    if (!is_held_up(rehearsal)) {
        rehearsal->last_progress = now;
    }
    if (now - rehearsal->last_progress >= rehearsal->patience_ticks) {
        return ENDING_STALLED;
    }
    return now >= REHEARSAL_TICKS_MAX ? ENDING_TIME_UP : ENDING_NONE;
}

bool rehearsal_step(Rehearsal *rehearsal)
{
    static const Input no_inputs[SEAT_MAX] = {0};

    if (rehearsal->ending != ENDING_NONE) {
        return false;
    }
    shoot(rehearsal);
    world_step(rehearsal->world, no_inputs);
    rehearsal->pool_was_full = false;
    rehearsal->live_enemies = 0;
    FOR_EACH_BODY (id, world_scene(rehearsal->world), BODY_ENEMY) {
        rehearsal->live_enemies++;
    }
    for (int i = 0; i < rehearsal->events->count; i++) {
        note(rehearsal, &rehearsal->events->items[i]);
    }
    if (rehearsal->ending == ENDING_NONE) {
        rehearsal->ending = judge(rehearsal);
    }
    return true;
}
