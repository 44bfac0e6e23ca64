#include "tools/authoring/map_route.h"

#include "shared/memory.h"
#include "shared/motion.h"
#include "shared/ship.h"

#include <stdlib.h>
#include <string.h>

enum { UNREACHED = 0xFF, WORLD_COUNT = 2, COLUMNS = GRID_WIDTH + 2, ROWS = 48 };

/* Indexed by a ship's position, with an unreachable border: (0, top) is at [1][1]. */
typedef struct Grid {
    uint8_t at[COLUMNS][ROWS];
} Grid;

typedef struct Search {
    const Assets *assets;
    int last_x, last_y;
    Terrain terrain;
    Grid walls[WORLD_COUNT]; /* UNREACHED where a block is in the way, else 0 */
    Grid waits[WORLD_COUNT]; /* the fewest ticks until a ship there may shift, or UNREACHED */
} Search;

static uint8_t least(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

static void begin(Search *search, const Assets *assets)
{
    search->assets = assets;
    search->last_x = 1 + GRID_WIDTH - assets->sprites[assets->ship].width;
    search->last_y = 1 + PLAYFIELD_HEIGHT - assets->sprites[assets->ship].height;
    search->terrain = terrain_at(assets, 0);
    memset(search->walls, UNREACHED, sizeof search->walls);
    for (int world = 0; world < WORLD_COUNT; world++) {
        for (int x = 1; x <= search->last_x; x++) {
            memset(&search->walls[world].at[x][1], 0, (size_t)search->last_y);
        }
        /* The first map begins off screen, which leaves time to be anywhere. */
        search->waits[world] = search->walls[world];
    }
}

static void scroll_walls(Search *search)
{
    search->terrain.scrolled++;
    for (int world = 0; world < WORLD_COUNT; world++) {
        Grid *walls = &search->walls[world];
        memmove(walls->at[1], walls->at[2], (size_t)(search->last_x - 1) * ROWS);
        for (int y = 1; y <= search->last_y; y++) {
            Point place = {search->last_x - 1, playfield(search->assets).y + y - 1};
            bool blocked =
                terrain_blocks(&search->terrain, ship_hull(place, search->assets), world == 1);
            walls->at[search->last_x][y] = blocked ? UNREACHED : 0;
        }
    }
}

static void cool_down(Grid *waits)
{
    for (int x = 0; x < COLUMNS; x++) {
        for (int y = 0; y < ROWS; y++) {
            uint8_t wait = waits->at[x][y];
            waits->at[x][y] = (uint8_t)(wait - (wait != 0 && wait != UNREACHED));
        }
    }
}

static void shift_into(Grid *restrict waits, const Grid *restrict other, const Grid *restrict walls)
{
    for (int x = 0; x < COLUMNS; x++) {
        for (int y = 0; y < ROWS; y++) {
            uint8_t arrival = other->at[x][y] == 0 ? SHIFT_COOLDOWN_TICKS : UNREACHED;
            waits->at[x][y] = least(waits->at[x][y], arrival | walls->at[x][y]);
        }
    }
}

/* Blocks have come a pixel nearer, and carry along the ships that they met. */
static void push(Grid *restrict waits, const Grid *restrict walls)
{
    for (int x = 1; x < COLUMNS - 1; x++) {
        for (int y = 0; y < ROWS; y++) {
            uint8_t pushed = waits->at[x + 1][y] | (uint8_t)~walls->at[x + 1][y];
            waits->at[x][y] = least(waits->at[x][y], pushed) | walls->at[x][y];
        }
    }
}

/* A pixel's flight. Allowing diagonals every other time makes the reach an octagon, not a square.
 */
static void fly(Grid *restrict waits, const Grid *restrict walls, bool diagonally)
{
    Grid before = *waits;

    for (int x = 1; x < COLUMNS - 1; x++) {
        for (int y = 1; y < ROWS - 1; y++) {
            uint8_t beside = least(before.at[x][y - 1], before.at[x][y + 1]);
            waits->at[x][y] = least(waits->at[x][y], beside) | walls->at[x][y];
        }
    }
    if (diagonally) {
        before = *waits;
    }
    for (int x = 1; x < COLUMNS - 1; x++) {
        for (int y = 0; y < ROWS; y++) {
            uint8_t beside = least(before.at[x - 1][y], before.at[x + 1][y]);
            waits->at[x][y] = least(waits->at[x][y], beside) | walls->at[x][y];
        }
    }
}

static bool has_ships(const Grid *waits)
{
    uint8_t best = UNREACHED;
    for (int x = 0; x < COLUMNS && best == UNREACHED; x++) {
        for (int y = 0; y < ROWS; y++) {
            best = least(best, waits->at[x][y]);
        }
    }
    return best != UNREACHED;
}

static void shift(Search *search)
{
    shift_into(&search->waits[0], &search->waits[1], &search->walls[0]);
    shift_into(&search->waits[1], &search->waits[0], &search->walls[1]);
}

/* In the order of ship_step(). False once no ship is left. */
static bool play_tick(Search *search, Speed speed, int32_t tick)
{
    int scrolled = terrain_at(search->assets, tick).scrolled;

    cool_down(&search->waits[0]);
    cool_down(&search->waits[1]);
    if (search->terrain.scrolled >= scrolled) {
        shift(search);
    }
    while (search->terrain.scrolled < scrolled) {
        scroll_walls(search);
        shift(search);
        push(&search->waits[0], &search->walls[0]);
        push(&search->waits[1], &search->walls[1]);
        if (!has_ships(&search->waits[0]) && !has_ships(&search->waits[1])) {
            return false;
        }
    }
    /* A ship flies at most a pixel a tick. */
    int64_t flown = distance_covered(speed, tick) / FIX_ONE;
    if (flown != distance_covered(speed, tick - 1) / FIX_ONE) {
        fly(&search->waits[0], &search->walls[0], flown % 2 == 0);
        fly(&search->waits[1], &search->walls[1], flown % 2 == 0);
    }
    return true;
}

/* The column that has just met the nose of a ship at the left edge. */
static MapRoute dead_end(const Search *search)
{
    const Assets *assets = search->assets;
    Box hull = ship_hull((Point){0, 0}, assets);
    int nose = hull.x + hull.width - 1;
    uint32_t map = assets->map_count - 1;

    while (map > 0 && terrain_map_origin(&search->terrain, map).x > nose) {
        map--;
    }
    int column = (nose - terrain_map_origin(&search->terrain, map).x) / assets->maps[map].cell_size;
    return (MapRoute){.map = map, .column = clamp_int(column, 0, assets->maps[map].columns - 1)};
}

MapRoute map_route_find(const Stage *stage)
{
    Search *search = allocate(1, sizeof *search);
    MapRoute route = {.open = true};

    begin(search, &stage->assets);
    for (int32_t tick = 1; !terrain_has_passed(&search->terrain); tick++) {
        if (tick + search->terrain.scrolled > ROUTE_STEPS_MAX) {
            route.stopped_at = (uint32_t)tick;
            break;
        }
        if (!play_tick(search, stage->rules.ship_speed, tick)) {
            route = dead_end(search);
            break;
        }
    }
    free(search);
    return route;
}
