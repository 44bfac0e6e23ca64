/* collisions.h: the one place where things that touch have their effect on each other. */
#pragma once

#include "server/sim/world_internal.h"

/* Also notices the enemies and bullets that have gone off the grid. */
void collisions_step(World *world);
