#include "shared/ship.h"

#include "shared/motion.h"

#include <stdlib.h>

enum { DIAGONAL_SHARE = 181 }; /* FIX_ONE divided by the square root of 2 */

Ship ship_at(Point position)
{
    return (Ship){.x = position.x * FIX_ONE, .y = position.y * FIX_ONE};
}

static inline bool is_blocked(const Ship *ship, const Terrain *terrain)
{
    return terrain->assets->map_count != 0 &&
           terrain_blocks(terrain, ship_hull(ship_position(ship), terrain->assets),
                          ship->black_world);
}

static void shift(Ship *ship, Input input, const Terrain *terrain)
{
    if (ship->shift_cooldown_ticks > 0) {
        ship->shift_cooldown_ticks--;
    }
    if ((input.buttons & BUTTON_SHIFT) && ship->shift_cooldown_ticks == 0) {
        Ship shifted = {ship->x, ship->y, SHIFT_COOLDOWN_TICKS, !ship->black_world};
        *ship = is_blocked(&shifted, terrain) ? *ship : shifted;
    }
}

static int direction(Input input, Button less, Button more)
{
    return ((input.buttons & more) != 0) - ((input.buttons & less) != 0);
}

/* A ship at rest settles on a whole pixel, so that its next move shows in the very next frame. */
static Fix move_axis(Fix from, Fix by, int low, int high)
{
    Fix to = by == 0 ? nearest_pixel(from) * FIX_ONE : from + by;
    return clamp_int(to, low * FIX_ONE, high * FIX_ONE);
}

static void fly(Ship *ship, Input input, Speed speed, const Terrain *terrain)
{
    const Sprite *sprite = &terrain->assets->sprites[terrain->assets->ship];
    int top = playfield(terrain->assets).y;
    int bottom = top + PLAYFIELD_HEIGHT - sprite->height;
    Fix reach = (Fix)distance_covered(speed, 1);
    Fix dx = direction(input, BUTTON_LEFT, BUTTON_RIGHT) * reach;
    Fix dy = direction(input, BUTTON_UP, BUTTON_DOWN) * reach;

    if (dy == 0 && input.crown != 0) {
        dy = clamp_int(input.crown - 1, top, bottom) * FIX_ONE - ship->y;
    }
    if (dx != 0 && dy != 0) {
        reach = reach * DIAGONAL_SHARE / FIX_ONE;
    }

    /* One axis at a time, so that a ship slides along a wall. */
    Ship before = *ship;
    ship->y = move_axis(ship->y, clamp_int(dy, -reach, reach), top, bottom);
    ship->y = is_blocked(ship, terrain) ? before.y : ship->y;
    ship->x = move_axis(ship->x, clamp_int(dx, -reach, reach), 0, GRID_WIDTH - sprite->width);
    ship->x = is_blocked(ship, terrain) ? before.x : ship->x;
}

/* The terrain comes on a pixel at a time, so that a fast wall cannot tunnel past the ship. */
static bool push_by_terrain(Ship *ship, const Terrain *terrain)
{
    Terrain passing = *terrain;

    for (passing.scrolled -= max_int(terrain->moved - 1, 0); passing.scrolled <= terrain->scrolled;
         passing.scrolled++) {
        while (is_blocked(ship, &passing)) {
            if (ship_position(ship).x == 0) {
                return false;
            }
            ship->x = (ship_position(ship).x - 1) * FIX_ONE;
        }
    }
    return true;
}

bool ship_step(Ship *ship, Input input, Speed speed, const Terrain *terrain)
{
    if (terrain->assets->map_count != 0) {
        /* Shifting comes first: it is the way out for a ship that a wall has caught up with. */
        shift(ship, input, terrain);
        if (!push_by_terrain(ship, terrain)) {
            return false;
        }
    }
    fly(ship, input, speed, terrain);
    return true;
}

bool hull_has_lit_pixel(Box hull, const Sprite *sprite, Point at, Tick tick)
{
    int frame = sprite_frame(sprite, tick);
    int right = min_int(hull.x + hull.width - at.x, sprite->width);
    int bottom = min_int(hull.y + hull.height - at.y, sprite->height);

    for (int y = max_int(hull.y - at.y, 0); y < bottom; y++) {
        for (int x = max_int(hull.x - at.x, 0); x < right; x++) {
            if (sprite_pixel(sprite, frame, x, y)) {
                return true;
            }
        }
    }
    return false;
}

bool hull_is_hit(const Sweep *hull, const Sweep *threat, const Sprite *sprite, const RunStatus *run,
                 Tick tick)
{
    if (!run->pixel_hits) {
        return sweeps_meet(hull, threat);
    }
    Point closing = {threat->moved.x - hull->moved.x, threat->moved.y - hull->moved.y};
    /* Only what can jump over the hull counts between frames: a clipped corner is never drawn. */
    bool can_jump = abs(closing.x) > hull->box.width || abs(closing.y) > hull->box.height;
    int steps = can_jump ? max_int(abs(closing.x), abs(closing.y)) : 1;

    for (int back = 0; back < steps; back++) {
        Point at = {threat->box.x - closing.x * back / steps,
                    threat->box.y - closing.y * back / steps};
        if (hull_has_lit_pixel(hull->box, sprite, at, tick)) {
            return true;
        }
    }
    return false;
}
