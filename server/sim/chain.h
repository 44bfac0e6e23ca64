/* chain.h: the crew's run of kills with no long gap, and the multiplier that it earns. */
#pragma once

#include "server/sim/world_internal.h"

void chain_add_kill(World *world);
/* Refills its time, if there is a chain. */
void chain_sustain(World *world);
void chain_halve(World *world);
/* Once a tick. Its time runs only while there is something to shoot. */
void chain_step(World *world);
uint64_t chain_multiply(const World *world, uint64_t score);
