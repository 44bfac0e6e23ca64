/* pickups.h: power-ups and gems, from their drifting in to what they give. */
#pragma once

#include "server/sim/world_internal.h"

/* How one sets out. */
Motion pickups_drift(Tick start, Point from);
/* False while the pool is full. */
bool pickups_add(World *world, PickupKind kind, Point at, Tick appears);
/* Lets magnets pull, and drops what has drifted away. */
void pickups_step(World *world);
/* Where an enemy was, and at once. */
void pickups_drop(World *world, PickupKind kind, Point centre);
void pickups_collect(World *world, BodyId id, int seat);
