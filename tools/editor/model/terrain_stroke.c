#include "tools/editor/model/terrain_stroke.h"

#include "server/content/level.h"
#include "server/content/named_file.h"
#include "tools/editor/model/edits.h"
#include "tools/editor/model/map_files.h"
#include "tools/editor/model/pixel_line.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define FAULTY_MAP "Mend the map's problems first."

struct TerrainStroke {
    Document *document;
    char *name;
    GBytes *before; /* NULL for a map that has no file yet */
    Image image;    /* likewise with no pixels. It lies at the bottom left of the place. */
    MapColours colours;
    Brush brush;
    uint32_t colour;
    bool colour_is_new;
    MapPlace place;
    uint8_t *cells, *touched; /* one for each of the place's cells */
};

double terrain_column_seconds(const Map *map)
{
    return (double)map->cell_size * SPEED_ONE / map->speed;
}

/* Its keys may have been set before it has an image, and so before it loads. */
static Map first_map(const cJSON *level)
{
    const cJSON *map = member(level, "map");
    double scale = GRID_WIDTH * SPEED_ONE / level_json_field(level).width;
    double speed = member_number(map, "speed", MAP_DEFAULT_SPEED / scale) * scale;

    return (Map){.cell_size = (uint8_t)fmax(
                     fmin(member_number(map, "cell", MAP_DEFAULT_CELL), PLAYFIELD_HEIGHT), 1),
                 .speed = (Speed)round(fmax(fmin(speed, SPEED_MAX), SPEED_ONE))};
}

MapPlace terrain_place_at(const cJSON *level, const Assets *assets, double played)
{
    MapPlace place = {.map = first_map(level)};

    for (uint32_t i = 0; i < assets->map_count; i++) {
        double end = place.start + place.map.columns * terrain_column_seconds(&place.map);
        if (i == 0 || end <= played) {
            place = (MapPlace){i, end, assets->maps[i]};
        }
    }
    place.map.cells = NULL;
    place.map.rows = (uint8_t)(PLAYFIELD_HEIGHT / place.map.cell_size);
    place.map.columns = place.index + 1 < assets->map_count ? place.map.columns : MAP_COLUMN_MAX;
    return place;
}

/* After the level, and never that of a file which is there already. */
static char *name_new_map(const LevelFile *file, const Document *document)
{
    char *id = level_id(level_file_path(file));
    char *name = g_strconcat(id, ".png", NULL);

    for (int number = 2;; number++) {
        g_autofree char *path = map_files_path(file, name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_hash_table_contains(document->paintings, name)) {
            free(id);
            return name;
        }
        g_free(name);
        name = g_strdup_printf("%s%d.png", id, number);
    }
}

static size_t cell_count(const TerrainStroke *stroke)
{
    return (size_t)stroke->place.map.rows * stroke->place.map.columns;
}

/* The image's pixel at a cell of the place, or -1. */
static int pixel_at(const TerrainStroke *stroke, Point cell)
{
    int row = cell.y - (stroke->place.map.rows - (int)stroke->image.rows);
    int columns = (int)stroke->image.columns;

    return row >= 0 && cell.x < columns ? row * columns + cell.x : -1;
}

static void clear_stroke(TerrainStroke *stroke)
{
    const Image *image = &stroke->image;
    const Map *map = &stroke->place.map;

    memset(stroke->touched, 0, cell_count(stroke));
    memset(stroke->cells, CELL_EMPTY, cell_count(stroke));
    for (uint32_t row = 0; row < image->rows; row++) {
        memcpy(stroke->cells + (map->rows - image->rows + row) * map->columns,
               image->cells + row * image->columns, image->columns);
    }
}

/* Under this name, a save would make a new image and replace nothing. */
static bool is_free_name(const LevelFile *file, const char *name)
{
    g_autofree char *path = map_files_path(file, name);

    return g_str_has_suffix(name, ".png") && named_file_is_inside(level_file_path(file), name) &&
           !g_file_test(path, G_FILE_TEST_EXISTS);
}

static const char *load(TerrainStroke *stroke, LevelFile *file)
{
    g_autoptr(GPtrArray) maps = level_json_maps(stroke->document->level);
    const MapPlace *place = &stroke->place;
    const cJSON *sole = member(stroke->document->level, "map");
    const cJSON *map = place->index < maps->len ? maps->pdata[place->index] : NULL;

    stroke->name = member(map, "file") != NULL ? g_strdup(member_text(map, "file", ""))
                                               : name_new_map(file, stroke->document);
    stroke->colours = map_colours_read(map);
    stroke->before = map_files_read(file, stroke->document, stroke->name);
    if (member_number(map, "cell", MAP_DEFAULT_CELL) != place->map.cell_size) {
        return FAULTY_MAP;
    }
    if (stroke->before == NULL) {
        return place->index == 0 && (sole == NULL || cJSON_IsObject(sole)) &&
                       is_free_name(file, stroke->name)
                   ? NULL
                   : FAULTY_MAP;
    }
    Bytes png = {g_bytes_get_data(stroke->before, NULL), g_bytes_get_size(stroke->before)};
    stroke->image = image_decode(png, &stroke->colours.legend);
    return stroke->image.cells == NULL || stroke->image.rows > place->map.rows ||
                   stroke->image.columns > place->map.columns
               ? FAULTY_MAP
               : NULL;
}

