/* brawl.h: long seeded runs that use all of the rules, with players who mash, leave and return. */
#pragma once

#include "tests/support/flight.h"

/* Endless and rhythm start just short of a boss. The campaign has every command, and two maps. */
void brawl_start(Flight *flight, Mode mode, uint64_t seed);
/* Plays a tick of a world made from the flight's RunDef. Seed and tick decide what players do. */
void brawl_step(const Flight *flight, World *world);
