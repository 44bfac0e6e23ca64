/* nodes.c: each kind of node in a behaviour tree. */
#include "server/content/sections.h"

#include <stdlib.h>

enum { MINIONS_MAX = 64, REPEAT_MAX = 1000000, ORBIT_SECONDS_MAX = 1000 };

#define CHILDREN_KEY                                                                         \
    {                                                                                        \
        "children", LIST(&behavior_shape, 1, TREE_NODE_MAX), "Nodes, or behaviours' names.", \
            REQUIRED                                                                         \
    }
#define CHILD_KEY                                                            \
    {                                                                        \
        "child", &behavior_shape, "A node, or a behaviour's name.", REQUIRED \
    }

static const Property parent_keys[] = {CHILDREN_KEY, {0}};
static const Property moving_keys[] = {
    {"speed", &speed_shape, "The enemy's own if not given, tripled in a charge."}, {0}};

static void place(Node *node, Point point)
{
    node->x = (int16_t)point.x;
    node->y = (int16_t)point.y;
}

static void compile_parallel(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Node *)result)->flag = value_flag(value, "until");
}

static void compile_health(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    value_needs_one_of(builder->report, value, "atMost", "above");
    node->flag = value_has(value, "above");
    node->count = units_fraction(value, node->flag ? "above" : "atMost");
}

static void compile_damaged(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Node *)result)->ticks = units_ticks(value, "within", 0);
}

static void compile_time(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Node *)result)->ticks = units_ticks(value, "after", 0);
}

static void compile_ship(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    node->flag = value_flag(value, "vertically");
    node->count = units_length(builder, value_get(value, "within"), node->flag);
}

static void compile_move(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    value_needs_one_of(builder->report, value, "to", "by");
    node->flag = value_has(value, "by");
    place(node, node->flag ? units_offset(builder, value_get(value, "by"))
                           : units_position(builder, value_get(value, "to")));
}

static void compile_fly(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Node *)result)->count = units_angle(value, "angle", 180);
}

static void compile_orbit(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    Point radius = units_offset(builder, value_get(value, "radius"));
    place(node, (Point){abs(radius.x), abs(radius.y)});
    node->count = units_angle(value, "angle", 0);
}

static void compile_teleport(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    node->flag = !value_has(value, "to");
    place(node, units_position(builder, value_get(value, "to")));
}

static void compile_spawn(Builder *builder, const Value *value, void *result)
{
    Node *node = result;
    node->target = builder_enemy(builder, value, "enemyId");
    node->count = value_whole(value, "count", 1);
}

static void compile_fire(Builder *builder, const Value *value, void *result)
{
    ((Node *)result)->target = guns_compile(builder, value);
}

static void compile_phase(Builder *builder, const Value *value, void *result)
{
    (void)builder;
    ((Node *)result)->count = value_whole(value, "phase", 1);
}

static const Property spawn_node_keys[] = {
    {"enemyId", &name_shape, "The minions' kind.", REQUIRED},
    {"count", WHOLE(1, MINIONS_MAX), "How many at once; 1 if not given."},
    {0},
};

