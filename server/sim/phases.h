/* phases.h: a run's course, from waiting for its crew through its levels to its results. */
#pragma once

#include "server/sim/world_internal.h"

/* Opens the first stage, and starts play unless the run waits until its players are ready. */
void phases_open_run(World *world);
/* Moves on from a phase that is over. Call last in a step. */
void phases_step(World *world);
