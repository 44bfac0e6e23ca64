/* equipment.h: a ship's speed, gun and magnet, from its pickups and purchases. */
#pragma once

#include "server/sim/world_internal.h"

/* Brings the seat's status up to date with them. */
void equipment_update(World *world, int seat);
/* By one step, where there is one. */
void equipment_grow_gun(World *world, int seat);
void equipment_shrink_gun(World *world, int seat);
