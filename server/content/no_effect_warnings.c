/* no_effect_warnings.c: warns of keys that have no effect, and of things that can never happen. */
#include "server/content/sections.h"
#include "server/sim/tree_opening.h"

#include <string.h>

/* What a node can come to. One that can do neither runs for ever. */
typedef struct Outcomes {
    bool succeeds, fails;
} Outcomes;

static bool is_variant_of(const Value *value, const Shape *shape)
{
    for (const Shape *variant = shape->variants; variant->name != NULL; variant++) {
        if (value->shape == variant) {
            return true;
        }
    }
    return false;
}

static bool takes_spawn_keys(const Value *value)
{
    FOR_EACH_PROPERTY (key, value->shape) {
        if (key == spawn_keys) {
            return true;
        }
    }
    return false;
}

static void warn_of_key(const Builder *builder, const Value *object, const char *key, bool is_idle,
                        const char *why)
{
    if (is_idle && value_has(object, key)) {
        value_warn(builder->report, value_get(object, key), "\"%s\" has no effect %s", key, why);
    }
}

static void check_gun(const Builder *builder, const Value *gun)
{
    bool is_spiral = strcmp(gun->shape->name, "spiral") == 0;
    bool fires_once = value_whole(gun, "bursts", is_spiral ? 2 : 1) == 1;
    bool steers = value_has(gun, "finalSpeed") || value_number(gun, "curve", 0) != 0 ||
                  value_number(gun, "homing", 0) != 0;

    warn_of_key(builder, gun, "steerFor", !steers,
                "without \"finalSpeed\", \"curve\" or \"homing\"");
    warn_of_key(builder, gun, "interval", fires_once, "on one burst; give \"bursts\"");
    warn_of_key(builder, gun, "turn", fires_once, "on one burst");
    warn_of_key(builder, gun, "spread", value_whole(gun, "count", 0) == 1, "on one bullet");
}

static void check_spawn(const Builder *builder, const Value *spawn)
{
    const Value *path = value_get(spawn, "path");

    warn_of_key(builder, spawn, "curved",
                value_flag(spawn, "curved") && (path == NULL || path->count == 1),
                "without a \"path\" of two or more positions");
    warn_of_key(builder, spawn, "interval", !value_has(spawn, "count"),
                "on one enemy; give a \"count\"");
}

static Outcomes outcomes_of(const Builder *builder, const Value *node);

/* `unreached` is set to the first child that cannot run, if there is one. */
static Outcomes outcomes_in_turn(const Builder *builder, const Value *node, const Value **unreached)
{
    bool is_sequence = node->shape == &node_shape.variants[NODE_SEQUENCE];
    bool goes_on = true;
    bool stops = false;
    const Value *children = value_get(node, "children");

    FOR_EACH_ITEM (child, children) {
        if (!goes_on) {
            *unreached = child;
            break;
        }
        Outcomes outcomes = outcomes_of(builder, child);
        goes_on = is_sequence ? outcomes.succeeds : outcomes.fails;
        stops = stops || (is_sequence ? outcomes.fails : outcomes.succeeds);
    }
    return is_sequence ? (Outcomes){goes_on, stops} : (Outcomes){stops, goes_on};
}

static Outcomes outcomes_of_any(const Builder *builder, const Value *node, bool needs_all)
{
    const Value *children = value_get(node, "children");
    Outcomes sum = {.succeeds = needs_all};

    FOR_EACH_ITEM (child, children) {
        Outcomes outcomes = outcomes_of(builder, child);
        sum.succeeds =
            needs_all ? sum.succeeds && outcomes.succeeds : sum.succeeds || outcomes.succeeds;
        sum.fails = sum.fails || outcomes.fails;
    }
    return sum;
}

/* A sound level's trees are small, and none leads back to itself. */
static Outcomes outcomes_of(const Builder *builder, const Value *node)
{
    while (value_is(node, SHAPE_TEXT)) {
        node = builder->behaviors
                   .definitions[name_table_resolve(&builder->behaviors, node, builder->report)];
    }
    NodeKind kind = (NodeKind)(node->shape - node_shape.variants);
    const Value *unreached = NULL;
    Outcomes child;

    switch (kind) {
    case NODE_SEQUENCE:
    case NODE_SELECTOR:
        return outcomes_in_turn(builder, node, &unreached);
    case NODE_PARALLEL:
    case NODE_RANDOM:
        return outcomes_of_any(builder, node, kind == NODE_PARALLEL && !value_flag(node, "until"));
    case NODE_REPEAT:
    case NODE_COOLDOWN:
        child = outcomes_of(builder, value_get(node, "child"));
        return kind == NODE_REPEAT
                   ? (Outcomes){child.succeeds && value_has(node, "count"), child.fails}
                   : (Outcomes){child.succeeds, true};
    case NODE_CHASE:
        return (Outcomes){.succeeds = value_has(node, "duration")};
    default:
        return (Outcomes){true, kind >= NODE_HEALTH && kind <= NODE_SHIP};
    }
}

