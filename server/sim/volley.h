/* volley.h: turns a bullet pattern into announced bullets. */
#pragma once

#include "server/sim/world_internal.h"

/* Aim locks now. An enemy that will be off the grid holds its fire, and so does a full pool. */
void volley_fire(World *world, BodyId shooter, const Volley *volley, uint32_t burst);
/* The same from a point. `bullet` gives the damage, and the shooter or NO_BODY. */
void volley_fire_from(World *world, Point centre, Bullet bullet, const Volley *volley,
                      uint32_t burst);
