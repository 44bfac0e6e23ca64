/* parts.h: enemies that another carries or leads: turrets, armour, weak points and a snake's tail.
 */
#pragma once

#include "server/sim/world_internal.h"

/* Announces the parts of an enemy that has just been announced. A full pool leaves some out. */
void parts_add(World *world, BodyId id, const Spawn *spawn);
/* Passes each leader's new course on. Call it after all that steers enemies. */
void parts_step(World *world);

/* NULL unless another enemy leads this one. */
const Part *parts_of_body(const World *world, BodyId id);
bool parts_is_armoured(const World *world, BodyId id);
