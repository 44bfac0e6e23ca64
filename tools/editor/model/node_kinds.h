/* node_kinds.h: what the editor knows of each kind of behaviour node, beyond the loader's table. */
#pragma once

#include "tools/editor/model/level_json.h"

/* For shipped_json_example(): it comes in, stops and shoots. */
#define FIRST_TREE                                                                  \
    "{'type': 'sequence', 'children': [{'type': 'move', 'to': {'x': 62, 'y': 18}}," \
    " {'type': 'repeat', 'child': {'type': 'sequence', 'children': ["               \
    "{'type': 'fire', 'gun': {'type': 'aimed'}}, {'type': 'wait', 'duration': 1.5}]}}]}"

typedef enum NodeGroup { NODES_BRANCH, NODES_CONDITION, NODES_ACTION, NODE_GROUP_COUNT } NodeGroup;

/* NODE_KIND_COUNT for a behaviour's name, and for a type that is not known. */
NodeKind node_kind_of(const cJSON *node);
NodeGroup node_group(NodeKind kind);
/* "children", "child", or NULL for a node that holds none. */
const char *node_children_key(NodeKind kind);
/* Valid as it is, once a branch has been given a child. In the units of `level`. */
cJSON *node_create(NodeKind kind, const cJSON *level);
/* Its keys in brief, without its type: "to 62, 18 · speed 9". Release it with g_free(). */
char *node_describe(const cJSON *node);
