/* behavior.h: runs an enemy's tree. No node runs twice in a tick, so the work is bounded. */
#pragma once

#include "server/sim/world_internal.h"

void behavior_start(World *world, BodyId id);
/* A tree that has ended begins again in the next tick. */
void behavior_step(World *world, BodyId id);