TerrainStroke *terrain_stroke_begin(Document *document, LevelFile *file, MapPlace place,
                                    Brush brush, const char **refusal)
{
    TerrainStroke *stroke = g_new(TerrainStroke, 1);

    *stroke =
        (TerrainStroke){document, .brush = {brush.cell, g_strdup(brush.enemy)}, .place = place};
    *refusal = load(stroke, file);
    if (*refusal == NULL) {
        stroke->colour =
            map_colours_choose(&stroke->colours, &stroke->image, brush, &stroke->colour_is_new);
    }
    if (stroke->colour_is_new && stroke->colours.legend.count == LEGEND_ENTRY_MAX) {
        *refusal = "The map's legend has no room for another kind.";
    }
    if (*refusal != NULL) {
        terrain_stroke_destroy(stroke);
        return NULL;
    }
    stroke->place.map.cells = stroke->cells = g_malloc(cell_count(stroke));
    stroke->touched = g_malloc(cell_count(stroke));
    clear_stroke(stroke);
    return stroke;
}

void terrain_stroke_destroy(TerrainStroke *stroke)
{
    g_free(stroke->name);
    g_bytes_unref(stroke->before);
    free(stroke->image.cells);
    g_free((void *)stroke->brush.enemy);
    g_free(stroke->cells);
    g_free(stroke->touched);
    g_free(stroke);
}

/* A pixel that is right already keeps its own colour. */
static void paint_cell(TerrainStroke *stroke, Point cell)
{
    const Map *map = &stroke->place.map;
    if (cell.x < 0 || cell.x >= map->columns || cell.y < 0 || cell.y >= map->rows) {
        return;
    }
    int pixel = pixel_at(stroke, cell);
    if (pixel < 0 ? stroke->brush.cell != CELL_EMPTY
                  : !map_colours_match(&stroke->colours, &stroke->image, (uint32_t)pixel,
                                       stroke->brush)) {
        stroke->touched[cell.y * map->columns + cell.x] = true;
        stroke->cells[cell.y * map->columns + cell.x] = (uint8_t)stroke->brush.cell;
    }
}

void terrain_stroke_line(TerrainStroke *stroke, Point from, Point to)
{
    for (int step = 0; step <= pixel_line_steps(from, to); step++) {
        paint_cell(stroke, pixel_line_at(from, to, step));
    }
}

void terrain_stroke_box(TerrainStroke *stroke, Point corner, Point opposite)
{
    clear_stroke(stroke);
    for (int y = min_int(corner.y, opposite.y); y <= max_int(corner.y, opposite.y); y++) {
        terrain_stroke_line(stroke, (Point){corner.x, y}, (Point){opposite.x, y});
    }
}

const MapPlace *terrain_stroke_place(const TerrainStroke *stroke)
{
    return &stroke->place;
}

/* The cells of the place that hold the image and the stroke. No width if nothing was painted. */
static Box extent_of(const TerrainStroke *stroke)
{
    const Map *map = &stroke->place.map;
    int top = stroke->before != NULL ? map->rows - (int)stroke->image.rows : 0;
    int columns = 0;

    for (int i = 0; i < (int)cell_count(stroke); i++) {
        if (stroke->touched[i]) {
            top = min_int(top, i / map->columns);
            columns = max_int(max_int(columns, (int)stroke->image.columns), i % map->columns + 1);
        }
    }
    return (Box){0, top, columns, map->rows - top};
}

static GBytes *encode(const TerrainStroke *stroke, Box extent)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)extent.width,
                     .height = (png_uint_32)extent.height,
                     .format = PNG_FORMAT_BGRA};
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (Point cell = {0, extent.y}; cell.y < extent.y + extent.height; cell.y++) {
        for (cell.x = 0; cell.x < extent.width; cell.x++) {
            int pixel = pixel_at(stroke, cell);
            uint32_t colour = stroke->touched[cell.y * stroke->place.map.columns + cell.x]
                                  ? stroke->colour
                              : pixel >= 0 ? stroke->image.colours[pixel]
                                           : 0;
            colour = GUINT32_TO_LE(colour);
            g_array_append_val(pixels, colour);
        }
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&png, bytes, &size, 0, pixels->data, 0, NULL)) {
        g_error("%s", png.message); /* it has room enough, so memory has run out */
    }
    return g_bytes_new_take(g_realloc(bytes, size), size);
}

bool terrain_stroke_commit(TerrainStroke *stroke)
{
    Document *document = stroke->document;
    Box extent = extent_of(stroke);
    if (extent.width == 0) {
        return false;
    }
    g_autoptr(GBytes) after = encode(stroke, extent);
    Edit edit = edit_begin(document);

    if (member(document->level, "map") == NULL) {
        edit_make_object(edit);
        cJSON_AddObjectToObject(document->level, "map");
        edit_move_timeline_last(edit);
    }
    if (stroke->before == NULL) {
        member_set(member(document->level, "map"), "file", cJSON_CreateString(stroke->name));
    }
    if (stroke->colour_is_new) {
        g_autoptr(GPtrArray) maps = level_json_maps(document->level);
        map_legend_add(maps->pdata[stroke->place.index], stroke->colour, stroke->brush.enemy);
    }
    document_paint(document, stroke->name, stroke->before, after);
    return edit_commit(edit);
}
