/* scoring.h: reads a tick's events, and hands out what they have earned. */
#pragma once

#include "server/sim/world_internal.h"

void scoring_step(World *world);
