/* nodes.h: what the kinds of behaviour node have in common, and the actions that move an enemy. */
#pragma once

#include "server/sim/state.h"

typedef enum Outcome { OUTCOME_RUNNING, OUTCOME_SUCCESS, OUTCOME_FAILURE } Outcome;

/* One node's turn. When it starts afresh its state's `step` is 0, and `until` is as it was left. */
typedef struct Turn {
    World *world;
    BodyId id;
    Enemy *enemy;
    const Node *node;
    NodeState *state;
} Turn;

Outcome node_move(const Turn *turn);
Outcome node_fly(const Turn *turn);
Outcome node_orbit(const Turn *turn);
Outcome node_chase(const Turn *turn);
Outcome node_charge(const Turn *turn);
Outcome node_teleport(const Turn *turn);
