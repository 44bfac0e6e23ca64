/* random_play.h: long seeded runs that use all of the rules, with players who press at random,
 * leave and return. */
#pragma once

#include "tests/support/world_fixture.h"

/* Endless and rhythm start just short of a boss. The campaign has every command, and two maps. */
void random_play_start(WorldFixture *sim, Mode mode, uint64_t seed);
/* Plays a tick of a world made from the fixture's RunDef. Seed and tick decide what players do. */
void random_play_step(const WorldFixture *sim, World *world);
