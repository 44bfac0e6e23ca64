/* spawning.h: the spawn system. It carries out orders as they fall due, and decides nothing. */
#pragma once

#include "server/sim/world_internal.h"

void spawning_step(World *world);
