/* siege.h: a survival world on a copy of the shipped stage, which a test may change as it plays. */
#pragma once

#include "server/content/content.h"
#include "server/sim/world_internal.h"
#include "tests/support/test.h"

typedef struct Siege {
    Content *content;
    Stage stage;
    SurvivalRules *rules; /* the stage's */
    World *world;
    Scene *scene; /* the world's */
    Input inputs[SEAT_MAX];
    bool guns_jammed;
    int seen[EVENT_KIND_COUNT]; /* since the run began */
    Events events;
} Siege;

int siege_set_up(void **state);
int siege_tear_down(void **state);
#define SIEGE_TEST(name) cmocka_unit_test_setup_teardown(name, siege_set_up, siege_tear_down)

typedef struct SiegeDef {
    uint64_t wave; /* 0 for the first */
    uint64_t seed;
    int ships;
    uint32_t lives; /* 0 for unlimited */
} SiegeDef;

/* Begins a run, and plays its first tick, which opens the shop. */
void siege_begin(Siege *siege, SiegeDef def);
void siege_run(Siege *siege, int ticks);
/* Plays until such an event, and gives it. Fails the test after a minute's play. */
Event siege_await(Siege *siege, EventKind kind);
/* With everyone ready, plays until the wave's first enemy has been announced. */
void siege_leave_shop(Siege *siege);
/* Plays one tick in which every live enemy dies. */
void siege_kill_all(Siege *siege);
/* The catalogue's kind of this name. */
Index siege_enemy_kind(const Siege *siege, const char *name);
