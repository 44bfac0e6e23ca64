/* formation_shape.h: where the enemies of a column, a V or a ring stand. */
#pragma once

#include "server/sim/definitions.h"
#include "shared/motion.h"

/* From the spawn's position. No offset leads to the left, so that all enter from off the grid. */
Point formation_offset(const Spawn *spawn, const Sprite *sprite, int member);
/* How far the formation reaches above and below its position. */
int formation_reach(const Spawn *spawn, const Sprite *sprite);
/* Along the spawn's path, in its pattern but with no swing yet, or else straight to the left. */
Motion formation_course(const Spawn *spawn, Tick start, Point from);
