#include "server/rooms/ranking.h"

uint64_t ranking_seed(const LobbyDef *lobby, const RunDef *run, bool is_daily)
{
    return lobby->random_seeds && lobby->ranks_random_seeds && !is_daily ? RANKING_ANY_SEED
                                                                         : run->seed;
}

uint8_t ranking_unranked_reasons(const LobbyDef *lobby, const RunDef *run, bool is_daily)
{
    uint8_t reasons = 0;

    if (run->lives != DEFAULT_LIVES) {
        reasons |= UNRANKED_LIVES;
    }
    if (run->start_wave != 1 || run->start_at_ticks != 0) {
        reasons |= UNRANKED_LATE_START;
    }
    if (lobby->random_seeds && !lobby->ranks_random_seeds && !is_daily) {
        reasons |= UNRANKED_RANDOM_SEED;
    }
    return reasons;
}
