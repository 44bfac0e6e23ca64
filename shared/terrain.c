#include "shared/terrain.h"

#include "shared/motion.h"

static int map_width(const Map *map)
{
    return map->columns * map->cell_size;
}

static int map_top(const Assets *assets, const Map *map)
{
    return playfield(assets).y + PLAYFIELD_HEIGHT - map->rows * map->cell_size;
}

/* The first tick at which the distance rounds to `pixels`. */
static int64_t ticks_to_scroll(const Map *map, int pixels)
{
    int64_t half_pixels = 2 * (int64_t)pixels - 1;
    return (half_pixels * SPEED_ONE * TICKS_PER_SECOND / 2 + map->speed - 1) / map->speed;
}

static int scrolled_in(const Assets *assets, int64_t ticks)
{
    int scrolled = 0;

    for (uint32_t i = 0; i < assets->map_count; i++) {
        const Map *map = &assets->maps[i];
        /* The last map also sets the pace at which it leaves. */
        int width = map_width(map) + (i + 1 == assets->map_count ? GRID_WIDTH : 0);
        int64_t pixels = divide_nearest(distance_covered(map->speed, ticks), FIX_ONE);
        if (pixels < width) {
            return scrolled + (int)pixels;
        }
        scrolled += width;
        ticks -= ticks_to_scroll(map, width);
    }
    return scrolled;
}

Terrain terrain_at(const Assets *assets, int32_t elapsed_ticks)
{
    Terrain terrain = {.assets = assets};

    if (assets->map_count != 0 && elapsed_ticks > 0) {
        terrain.scrolled = scrolled_in(assets, elapsed_ticks);
        terrain.moved = terrain.scrolled - scrolled_in(assets, elapsed_ticks - 1);
    }
    return terrain;
}

Point terrain_map_origin(const Terrain *terrain, uint32_t map)
{
    const Assets *assets = terrain->assets;
    int x = GRID_WIDTH - terrain->scrolled;

    for (uint32_t i = 0; i < map; i++) {
        x += map_width(&assets->maps[i]);
    }
    return (Point){x, map_top(assets, &assets->maps[map])};
}

/* A bit for each kind of Cell that the box touches. */
static unsigned cells_under(const Terrain *terrain, Box box)
{
    const Assets *assets = terrain->assets;
    int left = box.x - (GRID_WIDTH - terrain->scrolled);
    unsigned found = 0;

    for (uint32_t i = 0; i < assets->map_count && left + box.width > 0; i++) {
        const Map *map = &assets->maps[i];
        int size = map->cell_size;
        int top = box.y - map_top(assets, map);
        int right = min_int(left + box.width, map_width(map));
        int bottom = min_int(top + box.height, map->rows * size);

        for (int row = max_int(top, 0) / size; row * size < bottom; row++) {
            for (int column = max_int(left, 0) / size; column * size < right; column++) {
                found |= 1U << map->cells[row * map->columns + column];
            }
        }
        left -= map_width(map);
    }
    return found;
}

Cell terrain_cell(const Terrain *terrain, Point pixel)
{
    unsigned found = cells_under(terrain, (Box){pixel.x, pixel.y, 1, 1});
    return found == 0 ? CELL_EMPTY : (Cell)__builtin_ctz(found);
}

bool terrain_blocks(const Terrain *terrain, Box box, bool black_world)
{
    return (cells_under(terrain, box) & 1U << (black_world ? CELL_BLACK : CELL_WHITE)) != 0;
}

bool terrain_has_passed(const Terrain *terrain)
{
    uint32_t count = terrain->assets->map_count;
    return count == 0 || terrain_map_origin(terrain, count - 1).x +
                                 map_width(&terrain->assets->maps[count - 1]) <=
                             0;
}