static const Shape nodes[NODE_KIND_COUNT + 1] = {
    [NODE_SEQUENCE] = {.name = "sequence",
                       .help = "Runs each child in turn, until one fails.",
                       .keys = parent_keys},
    [NODE_SELECTOR] = {.name = "selector",
                       .help = "Runs the first child that does not fail, choosing anew each tick.",
                       .keys = parent_keys},
    [NODE_PARALLEL] = {.name = "parallel",
                       .help = "Runs all its children at once. Fails if one does.",
                       .keys = PROPERTIES({"until", CHOICE("all", "any"), "Which must finish."},
                                          {.more = parent_keys}),
                       .compile = compile_parallel},
    [NODE_REPEAT] = {.name = "repeat",
                     .help = "Runs its child again and again, until it fails.",
                     .keys = PROPERTIES(CHILD_KEY,
                                        {"count", WHOLE(1, REPEAT_MAX), "For ever if not given."},
                                        {0})},
    [NODE_COOLDOWN] = {.name = "cooldown",
                       .help = "Runs its child, and after a success fails for a while.",
                       .keys = PROPERTIES(CHILD_KEY,
                                          {"duration", &time_shape, "Seconds.", REQUIRED}, {0})},
    [NODE_RANDOM] = {.name = "random", .help = "Runs one child, by chance.", .keys = parent_keys},
    [NODE_HEALTH] = {.name = "health",
                     .help = "Tests the share of health that is left.",
                     .keys = PROPERTIES({"atMost", NUMBER(0, 1), "A fraction."},
                                        {"above", NUMBER(0, 1), "A fraction."}, {0}),
                     .compile = compile_health},
    [NODE_DAMAGED] = {.name = "damaged",
                      .help = "Tests for recent damage.",
                      .keys = PROPERTIES({"within", &period_shape, "Seconds.", REQUIRED}, {0}),
                      .compile = compile_damaged},
    [NODE_TIME] = {.name = "time",
                   .help = "Tests the enemy's age.",
                   .keys = PROPERTIES(
                       {"after", &time_shape, "Seconds since it appeared.", REQUIRED}, {0}),
                   .compile = compile_time},
    [NODE_SHIP] = {.name = "ship",
                   .help = "Tests for a ship nearby.",
                   .keys = PROPERTIES({"within", &length_shape, "From centre to centre.", REQUIRED},
                                      {"vertically", FLAG, "Measures the height alone."}, {0}),
                   .compile = compile_ship},
    [NODE_MOVE] = {.name = "move",
                   .help = "Flies straight to a place, and stops there.",
                   .keys = PROPERTIES({"to", &point_shape, "A position."},
                                      {"by", &point_shape, "An offset."}, {.more = moving_keys}),
                   .compile = compile_move},
    [NODE_FLY] = {.name = "fly",
                  .help = "Sets off in a straight line, and succeeds at once.",
                  .keys = PROPERTIES(
                      {"angle", &degrees_shape, "Clockwise from due right; 180 if not given."},
                      {.more = moving_keys}),
                  .compile = compile_fly},
    [NODE_ORBIT] = {.name = "orbit",
                    .help = "Flies one clockwise lap of an ellipse.",
                    .keys = PROPERTIES(
                        {"radius", &point_shape, "Half its width and height.", REQUIRED},
                        {"duration", NUMBER(0.1, ORBIT_SECONDS_MAX), "Seconds.", REQUIRED},
                        {"angle", &degrees_shape, "Where on it the enemy is; 0 is the right."},
                        {0}),
                    .compile = compile_orbit},
    [NODE_CHASE] = {.name = "chase",
                    .help = "Follows the nearest ship.",
                    .keys =
                        PROPERTIES({"duration", &period_shape, "Seconds; for ever if not given."},
                                   {.more = moving_keys})},
    [NODE_CHARGE] = {.name = "charge",
                     .help = "Rushes at the nearest ship, comes back and carries on.",
                     .keys = moving_keys},
    [NODE_TELEPORT] = {.name = "teleport",
                       .help = "Jumps, and stays there.",
                       .keys = PROPERTIES({"to", &point_shape, "Away from the ships if not given."},
                                          {0}),
                       .compile = compile_teleport},
    [NODE_SPAWN] = {.name = "spawn",
                    .help = "Releases minions.",
                    .keys = spawn_node_keys,
                    .compile = compile_spawn},
    [NODE_FIRE] = {.name = "fire",
                   .help = "Fires a bullet pattern.",
                   .keys =
                       PROPERTIES({"gun", &gun_shape, "One shot to the left if not given."}, {0}),
                   .compile = compile_fire},
    [NODE_WAIT] = {.name = "wait",
                   .help = "Lets time pass.",
                   .keys = PROPERTIES({"duration", &time_shape, "Seconds.", REQUIRED}, {0})},
    [NODE_PHASE] = {.name = "phase",
                    .help = "Enters a phase, which WaitForBossPhase can wait for.",
                    .keys = PROPERTIES(
                        {"phase", WHOLE(1, PHASE_MAX), "Enemies begin in 1.", REQUIRED}, {0}),
                    .compile = compile_phase},
};

const Shape node_shape = {.kind = SHAPE_VARIANT, .name = "node", .variants = nodes};

const Shape charge_shape = {
    .name = "charge",
    .keys = PROPERTIES({"interval", &period_shape, "Seconds before each charge.", REQUIRED},
                       {.more = moving_keys}),
};

const Shape spawner_shape = {
    .name = "spawner",
    .keys = PROPERTIES({"interval", &period_shape, "Seconds before each release.", REQUIRED},
                       {.more = spawn_node_keys}),
};

static NodeKind kind_of(const Shape *shape)
{
    if (shape == &charge_shape || shape == &spawner_shape) {
        return shape == &charge_shape ? NODE_CHARGE : NODE_SPAWN;
    }
    return (NodeKind)(shape - nodes);
}

/* "speed", "count" and "duration" mean the same in every node that has them. */
Node nodes_compile(Builder *builder, const Value *value)
{
    Node node = {
        .kind = kind_of(value->shape),
        .size = 1,
        .speed = units_speed(builder, value_get(value, "speed"), SPEED_ONE, 0),
        .count = value_whole(value, "count", 0),
        .ticks = units_ticks(value, "duration", 0),
        .target = NO_INDEX,
    };
    if (nodes[node.kind].compile != NULL) {
        nodes[node.kind].compile(builder, value, &node);
    }
    return node;
}
