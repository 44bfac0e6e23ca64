/* waves.h: the wave manager. A mode is a source of commands, and all feed the same timeline. */
#pragma once

#include "server/sim/world_internal.h"

/* Begins a generated mode at its first wave, or the current level from `start_at_ticks`. */
void waves_begin(World *world, uint32_t start_at_ticks);
/* After waves_begin(): goes to the level's retry point. */
void waves_rewind(World *world);
void waves_step(World *world);
/* Writes the commands of the generated wave `waves.number`. They follow from the run alone. */
void waves_compose(World *world);
/* True when a level has nothing more to send. */
bool waves_are_spent(const World *world);
