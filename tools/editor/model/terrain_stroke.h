/* terrain_stroke.h: one stroke of a brush in one map, which becomes one step of history. */
#pragma once

#include "tools/editor/model/level_file.h"
#include "tools/editor/model/map_legend.h"

/* Where a map lies on the timeline. It has every row that would fit, and the last has no end. */
typedef struct MapPlace {
    guint index;  /* among the level's maps */
    double start; /* in played seconds */
    Map map;      /* with no cells */
} MapPlace;

/* `assets` are the level's, as last analysed. With no maps, it is the place that its first gets. */
MapPlace terrain_place_at(const cJSON *level, const Assets *assets, double played);
double terrain_column_seconds(const Map *map);

typedef struct TerrainStroke TerrainStroke;

/* NULL, with `refusal` set, if that map cannot be painted. The document must not change under it.
 */
TerrainStroke *terrain_stroke_begin(Document *document, LevelFile *file, MapPlace place,
                                    Brush brush, const char **refusal);
void terrain_stroke_destroy(TerrainStroke *stroke);

/* In the columns and rows of its place. What lies outside is left out. */
void terrain_stroke_line(TerrainStroke *stroke, Point from, Point to);
/* In place of all that it has painted so far. */
void terrain_stroke_box(TerrainStroke *stroke, Point corner, Point opposite);
/* Its place, with the cells as they are so far. */
const MapPlace *terrain_stroke_place(const TerrainStroke *stroke);

/* The image grows to hold it, and a level with no map gets one. False if it changed nothing. */
bool terrain_stroke_commit(TerrainStroke *stroke);
