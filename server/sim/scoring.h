/* scoring.h: reads a tick's events, and hands out what they have earned. */
#pragma once

#include "server/sim/state.h"

void scoring_step(World *world);
