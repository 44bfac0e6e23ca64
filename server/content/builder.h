/* builder.h: a stage while it is being compiled. Private to this folder. */
#pragma once

#include "server/content/dynamic_array.h"
#include "server/content/level.h"
#include "server/content/name_table.h"
#include "server/content/named_file.h"

/* The size of the screen in a file's own units. */
typedef struct FileUnits {
    double width, height; /* 0 if the file's `field` is broken, and no unit can be judged */
    bool centred;
} FileUnits;

typedef enum Progress { PROGRESS_NOT_BEGUN, PROGRESS_BEGUN, PROGRESS_DONE } Progress;

typedef struct NamedTree {
    Progress progress;
    Index root; /* NO_INDEX if it has an error */
} NamedTree;

/*
 * After an error, compiling goes on in order to find the others, and the stage is then thrown
 * away. So an index may be NO_INDEX, and a sprite empty, where a finished stage promises otherwise.
 */
struct Builder {
    Report *report;
    Arena *arena; /* the level's */
    Stage *stage;
    FileSource *files;
    const Value *level; /* the root of its file; NULL for a generated mode */
    FileUnits field;
    NameTable sprites, enemies, behaviors;
    NamedTree trees[NAME_COUNT_MAX];
    int tree_depth;
    DynamicArray nodes, volleys, parts, branches, shot_ticks, paths, texts, legend_enemies;
};

/* A sprite that the game knows by name. If it is missing, that is an error at `place`. */
SpriteId builder_stock_sprite(Builder *builder, const char *name, const Value *place);
/* The sprite that `key` names, or else the one called `otherwise`, which may be NULL. */
SpriteId builder_sprite(Builder *builder, const Value *object, const char *key,
                        const char *otherwise);
Index builder_enemy(Builder *builder, const Value *object, const char *key);
/* `list` may be NULL. */
Roster builder_roster(Builder *builder, const Value *list);
/* A lasting copy of a text that players will read. */
const char *builder_text(Builder *builder, const Value *text);
