/* ranking.h: which runs stay off the boards, and why. */
#pragma once

#include "server/rooms/lobby.h"
#include "server/sim/world.h"

/* UnrankedReason bits, or 0 for a run that is ranked. */
uint8_t ranking_unranked_reasons(const LobbyDef *lobby, const RunDef *run, bool is_daily);
