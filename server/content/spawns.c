/* spawns.c: what a command or a wave's entry says about an enemy, or a group of them. */
#include "server/content/sections.h"

#include "shared/motion.h"

#include <stdlib.h>

enum { SHOTS_MAX = 1000 };

static const Shape pattern_shape = {.kind = SHAPE_EITHER,
                                    .item = CHOICE("straight", "ripple", "zigzag", "slant", "swoop",
                                                   "sidestep", "loop", "bounce", "stairs", "feint"),
                                    .other = WHOLE(0, PATTERN_COUNT - 1)};

const Property spawn_keys[] = {
    {"speed", &speed_shape, "In place of the kind's; 0 holds it still."},
    {"path", LIST(&point_shape, 1, PATH_POINT_MAX - 1),
     "Positions to fly through. After the last it flies straight on."},
    {"curved", FLAG, "Joins the path's positions by a smooth curve."},
    {"pattern", &pattern_shape, "A way across the field, by name or by its number from 0."},
    {"shots", LIST(&time_shape, 0, SHOTS_MAX), "When it fires, in seconds after it appears."},
    {"count", WHOLE(1, GROUP_MAX), "Enemies in the group; 1 if not given."},
    {"interval", &time_shape, "Seconds between them; 1 if not given, 0 in a column, V or ring."},
    {"formation", CHOICE("line", "mirrored", "column", "v", "ring"),
     "The group's shape. Destroying all of it earns a bonus and a drop."},
    {"reward", &pickup_shape, "What the enemy, or its whole group, drops when destroyed."},
    {"charge", &charge_shape, "Makes it rush at a ship now and then."},
    {"spawner", &spawner_shape, "Makes it release minions now and then."},
    {"behavior", &behavior_shape, "A tree, or the name of one, in place of the kind's."},
    {0},
};

static int compare_ticks(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void compile_shots(Builder *builder, const Value *list, Spawn *spawn)
{
    uint32_t ticks[SHOTS_MAX];

    FOR_EACH_ITEM (time, list) {
        ticks[spawn->shot_count++] = units_ticks_of(time->number);
    }
    qsort(ticks, spawn->shot_count, sizeof *ticks, compare_ticks);
    spawn->shots = dynamic_array_add(&builder->shot_ticks, ticks, spawn->shot_count, sizeof *ticks);
}

static void compile_group(Builder *builder, const Value *object, Spawn *spawn)
{
    Formation plain = value_has(object, "reward") ? FORMATION_LINE : FORMATION_NONE;
    Formation formation = value_has(object, "formation")
                              ? FORMATION_LINE + value_whole(object, "formation", 0)
                              : plain;
    double interval = value_number(object, "interval", formation < FORMATION_COLUMN);

    spawn->formation = (uint8_t)formation;
    spawn->reward = (uint8_t)(value_number(object, "reward", -1) + 1);

    spawn->count = value_whole(object, "count", 1);
    spawn->interval_us = (uint64_t)units_microseconds(interval);
    if (formation >= FORMATION_COLUMN && spawn->count > FORMATION_SIZE_MAX) {
        value_error(builder->report, object, "a column, V or ring holds at most %d enemies",
                    FORMATION_SIZE_MAX);
    }
    if ((spawn->count - 1) * interval > SECONDS_MAX) {
        value_error(builder->report, object, "this group takes longer than the limit of 24 h");
    }
}

Spawn spawns_compile(Builder *builder, const Value *object, const Value *enemy,
                     const Value *position)
{
    Index index = name_table_resolve(&builder->enemies, enemy, builder->report);
    EnemyKind kind =
        index == NO_INDEX ? (EnemyKind){.behavior = NO_INDEX} : builder->stage->enemies[index];
    Point at = units_position(builder, position);
    Spawn spawn = {
        .enemy = index,
        .x = (int16_t)at.x,
        .y = (int16_t)at.y,
        .speed = units_speed(builder, value_get(object, "speed"), 0, kind.speed),
        .pattern = (int8_t)value_number(object, "pattern", NO_PATTERN),
        .boss = kind.boss,
        .path = NO_INDEX,
        .behavior = kind.behavior,
        .shots = NO_INDEX,
    };

    compile_group(builder, object, &spawn);
    if (value_has(object, "path") && value_has(object, "pattern")) {
        value_error(builder->report, object,
                    "an enemy flies a \"path\" or a \"pattern\", not both");
    }
    if (value_get(object, "path") != NULL) {
        spawn.path =
            paths_compile(builder, value_get(object, "path"), at, value_flag(object, "curved"),
                          spawn.formation == FORMATION_MIRRORED);
    }
    if (value_get(object, "shots") != NULL) {
        compile_shots(builder, value_get(object, "shots"), &spawn);
    }
    if (value_has(object, "behavior")) {
        spawn.behavior = behaviors_compile(builder, value_get(object, "behavior"));
    }
    spawn.behavior = behaviors_add_shorthands(builder, spawn.behavior, object);
    return spawn;
}
