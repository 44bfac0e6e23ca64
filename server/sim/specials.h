/* specials.h: the line, the homing missile and the laser. */
#pragma once

#include "server/sim/world_internal.h"

/* Spends one of the seat's charges. False if it has none. */
bool specials_launch(World *world, int seat);
/* Steers missiles, and ends whatever is spent. */
void specials_step(World *world);
/* Each special strikes an enemy once, and a missile strikes only one. */
void specials_strike(World *world, BodyId special, BodyId enemy);
/* The line and the laser wipe out bullets. */
bool specials_stop_bullets(const World *world, BodyId special);
