/* deaths.h: what the enemies that were killed in a step leave behind: pieces, a pickup or bullets.
 */
#pragma once

#include "server/sim/world_internal.h"

/* Call after scoring, since the pieces may take the ids of the dead. */
void deaths_step(World *world);
