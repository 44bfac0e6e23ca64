/* maps.c: a level's scrolling maps, from images in its own folder. */
#include "server/content/image.h"
#include "server/content/named_file.h"
#include "server/content/sections.h"

#include <stdlib.h>
#include <string.h>

enum { LEGEND_ENEMY_MAX = 100000 };

/* A map's legend, with what the image does not need to know. */
typedef struct MapLegend {
    Legend colours;
    const Value *sources[LEGEND_ENTRY_MAX];
    Index enemies[LEGEND_ENTRY_MAX]; /* NO_INDEX where an entry names no kind */
} MapLegend;

static const Shape meaning_shape = {
    .kind = SHAPE_EITHER,
    .item = CHOICE("empty", "white", "black", "enemy"), /* in Cell's order */
    .other = OBJECT({"enemyId", &name_shape, "The kind that stands in these cells.", REQUIRED})};
static const Shape legend_shape = {
    .kind = SHAPE_DICTIONARY, .item = &meaning_shape, .max = LEGEND_ENTRY_MAX};

static const Shape map_shape = {
    .name = "map",
    .keys = PROPERTIES(
        {"file", &text_shape, "A PNG in the level's folder, or below it.", REQUIRED},
        {"cell", WHOLE(1, PLAYFIELD_HEIGHT), "Grid pixels to an image pixel; 4 if not given."},
        {"speed", &speed_shape, "Of scrolling; 15 pixels a second if not given."},
        {"enemyId", &name_shape, "What enemy cells become; \"turret\" if not given."},
        {"legend", &legend_shape, "What the image's own colours are, by \"#rrggbb\"."}, {0}),
};

const Shape maps_shape = {
    .kind = SHAPE_EITHER, .item = &map_shape, .other = LIST(&map_shape, 1, MAP_COUNT_MAX)};

static MapLegend compile_legend(Builder *builder, const Value *dictionary)
{
    MapLegend legend = {0};

    FOR_EACH_ITEM (entry, dictionary) {
        const char *digits = entry->key + 1;
        if (entry->key[0] != '#' || strlen(digits) != 6 ||
            strspn(digits, "0123456789abcdefABCDEF") != 6) {
            value_error(builder->report, entry,
                        "a colour is # and six hex digits, such as \"#ed1c24\"");
            continue;
        }
        uint32_t i = legend.colours.count++;
        legend.colours.entries[i] =
            (LegendEntry){(uint32_t)strtoul(digits, NULL, 16),
                          value_is(entry, SHAPE_CHOICE) ? (Cell)entry->number : CELL_ENEMY};
        legend.sources[i] = entry;
        legend.enemies[i] = builder_enemy(builder, entry, "enemyId");
    }
    return legend;
}

static void place_legend_enemies(Builder *builder, const Image *image, const MapLegend *legend,
                                 uint32_t map)
{
    uint32_t count = image->rows * image->columns;

    for (uint32_t cell = 0; cell < count; cell++) {
        Index enemy =
            image->entries[cell] == 0 ? NO_INDEX : legend->enemies[image->entries[cell] - 1];
        if (enemy != NO_INDEX && builder->legend_enemies.count <= LEGEND_ENEMY_MAX) {
            dynamic_array_add(&builder->legend_enemies, &(LegendEnemy){map, cell, enemy}, 1,
                              sizeof(LegendEnemy));
        }
    }
    for (uint32_t i = 0; i < legend->colours.count; i++) {
        if (memchr(image->entries, (int)i + 1, count) == NULL) {
            value_warn(builder->report, legend->sources[i], "no pixel has exactly this colour");
        }
    }
}

static void load_cells(Builder *builder, const Value *file, const MapLegend *legend, Map *map,
                       uint32_t number)
{
    NamedFile png = named_file_read(builder->files, file, builder->report);
    if (png.path == NULL) {
        return;
    }
    Image image = image_decode(png.contents, &legend->colours);

    /* A damaged image may have been decoded to its last row. */
    builder->files->cost_bytes += (size_t)min_int((int)image.rows, IMAGE_ROW_MAX) *
                                  (size_t)min_int((int)image.columns, MAP_COLUMN_MAX);
    if (image.cells == NULL) {
        value_error(builder->report, file, "%s: %s", file->text, image.problem);
    } else if (image.rows * map->cell_size > PLAYFIELD_HEIGHT) {
        value_error(builder->report, file,
                    "%s: %u rows with a \"cell\" of %u are taller than the playfield's %d pixels",
                    file->text, image.rows, map->cell_size, PLAYFIELD_HEIGHT);
    } else {
        map->columns = (uint16_t)image.columns;
        map->rows = (uint8_t)image.rows;
        map->cells = arena_copy(builder->arena, image.cells, image.rows, image.columns);
        if (image.problem[0] != '\0') {
            value_warn(builder->report, file, "%s: %s", file->text, image.problem);
        }
        if (image.surprise[0] != '\0') {
            value_warn(builder->report, file, "%s: %s", file->text, image.surprise);
        }
        place_legend_enemies(builder, &image, legend, number);
    }
    free(image.cells);
    named_file_free(&png);
}

void maps_compile(Builder *builder, const Value *maps)
{
    bool several = value_is(maps, SHAPE_LIST);
    uint32_t count = several ? maps->count : maps != NULL;
    Map *compiled = arena_allocate(builder->arena, count, sizeof *compiled);
    Index *enemies = arena_allocate(builder->arena, count, sizeof *enemies);

    for (uint32_t i = 0; i < count; i++) {
        const Value *map = several ? &maps->items[i] : maps;
        MapLegend legend = compile_legend(builder, value_get(map, "legend"));

        compiled[i].cell_size =
            (uint8_t)value_whole(map, "cell", value_has(map, "cell") ? 1 : MAP_DEFAULT_CELL);
        compiled[i].speed =
            units_speed(builder, value_get(map, "speed"), SPEED_ONE, MAP_DEFAULT_SPEED);
        enemies[i] = value_has(map, "enemyId")
                         ? builder_enemy(builder, map, "enemyId")
                         : name_table_require(&builder->enemies, "turret", map, builder->report);
        if (value_get(map, "file") != NULL) {
            load_cells(builder, value_get(map, "file"), &legend, &compiled[i], i);
        }
    }
    if (builder->legend_enemies.count > LEGEND_ENEMY_MAX) {
        value_error(builder->report, maps, "the legends' enemies are over the limit of %d",
                    LEGEND_ENEMY_MAX);
    }
    builder->stage->legend_enemy_count = builder->legend_enemies.count;
    builder->stage->legend_enemies =
        dynamic_array_finish(&builder->legend_enemies, builder->arena, sizeof(LegendEnemy));
    builder->stage->assets.maps = compiled;
    builder->stage->assets.map_count = count;
    builder->stage->map_enemies = enemies;
}
