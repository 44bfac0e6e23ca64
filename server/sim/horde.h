/* horde.h: how a survival wave's enemies enter the field, and enter it again. */
#pragma once

#include "server/sim/world_internal.h"

/* Lets in the next of the queued horde, if it is due. */
void horde_step(World *world);
/* Announces that an enemy which has left will come in from a spawn point. */
void horde_bring_round(World *world, BodyId id);
