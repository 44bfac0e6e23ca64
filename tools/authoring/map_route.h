/* map_route.h: whether a ship can fly and shift its way through a level's maps. */
#pragma once

#include "server/sim/definitions.h"

/* Ticks played plus pixels scrolled, after which the search stops. */
enum { ROUTE_STEPS_MAX = 36000 };

typedef struct MapRoute {
    bool open;
    uint32_t map; /* otherwise, where the last way through ends */
    int column;
    uint32_t stopped_at; /* 0, or the tick at which it stopped with terrain still to come */
} MapRoute;

/* Tracks every position that a ship could reach, tick by tick. It errs towards passable. */
MapRoute map_route_find(const Stage *stage);
