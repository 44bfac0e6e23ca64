/* map_enemies.h: announces a map's enemies as it scrolls in. Waits do not hold a map up. */
#pragma once

#include "server/sim/world_internal.h"

void map_enemies_step(World *world);
