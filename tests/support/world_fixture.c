#include "tests/support/world_fixture.h"

#include <stdlib.h>

enum { PATIENCE_TICKS = 600 * TICKS_PER_SECOND };

int world_fixture_set_up(void **state)
{
    WorldFixture *sim = allocate(1, sizeof *sim);
    int status = level_fixture_set_up_with(state, FROZEN_DIR);

    sim->files = *state;
    sim->events = allocate(1, sizeof *sim->events);
    sim->def = (RunDef){.seed = 555, .start_wave = 1, .lives = DEFAULT_LIVES};
    *state = sim;
    report_print(&sim->files->report, stderr);
    return status;
}

static void end_run(WorldFixture *sim)
{
    world_destroy(sim->world);
    sim->world = NULL;
    for (int i = 0; i < WORLD_FIXTURE_LEVEL_MAX; i++) {
        level_release(sim->levels[i]);
        sim->levels[i] = NULL;
    }
}

int world_fixture_tear_down(void **state)
{
    WorldFixture *sim = *state;

    *state = sim->files;
    end_run(sim);
    free(sim->log);
    free(sim->events);
    free(sim);
    return level_fixture_tear_down(state);
}

static void begin_run(WorldFixture *sim, Mode mode, uint32_t stage_count, int crew)
{
    for (uint32_t i = 0; i < stage_count; i++) {
        sim->stages[i] = sim->levels[i]->stage;
        sim->stages[i].rules.mechanics = sim->mechanics;
        sim->stages[i].is_rules_1 = sim->is_rules_1;
    }
    sim->def.mode = mode;
    sim->def.stages = sim->stages;
    sim->def.stage_count = stage_count;
    sim->world = world_create(&sim->def, sim->events);
    sim->scene = world_scene(sim->world);
    sim->log_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        sim->inputs[seat] = (Input){0};
        if (seat < crew) {
            world_join(sim->world, seat, (PlayerId)seat + 1);
        }
    }
}

void world_fixture_start_mode(WorldFixture *sim, Mode mode, int crew)
{
    end_run(sim);
    sim->levels[0] = level_for_mode(sim->files->catalogue, mode, &sim->files->report);
    begin_run(sim, mode, 1, crew);
}

void world_fixture_start_campaign(WorldFixture *sim, int crew, const char *const *levels,
                                  uint32_t count)
{
    end_run(sim);
    for (uint32_t i = 0; i < count; i++) {
        level_fixture_load(sim->files, levels[i]);
        sim->levels[i] = level_retain(sim->files->level);
    }
    begin_run(sim, MODE_CAMPAIGN, count, crew);
}

void world_fixture_start_level(WorldFixture *sim, int crew, const char *format, ...)
{
    char *json = NULL;
    va_list arguments;

    va_start(arguments, format);
    assert_true(vasprintf(&json, format, arguments) >= 0);
    va_end(arguments);
    world_fixture_start_campaign(sim, crew, (const char *[]){json}, 1);
    free(json);
}

void world_fixture_start_commands(WorldFixture *sim, int crew, const char *const *commands)
{
    const char *list = "";

    for (; *commands != NULL; commands++) {
        list = level_fixture_format(sim->files, "%s%s,", list, *commands);
    }
    world_fixture_start_level(sim, crew, "[%s%s]", list,
                              command_at(sim, 3600, "SetTheme", "'theme':'light'"));
}

const char *command_at(WorldFixture *sim, double seconds, const char *type, const char *keys)
{
    return level_fixture_format(sim->files, "{'type':'%s','timestamp':%f%s%s}", type, seconds,
                                *keys == '\0' ? "" : ",", keys);
}

const char *enemy_at(WorldFixture *sim, double seconds, const char *kind, Point at,
                     const char *keys)
{
    return command_at(sim, seconds, "SpawnEnemy",
                      level_fixture_format(sim->files,
                                           "'enemyId':'%s','position':{'x':%d,'y':%d}%s%s", kind,
                                           at.x, at.y, *keys == '\0' ? "" : ",", keys));
}

const char *power_up_at(WorldFixture *sim, double seconds, const char *kind, Point at)
{
    return command_at(sim, seconds, "SpawnPowerUp",
                      level_fixture_format(sim->files, "'kind':'%s','position':{'x':%d,'y':%d}",
                                           kind, at.x, at.y));
}

void world_fixture_step(WorldFixture *sim)
{
    world_step(sim->world, sim->inputs);
    for (int i = 0; i < sim->events->count; i++) {
        if (sim->log_count == sim->log_capacity) {
            sim->log_capacity = 2 * sim->log_capacity + 64;
            sim->log = reallocate(sim->log, sim->log_capacity, sizeof *sim->log);
        }
        sim->log[sim->log_count++] = (Logged){world_fixture_tick(sim), sim->events->items[i]};
    }
}

Tick world_fixture_tick(const WorldFixture *sim)
{
    return world_tick(sim->world) - sim->def.first_tick;
}

void world_fixture_run_to(WorldFixture *sim, Tick tick)
{
    assert_true(world_fixture_tick(sim) <= tick);
    while (world_fixture_tick(sim) < tick) {
        world_fixture_step(sim);
    }
}

Event world_fixture_await(WorldFixture *sim, EventKind kind)
{
    for (int waited = 0; waited < PATIENCE_TICKS; waited++) {
        world_fixture_step(sim);
        for (int i = 0; i < sim->events->count; i++) {
            if (sim->events->items[i].kind == kind) {
                return sim->events->items[i];
            }
        }
    }
    fail_msg("no %s came", event_name(kind));
    return (Event){0};
}

void world_fixture_kill_all(WorldFixture *sim)
{
    FOR_EACH_BODY (id, sim->scene, BODY_ENEMY) {
        world_doom_enemy(sim->world, id);
    }
    world_fixture_step(sim);
}

int world_fixture_count(const WorldFixture *sim, EventKind kind)
{
    int count = 0;
    for (size_t i = 0; i < sim->log_count; i++) {
        count += sim->log[i].event.kind == kind;
    }
    return count;
}

const char *world_fixture_ticks(WorldFixture *sim, EventKind kind)
{
    const char *list = "";
    for (size_t i = 0; i < sim->log_count; i++) {
        if (sim->log[i].event.kind == kind) {
            list = level_fixture_format(sim->files, "%s%u ", list, sim->log[i].tick);
        }
    }
    return list;
}

Logged world_fixture_nth(const WorldFixture *sim, EventKind kind, int n)
{
    for (size_t i = 0; i < sim->log_count; i++) {
        if (sim->log[i].event.kind == kind && n-- == 0) {
            return sim->log[i];
        }
    }
    fail_msg("too few of %s", event_name(kind));
    return (Logged){0};
}

int world_fixture_bodies(const WorldFixture *sim, BodyKind kind)
{
    int count = 0;
    FOR_EACH_BODY (id, sim->scene, kind) {
        count++;
    }
    return count;
}

Point world_fixture_body_at(const WorldFixture *sim, BodyId id)
{
    assert_true(scene_has(sim->scene, id));
    Box box =
        body_box(&sim->scene->bodies[id], &world_stage(sim->world)->assets, world_tick(sim->world));
    return (Point){box.x, box.y};
}

Point world_fixture_ship_at(const WorldFixture *sim, int seat)
{
    return world_pose(sim->world, seat).position;
}
