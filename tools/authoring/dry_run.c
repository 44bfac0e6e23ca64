#include "tools/authoring/dry_run.h"

#include "shared/memory.h"

#include <stdlib.h>

enum {
    USUAL_ENEMY_LIFE_TICKS = 10 * TICKS_PER_SECOND,
    USUAL_BOSS_LIFE_TICKS = 30 * TICKS_PER_SECOND,
    BASE_TIMEOUT_TICKS = 120 * TICKS_PER_SECOND,
};

DryRunDef dry_run_for_level(const Stage *stage)
{
    return (DryRunDef){
        .run = {.mode = MODE_CAMPAIGN, .stages = stage, .stage_count = 1, .start_wave = 1},
        .kill_after_ticks = USUAL_ENEMY_LIFE_TICKS,
        .boss_kill_after_ticks = USUAL_BOSS_LIFE_TICKS,
        .kills_only_if_waited_for = true,
    };
}

/* Longer than any wait that will end by itself. */
static uint32_t progress_timeout_for(const DryRunDef *def)
{
    int longest = max_int(max_int(def->kill_after_ticks, def->boss_kill_after_ticks), 0);

    for (const Stage *stage = def->run.stages; stage < def->run.stages + def->run.stage_count;
         stage++) {
        for (uint32_t i = 0; i < stage->command_count; i++) {
            longest = max_int(longest, (int)stage->commands[i].timeout_ticks);
        }
    }
    return (uint32_t)longest + BASE_TIMEOUT_TICKS;
}

DryRun *dry_run_create(const DryRunDef *def)
{
    DryRun *dry_run = allocate(1, sizeof *dry_run);

    dry_run->def = *def;
    dry_run->events = allocate(1, sizeof *dry_run->events);
    dry_run->world = world_create(&def->run, dry_run->events);
    dry_run->progress_timeout_ticks = progress_timeout_for(def);
    return dry_run;
}

void dry_run_destroy(DryRun *dry_run)
{
    world_destroy(dry_run->world);
    free(dry_run->events);
    free(dry_run);
}

/* True if the timeline cannot go on until an enemy dies or leaves. */
static bool is_blocked_by_enemies(const DryRun *dry_run)
{
    const World *world = dry_run->world;
    bool more_to_come = world_enemies_left(world) > (uint64_t)dry_run->live_enemies;

    if (dry_run->live_enemies == 0 || (more_to_come && !dry_run->pool_was_full)) {
        return false;
    }
    return dry_run->waits_for_enemies || dry_run->timeline_done;
}

static void kill_due_enemies(DryRun *dry_run)
{
    if (dry_run->def.kills_only_if_waited_for && !is_blocked_by_enemies(dry_run)) {
        return;
    }
    FOR_EACH_BODY (id, world_scene(dry_run->world), BODY_ENEMY) {
        if (dry_run->kill_due[id] <= world_tick(dry_run->world) + 1) {
            world_doom_enemy(dry_run->world, id);
        }
    }
}

static void stand_in_for_players(DryRun *dry_run)
{
    World *world = dry_run->world;

    if (dry_run->def.has_ship) {
        world_set_stand_in(world, dry_run->def.ship);
    }
    if (dry_run->def.boss_health != 0) {
        FOR_EACH_BODY (id, world_scene(world), BODY_ENEMY) {
            if (world_enemy_is_boss(world, id)) {
                world_wound_enemy(world, id, dry_run->def.boss_health);
            }
        }
    }
}

static void note_progress(DryRun *dry_run, const Event *event)
{
    const DryRunDef *def = &dry_run->def;
    Tick now = world_tick(dry_run->world);

    if (event->kind == EVENT_SPAWN) {
        int32_t life_ticks = event->boss ? def->boss_kill_after_ticks : def->kill_after_ticks;
        dry_run->kill_due[event->body] =
            life_ticks == NEVER_KILLED ? UINT32_MAX : now + (Tick)life_ticks;
    } else if (event->kind == EVENT_WAIT_START || event->kind == EVENT_WAIT_END) {
        dry_run->waits_for_enemies = event->kind == EVENT_WAIT_START &&
                                     event->value != COMMAND_WAIT_TIME &&
                                     event->value != COMMAND_CUTSCENE;
        dry_run->last_progress = now;
    } else if (event->kind == EVENT_LIMIT && event->value == BODY_ENEMY) {
        dry_run->pool_was_full = true;
    } else if (event->kind == EVENT_TIMELINE_DONE || event->kind == EVENT_LEVEL_START) {
        dry_run->timeline_done = event->kind == EVENT_TIMELINE_DONE;
    } else if (event->kind == EVENT_LEVEL_DONE && event->value == def->run.stage_count) {
        dry_run->ending = ENDING_FINISHED;
    }
    /* Minions spawn for as long as their parent lives, so they do not count as progress. */
    if ((event->kind == EVENT_SPAWN || event->kind == EVENT_KILL || event->kind == EVENT_ESCAPE) &&
        !event->minion) {
        dry_run->last_progress = now;
    }
}

static DryRunEnding find_ending(DryRun *dry_run)
{
    Tick now = world_tick(dry_run->world);

    if (dry_run->def.duration_ticks != 0) {
        return now >= dry_run->def.duration_ticks ? ENDING_TIME_UP : ENDING_NONE;
    }
    if (!is_blocked_by_enemies(dry_run)) {
        dry_run->last_progress = now;
    }
    if (now - dry_run->last_progress >= dry_run->progress_timeout_ticks) {
        return ENDING_STALLED;
    }
    return now >= DRY_RUN_TICKS_MAX ? ENDING_TIME_UP : ENDING_NONE;
}

bool dry_run_step(DryRun *dry_run)
{
    static const Input no_inputs[SEAT_MAX] = {0};

    if (dry_run->ending != ENDING_NONE) {
        return false;
    }
    stand_in_for_players(dry_run);
    kill_due_enemies(dry_run);
    world_step(dry_run->world, no_inputs);
    dry_run->pool_was_full = false;
    dry_run->live_enemies = 0;
    FOR_EACH_BODY (id, world_scene(dry_run->world), BODY_ENEMY) {
        dry_run->live_enemies++;
    }
    for (int i = 0; i < dry_run->events->count; i++) {
        note_progress(dry_run, &dry_run->events->items[i]);
    }
    if (dry_run->ending == ENDING_NONE) {
        dry_run->ending = find_ending(dry_run);
    }
    return true;
}
