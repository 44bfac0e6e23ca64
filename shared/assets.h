/* assets.h: all that a client must be sent before it can show a level. Immutable once built. */
#pragma once

#include "shared/grid.h"
#include "shared/numbers.h"
#include "shared/shop_item.h"
#include "shared/tick.h"

typedef uint16_t SpriteId;

enum {
    SPRITE_MAX = 1024,
    NO_SPRITE = SPRITE_MAX,
    SPRITE_FRAME_MAX = 8,
    SPRITE_LEG_MAX = 6,
    SHIP_SIZE_MIN = 3,
    SHIP_SIZE_MAX = 16,
    PATH_COUNT_MAX = 100000,
    PATH_POINT_MAX = 64,
    TEXT_COUNT_MAX = 100001,
    TEXT_BYTES_MAX = 255,
    MAP_COUNT_MAX = 64,
    MAP_COLUMN_MAX = 4096,

};

/* At most GRID_WIDTH by GRID_HEIGHT, and at least one pixel and one frame. */
typedef struct Sprite {
    uint8_t width, height;
    uint8_t frame_count;
    uint8_t frame_ticks; /* how long each frame shows; at least 1 */
    uint8_t leg_count;   /* legs are the client's ornament, and hurt nobody */
    uint8_t leg_length;
    const uint8_t *pixels; /* 0 or 1, frame after frame, row after row */
} Sprite;

typedef struct PathPoint {
    int16_t x, y; /* from the motion's origin */
    Fix distance; /* along the path to here; see path_measure() */
} PathPoint;

/* Starts at (0, 0), and has at least two points. */
typedef struct Path {
    const PathPoint *points;
    uint8_t count;
} Path;

typedef enum Cell { CELL_EMPTY, CELL_WHITE, CELL_BLACK, CELL_ENEMY } Cell;

/* Rests on the floor of the playfield: rows * cell_size is at most PLAYFIELD_HEIGHT. */
typedef struct Map {
    uint16_t columns;
    uint8_t rows;
    uint8_t cell_size;
    Speed speed;          /* at least SPEED_ONE */
    const uint8_t *cells; /* a Cell each, row after row */
} Map;

typedef struct ShopOffer {
    uint8_t level_count; /* 0 where there is no shop */
    uint32_t prices[SHOP_LEVEL_MAX];
} ShopOffer;

typedef struct Assets {
    const char *title;
    bool hud_at_bottom;
    bool free_aim;
    SpriteId background; /* or NO_SPRITE */
    SpriteId ship;       /* each side from SHIP_SIZE_MIN to SHIP_SIZE_MAX */
    SpriteId shot;
    SpriteId heavy_shot; /* for a gun that does more than 1 damage */
    Speed shot_speed;
    ShopOffer shop[SHOP_ITEM_COUNT];

    const Sprite *sprites;
    const Path *paths;
    const Map *maps;          /* laid end to end */
    const char *const *texts; /* UTF-8 */
    uint32_t sprite_count, path_count, map_count, text_count;
} Assets;

/* The grid without the HUD. */
static inline Box playfield(const Assets *assets)
{
    return (Box){0, assets->hud_at_bottom ? 0 : HUD_HEIGHT, GRID_WIDTH, PLAYFIELD_HEIGHT};
}

static inline Box sprite_box(const Assets *assets, SpriteId id, Point at)
{
    return (Box){at.x, at.y, assets->sprites[id].width, assets->sprites[id].height};
}

static inline int sprite_frame(const Sprite *sprite, Tick tick)
{
    return (int)(tick / sprite->frame_ticks % sprite->frame_count);
}

static inline bool sprite_pixel(const Sprite *sprite, int frame, int x, int y)
{
    return sprite->pixels[(frame * sprite->height + y) * sprite->width + x] != 0;
}

/* Fills in each point's distance. */
void path_measure(PathPoint *points, int count);
