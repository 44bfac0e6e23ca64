/* survival_fixture.h: a survival world on a copy of the shipped stage, which a test may change as
 * it plays. */
#pragma once

#include "server/content/content.h"
#include "server/sim/world_internal.h"
#include "tests/support/test.h"

typedef struct SurvivalFixture {
    Content *content;
    Stage stage;
    SurvivalRules *rules; /* the stage's */
    World *world;
    Scene *scene; /* the world's */
    Input inputs[SEAT_MAX];
    bool guns_jammed;
    int seen[EVENT_KIND_COUNT]; /* since the run began */
    Events events;
} SurvivalFixture;

int survival_fixture_set_up(void **state);
int survival_fixture_tear_down(void **state);
#define SURVIVAL_FIXTURE_TEST(name) \
    cmocka_unit_test_setup_teardown(name, survival_fixture_set_up, survival_fixture_tear_down)

typedef struct SurvivalFixtureDef {
    uint64_t wave; /* 0 for the first */
    uint64_t seed;
    int ships;
    uint32_t lives; /* 0 for unlimited */
} SurvivalFixtureDef;

/* Begins a run, and plays its first tick, which opens the shop. */
void survival_fixture_begin(SurvivalFixture *survival, SurvivalFixtureDef def);
void survival_fixture_run(SurvivalFixture *survival, int ticks);
/* Plays until such an event, and gives it. Fails the test after a minute's play. */
Event survival_fixture_await(SurvivalFixture *survival, EventKind kind);
/* With everyone ready, plays until the wave's first enemy has been announced. */
void survival_fixture_leave_shop(SurvivalFixture *survival);
/* Plays one tick in which every live enemy dies. */
void survival_fixture_kill_all(SurvivalFixture *survival);
/* The catalogue's kind of this name. */
Index survival_fixture_enemy_kind(const SurvivalFixture *survival, const char *name);
