/* bests_sidebar.c: a personal best, in words beside the grid. */
#include "client/screens/screens.h"

#include <inttypes.h>

void sidebar_add_best(Sidebar *sidebar, const Shell *shell, int game)
{
    RunStats best = bests_of(&shell->profile.bests, game, shell_today());
    const uint64_t *values = best.values;

    if (values[STAT_SCORE] == 0) {
        return;
    }
    sidebar_add(sidebar, LINE_HEADING, label_of("Best %s", game_name(game)).text,
                label_of("%" PRIu64, values[STAT_SCORE]).text);
    if (values[STAT_WAVE] != 0) {
        sidebar_add(
            sidebar, LINE_DETAIL,
            label_of("%" PRIu64 " kills, chain %" PRIu64, values[STAT_KILLS], values[STAT_CHAIN])
                .text,
            values[STAT_TICKS] != 0 ? label_of_duration(values[STAT_TICKS]).text : "");
    }
}
