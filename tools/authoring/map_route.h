/* map_route.h: whether a ship can fly and shift its way through a level's maps. */
#pragma once

#include "server/sim/definitions.h"

enum { ROUTE_TICKS_MAX = 60 * 60 * TICKS_PER_SECOND }; /* what scrolls by later is not checked */

typedef struct MapRoute {
    bool open;
    uint32_t map; /* otherwise, where the last way through ends */
    int column;
} MapRoute;

/* Tracks every position that a ship could reach, tick by tick. It errs towards passable. */
MapRoute map_route_find(const Stage *stage);
