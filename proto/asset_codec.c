#include "proto/asset_codec.h"

#include "proto/arrays.h"

#include <stdio.h>
#include <string.h>

static const uint8_t *wire_cells(Wire *wire, const uint8_t *cells, size_t count, int bits,
                                 Arena *arena)
{
    if (!wire_can_hold(wire, count * (size_t)bits)) {
        return cells;
    }
    uint8_t *read = wire->reading ? arena_allocate(arena, count, 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = wire_bits(wire, read == NULL ? cells[i] : 0, bits);
        if (read != NULL) {
            read[i] = (uint8_t)cell;
        }
    }
    return read == NULL ? cells : read;
}

static uint8_t wire_small(Wire *wire, uint8_t value, int low, int high)
{
    return (uint8_t)wire_range(wire, value, low, high);
}

static void wire_sprite(Wire *wire, void *item, void *arena)
{
    Sprite *sprite = item;

    sprite->width = wire_small(wire, sprite->width, 1, GRID_WIDTH);
    sprite->height = wire_small(wire, sprite->height, 1, GRID_HEIGHT);
    sprite->frame_count = wire_small(wire, sprite->frame_count, 1, SPRITE_FRAME_MAX);
    sprite->frame_ticks = wire_small(wire, sprite->frame_ticks, 1, UINT8_MAX);
    sprite->leg_count = wire_small(wire, sprite->leg_count, 0, SPRITE_LEG_MAX);
    sprite->leg_length = wire_small(wire, sprite->leg_length, 0, UINT8_MAX);
    sprite->pixels =
        wire_cells(wire, sprite->pixels,
                   (size_t)sprite->width * sprite->height * sprite->frame_count, 1, arena);
}

static void wire_path(Wire *wire, void *item, void *arena)
{
    Path *path = item;
    PathPoint points[PATH_POINT_MAX] = {0};

    if (!wire->reading) {
        memcpy(points, path->points, path->count * sizeof *points);
    }
    path->count = wire_small(wire, path->count, 2, PATH_POINT_MAX);
    for (int i = 1; i < path->count; i++) {
        points[i].x = (int16_t)wire_range(wire, points[i].x, -COORDINATE_MAX, COORDINATE_MAX);
        points[i].y = (int16_t)wire_range(wire, points[i].y, -COORDINATE_MAX, COORDINATE_MAX);
    }
    if (wire->reading) {
        path_measure(points, path->count);
        path->points = arena_copy(arena, points, path->count, sizeof *points);
    }
}

static void wire_map(Wire *wire, void *item, void *arena)
{
    Map *map = item;

    map->columns = (uint16_t)wire_range(wire, map->columns, 1, MAP_COLUMN_MAX);
    map->rows = wire_small(wire, map->rows, 1, PLAYFIELD_HEIGHT);
    map->cell_size = wire_small(wire, map->cell_size, 1, PLAYFIELD_HEIGHT);
    map->speed = (Speed)wire_range(wire, map->speed, SPEED_ONE, SPEED_MAX);
    wire_require(wire, map->rows * map->cell_size <= PLAYFIELD_HEIGHT);
    map->cells = wire_cells(wire, map->cells, (size_t)map->columns * map->rows, 2, arena);
}

void wire_caption(Wire *wire, void *item, void *arena)
{
    const char **caption = item;
    char text[TEXT_BYTES_MAX + 1];

    snprintf(text, sizeof text, "%s", *caption == NULL ? "" : *caption);
    wire_text(wire, text, sizeof text);
    if (wire->reading) {
        *caption = arena_copy_text(arena, text);
    }
}

SpriteId wire_sprite_id(Wire *wire, SpriteId id, const Assets *assets, bool optional)
{
    id = (SpriteId)wire_range(wire, id, 0, NO_SPRITE);
    wire_require(wire, id < assets->sprite_count || (optional && id == NO_SPRITE));
    return id;
}

static void wire_ship(Wire *wire, Assets *assets)
{
    assets->ship = wire_sprite_id(wire, assets->ship, assets, false);
    assets->shot = wire_sprite_id(wire, assets->shot, assets, false);
    assets->heavy_shot = wire_sprite_id(wire, assets->heavy_shot, assets, false);
    assets->shot_speed = (Speed)wire_range(wire, assets->shot_speed, 1, SPEED_MAX);
    if (!wire->failed) {
        const Sprite *ship = &assets->sprites[assets->ship];
        wire_require(wire, min_int(ship->width, ship->height) >= SHIP_SIZE_MIN &&
                               max_int(ship->width, ship->height) <= SHIP_SIZE_MAX);
    }
}

_Static_assert(SHOP_ITEM_COUNT == 8, "protocol 1 has eight items: send more after its lists");

static void wire_shop(Wire *wire, Assets *assets)
{
    for (ShopOffer *offer = assets->shop; offer < assets->shop + SHOP_ITEM_COUNT; offer++) {
        offer->level_count = wire_small(wire, offer->level_count, 0, SHOP_LEVEL_MAX);
        for (int level = 0; level < offer->level_count; level++) {
            offer->prices[level] = (uint32_t)wire_number(wire, offer->prices[level]);
        }
    }
}

void wire_assets(Wire *wire, Assets *assets, Arena *arena)
{
    static const ArrayShape sprites = {wire_sprite, sizeof(Sprite), SPRITE_MAX};
    static const ArrayShape paths = {wire_path, sizeof(Path), PATH_COUNT_MAX};
    static const ArrayShape maps = {wire_map, sizeof(Map), MAP_COUNT_MAX};
    static const ArrayShape texts = {wire_caption, sizeof(char *), TEXT_COUNT_MAX};

    wire_caption(wire, &assets->title, arena);
    assets->hud_at_bottom = wire_flag(wire, assets->hud_at_bottom);
    assets->free_aim = wire_flag(wire, assets->free_aim);
    assets->sprites =
        wire_array(wire, assets->sprites, &assets->sprite_count, sprites, arena, arena);
    assets->paths = wire_array(wire, assets->paths, &assets->path_count, paths, arena, arena);
    assets->maps = wire_array(wire, assets->maps, &assets->map_count, maps, arena, arena);
    assets->texts = wire_array(wire, assets->texts, &assets->text_count, texts, arena, arena);
    assets->background = wire_sprite_id(wire, assets->background, assets, true);
    wire_ship(wire, assets);
    wire_shop(wire, assets);
}
