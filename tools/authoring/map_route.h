/* map_route.h: whether a ship can fly and shift its way through a level's maps. */
#pragma once

#include "server/sim/definitions.h"

enum { ROUTE_TICKS_MAX = 60 * 60 * TICKS_PER_SECOND }; /* what scrolls by later is not judged */

typedef struct MapRoute {
    bool open;
    uint32_t map; /* otherwise, where the last way through ends */
    int column;
} MapRoute;

/* Follows every place that a ship could be, tick by tick. Any doubt goes in the ship's favour. */
MapRoute map_route_find(const Stage *stage);
