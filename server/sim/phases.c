#include "server/sim/phases.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/equipment.h"
#include "server/sim/waves.h"

#include <string.h>

enum {
    RESULTS_TICKS = 10 * TICKS_PER_SECOND,
    LEVEL_CLEAR_TICKS = 3 * TICKS_PER_SECOND,
    LEVEL_ARRIVAL_TICKS = TICKS_PER_SECOND,
    AFTER_CUTSCENE_SHIELD_TICKS = TICKS_PER_SECOND,
    FAR_FUTURE_TICKS = INT32_MAX,
};

static void enter(World *world, Phase phase, uint32_t duration_ticks)
{
    world->scene.run.phase = phase;
    world->scene.run.phase_until = world->tick + duration_ticks;
}

static void discard_all(World *world, BodyKind kind)
{
    FOR_EACH_BODY (id, &world->scene, kind) {
        bodies_discard(world, id);
    }
}

static void end_message(RunStatus *run)
{
    run->message = 0;
    run->cutscene = 0;
}

static void open_stage(World *world, uint32_t level)
{
    RunStatus *run = &world->scene.run;

    world->level = level;
    world->stage = &world->def.stages[level];
    world->terrain = terrain_at(world_assets(world), 0);
    run->dark = world->stage->dark;
    run->pixel_hits = world_mechanics(world)->pixel_hits;
    run->pass_on_reach = world_mechanics(world)->pass_on_reach;
    run->entry_margin = world_mechanics(world)->entry_margin;
    run->level_from = world->tick + FAR_FUTURE_TICKS;
    end_message(run);
    if (world->def.mode == MODE_CAMPAIGN) {
        run->wave = level + 1;
    }
}

static void start_play(World *world, uint32_t start_at_ticks)
{
    enter(world, PHASE_PLAYING, 0);
    world->scene.run.wave_from = world->tick;
    world->scene.run.level_from = world_horizon(world) - start_at_ticks;
    waves_begin(world, start_at_ticks);
}

void phases_open_run(World *world)
{
    uint64_t level = world->def.mode == MODE_CAMPAIGN ? world->def.start_wave - 1 : 0;

    world->scene.run.classic = world->def.mode == MODE_CLASSIC;
    world->scene.run.mode = world->scene.run.classic ? MODE_ENDLESS : world->def.mode;
    world->scene.run.unlimited_lives = world->def.lives == 0;
    open_stage(world,
               level < world->def.stage_count ? (uint32_t)level : world->def.stage_count - 1);
    if (!world->def.wait_until_ready) {
        start_play(world, world->def.start_at_ticks);
    }
}

/* Lives, score and weapons carry over. Ships begin again, since the terrain is new. */
static void relaunch_crew(World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state == SEAT_EMPTY) {
            continue;
        }
        world->players[seat].shots.count = 0;
        world->scene.seats[seat].beacon = 0;
        equipment_update(world, seat);
        if (world->scene.seats[seat].state == SEAT_FLYING) {
            crew_launch(world, seat, LEVEL_ARRIVAL_TICKS);
        }
    }
    events_publish(world->events,
                   (Event){.kind = EVENT_LEVEL_START, .value = world->scene.run.wave});
}

static void start_next_level(World *world)
{
    scene_remove_all(&world->scene);
    world->retry = (RetryPoint){0};
    open_stage(world, world->level + 1);
    start_play(world, 0);
    relaunch_crew(world);
}

static void forget_enemies(World *world)
{
    spawn_queue_clear(&world->spawns);
    memset(world->groups, 0, sizeof world->groups);
    world->tracker =
        (Tracker){.kills = world->tracker.kills, .threshold_kills = world->tracker.threshold_kills};
    world->scene.run.boss_health = 0;
    end_message(&world->scene.run);
}

/* To clients it is a new level, as the terrain jumps back. Everybody has one life. */
static void retry(World *world)
{
    world->retry.retries--;
    scene_remove_all(&world->scene);
    forget_enemies(world);
    start_play(world, world->retry.terrain_ticks);
    waves_rewind(world);
    crew_restore(world);
    relaunch_crew(world);
}

static void end_run(World *world, Phase phase)
{
    discard_all(world, BODY_ENEMY);
    discard_all(world, BODY_BULLET);
    forget_enemies(world);
    world->scene.run.played_ticks = world->played_ticks;
    enter(world, phase, RESULTS_TICKS);
    events_publish(world->events, (Event){.kind = EVENT_RUN_OVER, .value = phase == PHASE_VICTORY});
}

static void finish_level(World *world)
{
    discard_all(world, BODY_BULLET);
    crew_restore(world);
    enter(world, PHASE_LEVEL_CLEAR, LEVEL_CLEAR_TICKS);
    events_publish(world->events,
                   (Event){.kind = EVENT_LEVEL_DONE, .value = world->scene.run.wave});
}

static void expire_message(World *world)
{
    RunStatus *run = &world->scene.run;

    if (run->message == 0 || !tick_reached(run->message_until, world->tick)) {
        return;
    }
    for (int seat = 0; run->cutscene != 0 && seat < SEAT_MAX; seat++) {
        crew_shield(world, seat, AFTER_CUTSCENE_SHIELD_TICKS);
    }
    end_message(run);
}

void phases_step(World *world)
{
    bool time_is_up = tick_reached(world->scene.run.phase_until, world->tick);

    expire_message(world);
    switch ((Phase)world->scene.run.phase) {
    case PHASE_WAITING:
        if (crew_is_ready(world)) {
            start_play(world, world->def.start_at_ticks);
        }
        break;
    case PHASE_PLAYING:
    case PHASE_SHOP:
        if (world->tracker.left == 0 && waves_are_spent(world)) {
            finish_level(world);
        } else if (crew_is_out(world) && world->retry.retries > 0) {
            retry(world);
        } else if (crew_is_out(world)) {
            end_run(world, PHASE_DEFEAT);
        }
        break;
    case PHASE_LEVEL_CLEAR:
        if (time_is_up && world->level + 1 < world->def.stage_count) {
            start_next_level(world);
        } else if (time_is_up) {
            end_run(world, PHASE_VICTORY);
        }
        break;
    case PHASE_DEFEAT:
    case PHASE_VICTORY:
        world->finished = time_is_up;
        break;
    }
}
