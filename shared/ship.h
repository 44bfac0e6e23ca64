/* ship.h: how a ship moves. The server runs this to decide, and a client to predict. */
#pragma once

#include "shared/input.h"
#include "shared/terrain.h"

enum { SHIFT_COOLDOWN_TICKS = TICKS_PER_SECOND / 2 };

typedef struct Ship {
    Fix x, y;
    uint8_t shift_cooldown_ticks;
    bool black_world;
} Ship;

Ship ship_at(Point position);
Point ship_position(const Ship *ship);
/* What can be hit: a pixel inside the sprite. */
Box ship_hull(Point position, const Assets *assets);

/* Flies one tick. False if blocks have pushed the ship off the left edge. */
bool ship_step(Ship *ship, Input input, Speed speed, const Terrain *terrain);
