/* nodes.h: what the kinds of behaviour node have in common, and the actions that move an enemy. */
#pragma once

#include "server/sim/world_internal.h"

typedef enum NodeResult { RESULT_RUNNING, RESULT_SUCCESS, RESULT_FAILURE } NodeResult;

/* What a node runs with. On a fresh start its state's `step` is 0, and `until` is as it was. */
typedef struct NodeContext {
    World *world;
    BodyId id;
    Enemy *enemy;
    const Node *node;
    NodeState *state;
} NodeContext;

NodeResult node_move(const NodeContext *context);
NodeResult node_fly(const NodeContext *context);
NodeResult node_orbit(const NodeContext *context);
NodeResult node_chase(const NodeContext *context);
NodeResult node_charge(const NodeContext *context);
NodeResult node_teleport(const NodeContext *context);
