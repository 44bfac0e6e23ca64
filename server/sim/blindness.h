/* blindness.h: protects a ship whose player cannot see, for as long as its budget lasts. */
#pragma once

#include "server/sim/world_internal.h"

/* Opens and closes the seat's span of seat_is_blind(). Call before the ship flies. */
void blindness_step(World *world, int seat);
