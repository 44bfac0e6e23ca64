/*
 * outline.h: the owners of behaviour trees in a level, and one owner as a tree of lines. An owner
 * is one of the level's own enemy kinds or named behaviours, or a spawn's own tree.
 */
#pragma once

#include "tools/editor/model/json_path.h"

typedef enum OutlineKind {
    OUTLINE_NOTHING,
    OUTLINE_ENEMY,
    OUTLINE_PART,
    OUTLINE_NODE, /* or a behaviour's name in a node's place */
} OutlineKind;

/* Its pointers last until the level changes. */
typedef struct OutlineLine {
    OutlineKind kind;
    cJSON *json;
    int depth;
} OutlineLine;

typedef enum OwnerKind { OWNER_ENEMY, OWNER_BEHAVIOR, OWNER_SPAWN } OwnerKind;

typedef struct Owner {
    OwnerKind kind;
    cJSON *json;      /* the kind, or the root of the tree */
    const char *name; /* for a spawn, of its enemy */
    const cJSON *spawn;
} Owner;

/* Of a level with more spawns that have trees, the first and the one that holds `wanted`. */
enum { OUTLINE_SPAWNS_MAX = 200 };
GArray *outline_owners(cJSON *level, char *const *wanted);
/* The owner that this path leads to or into. With none, its `json` is NULL. */
Owner outline_owner_at(cJSON *level, char *const *path);
/* Each OutlineLine, parents first. */
GArray *outline_lines(Owner owner);
/* The line that this path leads to or into, such as the node whose gun it is. */
OutlineLine outline_line_at(cJSON *level, char *const *path);
/* The same for a problem's place. */
OutlineLine outline_line_of_place(cJSON *level, const char *place);
