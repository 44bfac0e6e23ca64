/* tree_opening.h: what a behaviour tree does in its first tick, told without running it. */
#pragma once

#include "server/sim/definitions.h"

/* True if it steers a new enemy that no ship is near, by any of its random choices. Accepts
 * NO_INDEX. */
bool tree_steers_at_once(const Stage *stage, Index root);
