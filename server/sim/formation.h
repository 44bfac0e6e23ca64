/* formation.h: where each enemy of a group flies, and whether the whole group has been destroyed.
 */
#pragma once

#include "server/sim/world_internal.h"

/* The course on which a group's enemy number `member`, from 0, sets out. */
Motion formation_motion(const World *world, const Spawn *spawn, uint32_t member);
/* For its enemies' `group`. 0 if it is no formation, or too many are under way. */
uint8_t formation_open(World *world, const Spawn *spawn);
/* One of a group has gone. The group, if that was the last and all were killed; otherwise NULL. */
const Group *formation_note_loss(World *world, uint8_t group, bool was_killed);
