#include "server/sim/tree_opening.h"

/* The ways in which a node's first tick can go, as bits. With none, it runs on without steering. */
enum { STEERS = 1 << 0, SUCCEEDS = 1 << 1, FAILS = 1 << 2 };

static unsigned opening_of(const Stage *stage, const Node *node);

/* `goes_on` is the result after which the next child runs. */
static unsigned in_turn(const Stage *stage, const Node *node, unsigned goes_on)
{
    unsigned ways = goes_on;

    for (int child = 1; child < node->size && (ways & goes_on); child += node[child].size) {
        ways = (ways & ~goes_on) | opening_of(stage, node + child);
    }
    return ways;
}

static unsigned side_by_side(const Stage *stage, const Node *node, bool needs_all)
{
    unsigned any = 0;
    unsigned all = SUCCEEDS;

    for (int child = 1; child < node->size; child += node[child].size) {
        unsigned ways = opening_of(stage, node + child);
        any |= ways;
        all &= ways;
    }
    return needs_all ? (any & ~(unsigned)SUCCEEDS) | all : any;
}

static unsigned opening_of(const Stage *stage, const Node *node)
{
    switch (node->kind) {
    case NODE_SEQUENCE:
        return in_turn(stage, node, SUCCEEDS);
    case NODE_SELECTOR:
        return in_turn(stage, node, FAILS);
    case NODE_PARALLEL:
    case NODE_RANDOM:
        return side_by_side(stage, node, node->kind == NODE_PARALLEL && !node->flag);
    case NODE_REPEAT:
        return opening_of(stage, node + 1) & (node->count == 1 ? ~0U : ~(unsigned)SUCCEEDS);
    case NODE_COOLDOWN:
        return opening_of(stage, node + 1);
    case NODE_HEALTH:
        return (node->count >= FRACTION_ONE) != node->flag ? SUCCEEDS : FAILS;
    case NODE_TIME:
        return node->ticks == 0 ? SUCCEEDS : FAILS;
    case NODE_DAMAGED:
    case NODE_SHIP:
        return FAILS;
    case NODE_MOVE:
    case NODE_FLY:
    case NODE_ORBIT:
    case NODE_CHASE:
    case NODE_TELEPORT:
        return STEERS;
    case NODE_CHARGE:
        return 0;
    case NODE_FIRE:
        return stage->volleys[node->target].bursts == 1 ? SUCCEEDS : 0;
    case NODE_WAIT:
        return node->ticks == 0 ? SUCCEEDS : 0;
    default:
        return SUCCEEDS;
    }
}

bool tree_steers_at_once(const Stage *stage, Index root)
{
    return root != NO_INDEX && (opening_of(stage, &stage->nodes[root]) & STEERS) != 0;
}
