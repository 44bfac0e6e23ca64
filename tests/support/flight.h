/*
 * flight.h: a real world to test the rules in, with a log of its events.
 *
 * Its catalogue is frozen/, so tuning the shipped one moves no test. There a ship is 9 by 5, flies
 * 45 pixels a second and shoots at 60. Seat 0 appears at (4, 24) in tick 30, shielded until 180,
 * and its shots fly along row 26.
 */
#pragma once

#include "server/sim/world.h"
#include "tests/support/desk.h"

#define FROZEN_DIR SOURCE_DIR "/tests/support/frozen"

enum { FLIGHT_LEVEL_MAX = 4, APPEARS_TICK = 30, EXPOSED_TICK = 180 };

typedef struct Logged {
    Tick tick; /* from the run's start */
    Event event;
} Logged;

typedef struct Flight {
    Desk *desk;
    RunDef def; /* change it before a start */
    Input inputs[SEAT_MAX];
    World *world;
    const Scene *scene;
    Events *events;
    Level *levels[FLIGHT_LEVEL_MAX];
    Stage stages[FLIGHT_LEVEL_MAX];
    Logged *log;
    size_t log_count, log_capacity;
} Flight;

int flight_set_up(void **state);
int flight_tear_down(void **state);
#define FLIGHT_TEST(name) cmocka_unit_test_setup_teardown(name, flight_set_up, flight_tear_down)

/* Each start ends the run before it. The first `crew` seats are taken, by players 1, 2 and so on.
 */
void flight_start_mode(Flight *flight, Mode mode, int crew);
void flight_start_campaign(Flight *flight, int crew, const char *const *levels, uint32_t count);
/* A level that is just this JSON. */
__attribute__((format(printf, 3, 4))) void flight_start_level(Flight *flight, int crew,
                                                              const char *format, ...);
/* A level of these commands, which then stays open for an hour. The list ends with NULL. */
void flight_start_commands(Flight *flight, int crew, const char *const *commands);
#define FLIGHT_START(flight, crew, ...) \
    flight_start_commands(flight, crew, (const char *[]){__VA_ARGS__, NULL})

/* Commands as JSON. `keys` are more of them, or "". */
const char *command_at(Flight *flight, double seconds, const char *type, const char *keys);
const char *enemy_at(Flight *flight, double seconds, const char *kind, Point at, const char *keys);
const char *power_up_at(Flight *flight, double seconds, const char *kind, Point at);

void flight_step(Flight *flight);
/* Ticks are counted from the run's start. */
Tick flight_tick(const Flight *flight);
void flight_run_to(Flight *flight, Tick tick);
/* Steps until such an event, and fails the test if ten minutes bring none. */
Event flight_await(Flight *flight, EventKind kind);
/* Kills every enemy in one step, to nobody's credit. */
void flight_kill_all(Flight *flight);

int flight_count(const Flight *flight, EventKind kind);
/* The tick of each such event so far, like "60 300 ". */
const char *flight_ticks(Flight *flight, EventKind kind);
/* From 0. Fails the test if there are too few. */
Logged flight_nth(const Flight *flight, EventKind kind, int n);
int flight_bodies(const Flight *flight, BodyKind kind);
Point flight_body_at(const Flight *flight, BodyId id);
Point flight_ship_at(const Flight *flight, int seat);

#define assert_at(point, expected_x, expected_y) \
    do {                                         \
        assert_int_equal((point).x, expected_x); \
        assert_int_equal((point).y, expected_y); \
    } while (0)
