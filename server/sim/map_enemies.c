#include "server/sim/map_enemies.h"

#include "server/sim/bodies.h"
#include "server/sim/enemies.h"

#include <stdlib.h>

static int compare_cells(const void *a, const void *b)
{
    const LegendEnemy *first = a;
    const LegendEnemy *second = b;

    return first->map != second->map ? (int)first->map - (int)second->map
                                     : (int)first->cell - (int)second->cell;
}

static Index kind_in_cell(const Stage *stage, uint32_t map, uint32_t cell)
{
    const LegendEnemy *found =
        stage->legend_enemy_count == 0
            ? NULL
            : bsearch(&(LegendEnemy){.map = map, .cell = cell}, stage->legend_enemies,
                      stage->legend_enemy_count, sizeof *found, compare_cells);
    return found != NULL ? found->enemy : stage->map_enemies[map];
}

/* Stands on its cell's floor, and moves with the map. */
static void announce(World *world, const Map *map, Index kind, Point cell)
{
    Spawn spawn = enemies_plain_spawn(world->stage, kind);
    SpriteId sprite = world->stage->enemies[spawn.enemy].sprite;
    Point at = {cell.x + 1, cell.y + map->cell_size - world_assets(world)->sprites[sprite].height};
    Motion motion = motion_line(world_horizon(world), at, ANGLE_LEFT, map->speed);

    /* The map has just stepped a pixel. Half a pixel's head start makes the two step together. */
    motion.head_start_ticks =
        (uint32_t)(SPEED_ONE * TICKS_PER_SECOND / 2 + map->speed - 1) / map->speed;
    spawn.boss = false;
    BodyId id = enemies_add(world, &spawn, motion, NO_BODY);
    if (id != NO_BODY) {
        world->enemies[id].on_map = true;
        world->tracker.left++;
    }
}

/* A map that comes in sets the pace of all the terrain, and so of those who still stand on it. */
static void change_speed(World *world, Speed from, Speed to)
{
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        const Motion *course = &world->scene.bodies[id].course;
        bool standing = world->enemies[id].on_map && course->kind == MOTION_LINE &&
                        course->angle == ANGLE_LEFT && course->speed == from;
        if (standing && bodies_may_steer(world, id)) {
            Point at = motion_at(course, world_assets(world), world_horizon(world));
            bodies_steer(world, id, motion_line(world_horizon(world), at, ANGLE_LEFT, to));
        }
    }
}

static void announce_column(World *world, const Map *map, Point top)
{
    for (int row = 0; row < map->rows; row++) {
        uint32_t cell = (uint32_t)row * map->columns + world->waves.map_column;
        if (map->cells[cell] == CELL_ENEMY) {
            announce(world, map, kind_in_cell(world->stage, world->waves.map, cell),
                     (Point){top.x, top.y + row * map->cell_size});
        }
    }
}

void map_enemies_step(World *world)
{
    const Assets *assets = world_assets(world);
    Waves *waves = &world->waves;

    while (waves->map < assets->map_count) {
        const Map *map = &assets->maps[waves->map];
        Terrain ahead =
            terrain_at(assets, ticks_since(world->scene.run.level_from, world_horizon(world)));
        Point top = terrain_map_origin(&ahead, waves->map);

        top.x += (int)waves->map_column * map->cell_size;
        if (top.x > GRID_WIDTH) {
            return;
        }
        if (waves->map > 0 && waves->map_column == 0) {
            change_speed(world, map[-1].speed, map->speed);
        }
        /* A run that starts part-way has columns behind it. */
        if (top.x > GRID_WIDTH / 2) {
            announce_column(world, map, top);
        }
        if (++waves->map_column == map->columns) {
            waves->map++;
            waves->map_column = 0;
        }
    }
}
