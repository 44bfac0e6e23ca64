/* shop_view.h: when a player sees the shop. The renderer and the controls have to agree. */
#pragma once

#include "client/core/view.h"

/* The field stays for a moment, under the wave's banner, so that no late press buys anything. */
static inline bool view_shows_shop(const View *view)
{
    const RunStatus *run = &view->scene->run;
    return run->phase == PHASE_SHOP && view->tick - run->wave_from >= TICKS_PER_SECOND;
}
