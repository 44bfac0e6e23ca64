/* bullets.h: bullets that speed up, curve, home or split. They fly in legs, each announced ahead.
 */
#pragma once

#include "server/sim/world_internal.h"

/* Call after collisions, and before anything else is fired. */
void bullets_step(World *world);
