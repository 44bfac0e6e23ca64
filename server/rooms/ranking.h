/* ranking.h: which runs stay off the boards, and why. */
#pragma once

#include "server/rooms/lobby.h"
#include "server/sim/world.h"
#include "shared/daily.h"

/* Stored in place of their own seeds for the runs that share a board whatever their seeds. */
#define RANKING_ANY_SEED (DAILY_SEED_BASE - 1)

/* The seed under which a run is stored. Its journal has the real one. */
uint64_t ranking_seed(const LobbyDef *lobby, const RunDef *run, bool is_daily);
/* UnrankedReason bits, or 0 for a run that is ranked. */
uint8_t ranking_unranked_reasons(const LobbyDef *lobby, const RunDef *run, bool is_daily);