static void check_node(const Builder *builder, const Value *node)
{
    NodeKind kind = (NodeKind)(node->shape - node_shape.variants);
    const Value *unreached = NULL;

    if (kind == NODE_SEQUENCE || kind == NODE_SELECTOR) {
        outcomes_in_turn(builder, node, &unreached);
    }
    if (unreached != NULL) {
        value_warn(builder->report, unreached, "this node cannot run: the one before it never %s",
                   kind == NODE_SEQUENCE ? "succeeds; a \"parallel\" runs both" : "fails");
    } else if (kind == NODE_HEALTH && value_number(node, "atMost", 1) == 0) {
        value_warn(builder->report, node,
                   "this branch cannot run: an enemy with no health is gone at once; to split, "
                   "drop or fire as it dies, give its kind \"onDeath\"");
    } else if (kind == NODE_HEALTH && value_number(node, "above", 0) == 1) {
        value_warn(builder->report, node, "this branch cannot run: health is never above 1");
    }
}

static void check_all(const Builder *builder, const Value *value)
{
    if (value_is(value, SHAPE_OBJECT)) {
        if (takes_spawn_keys(value)) {
            check_spawn(builder, value);
        } else if (is_variant_of(value, &gun_shape)) {
            check_gun(builder, value);
        } else if (is_variant_of(value, &node_shape)) {
            check_node(builder, value);
        }
    }
    FOR_EACH_ITEM (item, value) {
        check_all(builder, item);
    }
}

/* True if a condition in its tree needs it to be more hurt than it can be and live. */
static bool dies_too_soon(const Stage *stage, const EnemyKind *kind)
{
    for (int i = 0; kind->behavior != NO_INDEX && i < stage->nodes[kind->behavior].size; i++) {
        const Node *node = &stage->nodes[kind->behavior + i];
        if ((node->kind == NODE_DAMAGED && kind->health == 1) ||
            (node->kind == NODE_HEALTH && !node->flag && node->count != 0 &&
             (uint64_t)kind->health * node->count < FRACTION_ONE)) {
            return true;
        }
    }
    return false;
}

static bool splits_for_ever(const Stage *stage, const EnemyKind *kind)
{
    const EnemyKind *piece = kind;

    for (uint32_t i = 0; i < stage->enemy_count && piece->on_death.split_count != 0; i++) {
        piece = &stage->enemies[piece->on_death.split];
        if (piece == kind) {
            return true;
        }
    }
    return false;
}

/* A fixed gun's shots come from the left, and an aimed one's from any side. */
static bool is_behind_carrier(const Stage *stage, const EnemyKind *kind, const Part *part)
{
    Box carrier = sprite_box(&stage->assets, kind->sprite, (Point){0, 0});
    Box box =
        sprite_box(&stage->assets, stage->enemies[part->enemy].sprite, (Point){part->x, part->y});

    return box.x > 0 && box.y >= 0 && box.y + box.height <= carrier.height &&
           (!stage->assets.free_aim || box.x + box.width < carrier.width);
}

static void check_parts(const Builder *builder, const Value *parts, const EnemyKind *kind)
{
    const Stage *stage = builder->stage;
    const Part *part = &stage->parts[kind->first_part];

    FOR_EACH_ITEM (item, parts) {
        if (part->role != PART_PLAIN && is_behind_carrier(stage, kind, part)) {
            value_warn(builder->report, item,
                       "shots meet the carrier's box before this part%s; move it to the left, with "
                       "an \"x\" below 0",
                       part->role == PART_ARMOUR ? ", so no gun can hurt either" : "");
        }
        if (tree_steers_at_once(stage, stage->enemies[part->enemy].behavior)) {
            value_warn(builder->report, item,
                       "a part does not steer, so its behaviour never gets past its first move");
        }
        part++;
    }
}

static void check_kind(const Builder *builder, const Value *value, const EnemyKind *kind,
                       bool has_shots)
{
    warn_of_key(
        builder, value, "gun", kind->shot_interval_ticks == 0 && !has_shots,
        "and never fires: the kind has no \"shotInterval\", and no spawn of it has \"shots\"");
    if (dies_too_soon(builder->stage, kind)) {
        value_warn(builder->report, value_get(value, "behavior"),
                   "a branch cannot run: with a \"health\" of %u, the enemy dies before it is that "
                   "hurt; give it more, or use \"onDeath\"",
                   kind->health);
    }
    if (value_has(value, "parts")) {
        check_parts(builder, value_get(value, "parts"), kind);
    }
    if (splits_for_ever(builder->stage, kind)) {
        value_warn(
            builder->report, value_get(value_get(value, "onDeath"), "split"),
            "its pieces lead back to \"%s\", so it splits for ever and shooting never clears it",
            kind->name);
    }
}

void no_effect_warn(const Builder *builder)
{
    const Stage *stage = builder->stage;
    bool has_shots[NAME_COUNT_MAX] = {0};

    for (uint32_t i = 0; i < stage->command_count; i++) {
        const Command *command = &stage->commands[i];
        if ((command->kind == COMMAND_SPAWN_ENEMY || command->kind == COMMAND_SPAWN_BOSS) &&
            command->spawn.shot_count != 0) {
            has_shots[command->spawn.enemy] = true;
        }
    }
    for (uint32_t i = 0; i < stage->enemy_count; i++) {
        const Value *value = builder->enemies.definitions[i];
        if (value_root(value) == builder->level) {
            check_kind(builder, value, &stage->enemies[i], has_shots[i]);
        }
    }
    check_all(builder, builder->level);
}
