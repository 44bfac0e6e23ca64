/* terrain.h: a level's maps as scrolling blocks. Their place depends on the tick alone. */
#pragma once

#include "shared/assets.h"
#include "shared/tick.h"

typedef struct Terrain {
    const Assets *assets;
    int scrolled; /* pixels of map that have come in over the right edge */
    int moved;    /* of those, in the last tick */
} Terrain;

/* Scrolling goes at the speed of the map that is coming in. */
Terrain terrain_at(const Assets *assets, int32_t elapsed_ticks);
/* Where a map's top left corner is on the grid. */
Point terrain_map_origin(const Terrain *terrain, uint32_t map);
/* The cell that covers a pixel of the grid. */
Cell terrain_cell(const Terrain *terrain, Point pixel);
/* Only blocks of one's own world are in the way. */
bool terrain_blocks(const Terrain *terrain, Box box, bool black_world);
/* True once the last map has gone off the left edge, and for a level with no map. */
bool terrain_has_passed(const Terrain *terrain);
