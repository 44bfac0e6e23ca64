/*
 * world_fixture.h: a real world to test the rules in, with a log of its events.
 *
 * Its catalogue is frozen/, so tuning the shipped one moves no test. There a ship is 9 by 5, flies
 * 45 pixels a second and shoots at 60. Seat 0 appears at (4, 24) in tick 30, shielded until 180,
 * and its shots fly along row 26.
 */
#pragma once

#include "server/sim/world.h"
#include "tests/support/level_fixture.h"

#define FROZEN_DIR SOURCE_DIR "/tests/support/frozen"

enum { WORLD_FIXTURE_LEVEL_MAX = 4, APPEARS_TICK = 30, EXPOSED_TICK = 180 };

typedef struct Logged {
    Tick tick; /* from the run's start */
    Event event;
} Logged;

typedef struct WorldFixture {
    LevelFixture *files;
    RunDef def; /* change these three before a start */
    Mechanics mechanics;
    bool is_rules_1;
    Input inputs[SEAT_MAX];
    World *world;
    const Scene *scene;
    Events *events;
    Level *levels[WORLD_FIXTURE_LEVEL_MAX];
    Stage stages[WORLD_FIXTURE_LEVEL_MAX];
    Logged *log;
    size_t log_count, log_capacity;
} WorldFixture;

int world_fixture_set_up(void **state);
int world_fixture_tear_down(void **state);
#define WORLD_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, world_fixture_set_up, world_fixture_tear_down)

/* Each start ends the run before it. The first `crew` seats are taken, by players 1, 2 and so on.
 */
void world_fixture_start_mode(WorldFixture *sim, Mode mode, int crew);
void world_fixture_start_campaign(WorldFixture *sim, int crew, const char *const *levels,
                                  uint32_t count);
/* A level that is just this JSON. */
__attribute__((format(printf, 3, 4))) void world_fixture_start_level(WorldFixture *sim, int crew,
                                                                     const char *format, ...);
/* A level of these commands, which then stays open for an hour. The list ends with NULL. */
void world_fixture_start_commands(WorldFixture *sim, int crew, const char *const *commands);
#define WORLD_FIXTURE_START(sim, crew, ...) \
    world_fixture_start_commands(sim, crew, (const char *[]){__VA_ARGS__, NULL})

/* Commands as JSON. `keys` are more of them, or "". */
const char *command_at(WorldFixture *sim, double seconds, const char *type, const char *keys);
const char *enemy_at(WorldFixture *sim, double seconds, const char *kind, Point at,
                     const char *keys);
const char *power_up_at(WorldFixture *sim, double seconds, const char *kind, Point at);

void world_fixture_step(WorldFixture *sim);
/* Ticks are counted from the run's start. */
Tick world_fixture_tick(const WorldFixture *sim);
void world_fixture_run_to(WorldFixture *sim, Tick tick);
/* Steps until such an event, and fails the test if ten minutes bring none. */
Event world_fixture_await(WorldFixture *sim, EventKind kind);
/* Kills every enemy in one step, to nobody's credit. */
void world_fixture_kill_all(WorldFixture *sim);

int world_fixture_count(const WorldFixture *sim, EventKind kind);
/* The tick of each such event so far, like "60 300 ". */
const char *world_fixture_ticks(WorldFixture *sim, EventKind kind);
/* From 0. Fails the test if there are too few. */
Logged world_fixture_nth(const WorldFixture *sim, EventKind kind, int n);
int world_fixture_bodies(const WorldFixture *sim, BodyKind kind);
Point world_fixture_body_at(const WorldFixture *sim, BodyId id);
Point world_fixture_ship_at(const WorldFixture *sim, int seat);

#define assert_at(point, expected_x, expected_y) \
    do {                                         \
        assert_int_equal((point).x, expected_x); \
        assert_int_equal((point).y, expected_y); \
    } while (0)
