/* rescue.h: a player who is out leaves a beacon, and a teammate who flies into it brings them back.
 */
#pragma once

#include "server/sim/world_internal.h"

enum { PICKUP_BEACON = UINT8_MAX }; /* in the world's pickups; no level can send one */

/* Keeps one beacon on its way for each player who is out, and no other. */
void rescue_step(World *world);
/* The seat's ship touches the beacon. */
void rescue_attempt(World *world, BodyId beacon, int seat);
