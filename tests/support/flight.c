#include "tests/support/flight.h"

#include <stdlib.h>

enum { PATIENCE_TICKS = 600 * TICKS_PER_SECOND };

int flight_set_up(void **state)
{
    Flight *flight = allocate(1, sizeof *flight);
    int status = desk_set_up_with(state, FROZEN_DIR);

    flight->desk = *state;
    flight->events = allocate(1, sizeof *flight->events);
    flight->def = (RunDef){.seed = 555, .start_wave = 1, .lives = DEFAULT_LIVES};
    *state = flight;
    report_print(&flight->desk->report, stderr);
    return status;
}

static void end_run(Flight *flight)
{
    world_destroy(flight->world);
    flight->world = NULL;
    for (int i = 0; i < FLIGHT_LEVEL_MAX; i++) {
        level_release(flight->levels[i]);
        flight->levels[i] = NULL;
    }
}

int flight_tear_down(void **state)
{
    Flight *flight = *state;

    *state = flight->desk;
    end_run(flight);
    free(flight->log);
    free(flight->events);
    free(flight);
    return desk_tear_down(state);
}

static void begin_run(Flight *flight, Mode mode, uint32_t stage_count, int crew)
{
    for (uint32_t i = 0; i < stage_count; i++) {
        flight->stages[i] = flight->levels[i]->stage;
    }
    flight->def.mode = mode;
    flight->def.stages = flight->stages;
    flight->def.stage_count = stage_count;
    flight->world = world_create(&flight->def, flight->events);
    flight->scene = world_scene(flight->world);
    flight->log_count = 0;
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        flight->inputs[seat] = (Input){0};
        if (seat < crew) {
            world_join(flight->world, seat, (PlayerId)seat + 1);
        }
    }
}

void flight_start_mode(Flight *flight, Mode mode, int crew)
{
    end_run(flight);
    flight->levels[0] = level_for_mode(flight->desk->catalogue, mode, &flight->desk->report);
    begin_run(flight, mode, 1, crew);
}

void flight_start_campaign(Flight *flight, int crew, const char *const *levels, uint32_t count)
{
    end_run(flight);
    for (uint32_t i = 0; i < count; i++) {
        desk_load(flight->desk, levels[i]);
        flight->levels[i] = level_retain(flight->desk->level);
    }
    begin_run(flight, MODE_CAMPAIGN, count, crew);
}

void flight_start_level(Flight *flight, int crew, const char *format, ...)
{
    char *json = NULL;
    va_list arguments;

    va_start(arguments, format);
    assert_true(vasprintf(&json, format, arguments) >= 0);
    va_end(arguments);
    flight_start_campaign(flight, crew, (const char *[]){json}, 1);
    free(json);
}

void flight_start_commands(Flight *flight, int crew, const char *const *commands)
{
    const char *list = "";

    for (; *commands != NULL; commands++) {
        list = desk_format(flight->desk, "%s%s,", list, *commands);
    }
    flight_start_level(flight, crew, "[%s%s]", list,
                       command_at(flight, 3600, "SetTheme", "'theme':'light'"));
}

const char *command_at(Flight *flight, double seconds, const char *type, const char *keys)
{
    return desk_format(flight->desk, "{'type':'%s','timestamp':%f%s%s}", type, seconds,
                       *keys == '\0' ? "" : ",", keys);
}

const char *enemy_at(Flight *flight, double seconds, const char *kind, Point at, const char *keys)
{
    return command_at(flight, seconds, "SpawnEnemy",
                      desk_format(flight->desk, "'enemyId':'%s','position':{'x':%d,'y':%d}%s%s",
                                  kind, at.x, at.y, *keys == '\0' ? "" : ",", keys));
}

const char *power_up_at(Flight *flight, double seconds, const char *kind, Point at)
{
    return command_at(
        flight, seconds, "SpawnPowerUp",
        desk_format(flight->desk, "'kind':'%s','position':{'x':%d,'y':%d}", kind, at.x, at.y));
}

void flight_step(Flight *flight)
{
    world_step(flight->world, flight->inputs);
    for (int i = 0; i < flight->events->count; i++) {
        if (flight->log_count == flight->log_capacity) {
            flight->log_capacity = 2 * flight->log_capacity + 64;
            flight->log = reallocate(flight->log, flight->log_capacity, sizeof *flight->log);
        }
        flight->log[flight->log_count++] = (Logged){flight_tick(flight), flight->events->items[i]};
    }
}

Tick flight_tick(const Flight *flight)
{
    return world_tick(flight->world) - flight->def.first_tick;
}

void flight_run_to(Flight *flight, Tick tick)
{
    assert_true(flight_tick(flight) <= tick);
    while (flight_tick(flight) < tick) {
        flight_step(flight);
    }
}

Event flight_await(Flight *flight, EventKind kind)
{
    for (int waited = 0; waited < PATIENCE_TICKS; waited++) {
        flight_step(flight);
        for (int i = 0; i < flight->events->count; i++) {
            if (flight->events->items[i].kind == kind) {
                return flight->events->items[i];
            }
        }
    }
    fail_msg("no %s came", event_name(kind));
    return (Event){0};
}

void flight_kill_all(Flight *flight)
{
    FOR_EACH_BODY (id, flight->scene, BODY_ENEMY) {
        world_doom_enemy(flight->world, id);
    }
    flight_step(flight);
}

int flight_count(const Flight *flight, EventKind kind)
{
    int count = 0;
    for (size_t i = 0; i < flight->log_count; i++) {
        count += flight->log[i].event.kind == kind;
    }
    return count;
}

const char *flight_ticks(Flight *flight, EventKind kind)
{
    const char *list = "";
    for (size_t i = 0; i < flight->log_count; i++) {
        if (flight->log[i].event.kind == kind) {
            list = desk_format(flight->desk, "%s%u ", list, flight->log[i].tick);
        }
    }
    return list;
}

Logged flight_nth(const Flight *flight, EventKind kind, int n)
{
    for (size_t i = 0; i < flight->log_count; i++) {
        if (flight->log[i].event.kind == kind && n-- == 0) {
            return flight->log[i];
        }
    }
    fail_msg("too few of %s", event_name(kind));
    return (Logged){0};
}

int flight_bodies(const Flight *flight, BodyKind kind)
{
    int count = 0;
    FOR_EACH_BODY (id, flight->scene, kind) {
        count++;
    }
    return count;
}

Point flight_body_at(const Flight *flight, BodyId id)
{
    assert_true(scene_has(flight->scene, id));
    Box box = body_box(&flight->scene->bodies[id], &world_stage(flight->world)->assets,
                       world_tick(flight->world));
    return (Point){box.x, box.y};
}

Point flight_ship_at(const Flight *flight, int seat)
{
    return world_pose(flight->world, seat).position;
}
