/* behaviors.c: lays behaviour trees out flat, with named ones copied in. */
#include "server/content/sections.h"
#include "shared/json/json.h"

/* Every spawn with a charge or a spawner has a tree of its own. */
enum { STAGE_NODE_MAX = 1 << 20 };

typedef struct Tree {
    uint32_t count; /* goes on past TREE_NODE_MAX, with nothing stored */
    bool broken;
    Node nodes[TREE_NODE_MAX];
} Tree;

const Shape behavior_shape = {
    .kind = SHAPE_EITHER, .name = "behavior", .item = &name_shape, .other = &node_shape};
const Shape behaviors_shape = {
    .kind = SHAPE_DICTIONARY, .item = &behavior_shape, .max = NAME_COUNT_MAX};

/* Nodes that are added from now until close_node() are its descendants. */
static uint32_t open_node(Tree *tree, Node node)
{
    if (tree->count < TREE_NODE_MAX) {
        tree->nodes[tree->count] = node;
    }
    return tree->count++;
}

static void close_node(Tree *tree, uint32_t node)
{
    if (tree->count <= TREE_NODE_MAX) {
        tree->nodes[node].size = (uint16_t)(tree->count - node);
    }
}

static uint32_t open_plain(Tree *tree, NodeKind kind, uint32_t ticks)
{
    return open_node(tree, (Node){.kind = kind, .size = 1, .ticks = ticks, .target = NO_INDEX});
}

static void copy_in(const Builder *builder, Tree *tree, Index root)
{
    const Node *nodes = builder->nodes.items;

    tree->broken = tree->broken || root == NO_INDEX;
    for (int i = 0; root != NO_INDEX && i < nodes[root].size; i++) {
        open_node(tree, nodes[root + i]);
    }
}

static Index keep(Builder *builder, const Tree *tree, const Value *place)
{
    if (tree->count > TREE_NODE_MAX) {
        value_error(builder->report, place, "this tree has %u nodes, over the limit of %d",
                    tree->count, TREE_NODE_MAX);
    } else if (builder->nodes.count + tree->count > STAGE_NODE_MAX) {
        value_error(builder->report, place, "the level's trees are over the limit of %d nodes",
                    STAGE_NODE_MAX);
    } else if (!tree->broken) {
        return dynamic_array_add(&builder->nodes, tree->nodes, tree->count, sizeof(Node));
    }
    return NO_INDEX;
}

/* Compiled once, on first use. */
static Index named_tree(Builder *builder, Index name, const Value *use)
{
    NamedTree *named = &builder->trees[name];
    const Value *definition = builder->behaviors.definitions[name];

    if (named->progress == PROGRESS_BEGUN) {
        value_error(builder->report, use, "the behaviour \"%s\" refers to itself", definition->key);
        return NO_INDEX;
    }
    if (named->progress == PROGRESS_NOT_BEGUN) {
        if (builder->tree_depth == JSON_DEPTH_MAX) {
            value_error(builder->report, use, "behaviours are nested past the limit of %d",
                        JSON_DEPTH_MAX);
            return NO_INDEX;
        }
        builder->tree_depth++;
        named->progress = PROGRESS_BEGUN;
        named->root = behaviors_compile(builder, definition);
        named->progress = PROGRESS_DONE;
        builder->tree_depth--;
    }
    return named->root;
}

static void grow(Builder *builder, Tree *tree, const Value *behavior)
{
    if (value_is(behavior, SHAPE_TEXT)) {
        copy_in(builder, tree, behaviors_compile(builder, behavior));
        return;
    }
    uint32_t node = open_node(tree, nodes_compile(builder, behavior));
    if (value_get(behavior, "child") != NULL) {
        grow(builder, tree, value_get(behavior, "child"));
    }
    const Value *children = value_get(behavior, "children");
    FOR_EACH_ITEM (child, children) {
        grow(builder, tree, child);
    }
    close_node(tree, node);
}

Index behaviors_compile(Builder *builder, const Value *behavior)
{
    if (value_is(behavior, SHAPE_TEXT)) {
        Index name = name_table_resolve(&builder->behaviors, behavior, builder->report);
        return name == NO_INDEX ? NO_INDEX : named_tree(builder, name, behavior);
    }
    if (!value_is(behavior, SHAPE_OBJECT)) {
        return NO_INDEX;
    }
    Tree tree = {0};
    grow(builder, &tree, behavior);
    return keep(builder, &tree, behavior);
}

void behaviors_compile_named(Builder *builder)
{
    for (uint32_t i = 0; i < builder->behaviors.count; i++) {
        named_tree(builder, (Index)i, builder->behaviors.definitions[i]);
    }
}

/* repeat(sequence(wait, action)) */
static void grow_habit(Builder *builder, Tree *tree, const Value *habit)
{
    if (habit == NULL) {
        return;
    }
    uint32_t repeat = open_plain(tree, NODE_REPEAT, 0);
    uint32_t sequence = open_plain(tree, NODE_SEQUENCE, 0);
    open_plain(tree, NODE_WAIT, units_ticks(habit, "interval", 0));
    open_node(tree, nodes_compile(builder, habit));
    close_node(tree, sequence);
    close_node(tree, repeat);
}

/* repeat(selector(base, wait)): it restarts as a root would, and its failing stops no habit. */
static void grow_as_if_root(const Builder *builder, Tree *tree, Index base)
{
    uint32_t repeat = open_plain(tree, NODE_REPEAT, 0);
    uint32_t selector = open_plain(tree, NODE_SELECTOR, 0);
    copy_in(builder, tree, base);
    open_plain(tree, NODE_WAIT, 0);
    close_node(tree, selector);
    close_node(tree, repeat);
}

Index behaviors_add_shorthands(Builder *builder, Index base, const Value *spawn)
{
    const Value *charge = value_get(spawn, "charge");
    const Value *spawner = value_get(spawn, "spawner");
    if (charge == NULL && spawner == NULL) {
        return base;
    }
    Tree tree = {0};
    uint32_t parallel = open_plain(&tree, NODE_PARALLEL, 0);

    /* Habits come first, or a tree that is always steering would never leave a turn to charge. */
    grow_habit(builder, &tree, charge);
    grow_habit(builder, &tree, spawner);
    if (base != NO_INDEX) {
        grow_as_if_root(builder, &tree, base);
    }
    close_node(&tree, parallel);
    return keep(builder, &tree, spawn);
}
