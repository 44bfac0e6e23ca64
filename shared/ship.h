/* ship.h: how a ship moves and is hit. The server runs this to decide, and a client to predict. */
#pragma once

#include "shared/input.h"
#include "shared/status.h"
#include "shared/terrain.h"

enum { SHIFT_COOLDOWN_TICKS = TICKS_PER_SECOND / 2 };

typedef struct Ship {
    Fix x, y;
    uint8_t shift_cooldown_ticks;
    bool black_world;
} Ship;

Ship ship_at(Point position);

static inline Point ship_position(const Ship *ship)
{
    return (Point){nearest_pixel(ship->x), nearest_pixel(ship->y)};
}

/* What can be hit: a pixel inside the sprite. */
static inline Box ship_hull(Point position, const Assets *assets)
{
    Box box = sprite_box(assets, assets->ship, position);
    return (Box){box.x + 1, box.y + 1, box.width - 2, box.height - 2};
}

/* Flies one tick. False if blocks have pushed the ship off the left edge. */
bool ship_step(Ship *ship, Input input, Speed speed, const Terrain *terrain);

/* True if a lit pixel of the sprite, as it is drawn at `at` in this tick, is inside the hull. */
bool hull_has_lit_pixel(Box hull, const Sprite *sprite, Point at, Tick tick);
/* By lit pixels if the run has `pixel_hits`, and otherwise by boxes. Nothing fast passes through.
 */
bool hull_is_hit(const Sweep *hull, const Sweep *threat, const Sprite *sprite, const RunStatus *run,
                 Tick tick);

/* False while a shield, a cutscene or the like keeps a hit from costing anything. */
static inline bool ship_is_exposed(const RunStatus *run, const SeatStatus *seat, Tick tick)
{
    return !seat_is_shielded(seat, tick) && !seat_is_blind(seat, tick) && run->cutscene == 0 &&
           run->phase == PHASE_PLAYING;
}
