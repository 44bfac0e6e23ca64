#include "server/journal/stage_codec.h"

#include "proto/arrays.h"
#include "proto/asset_codec.h"
#include "server/journal/rules_codec.h"
#include "server/journal/stage_values.h"
#include "server/sim/commands.h"
#include "shared/gun.h"
#include "shared/patterns.h"

#include <string.h>

typedef struct Codec {
    const Stage *stage;
    Arena *arena;
} Codec;

static int32_t wire_rate(Wire *wire, int32_t value, int32_t least)
{
    int64_t rate = wire_signed(wire, value);
    wire_require(wire, rate >= least && rate <= ITEM_MAX);
    return (int32_t)rate;
}

static void wire_bullet_flight(Wire *wire, Volley *volley)
{
    volley->muzzle_x = wire_coordinate(wire, volley->muzzle_x);
    volley->muzzle_y = wire_coordinate(wire, volley->muzzle_y);
    volley->steer_ticks = wire_amount(wire, volley->steer_ticks);
    volley->speed_gain = wire_rate(wire, volley->speed_gain, -ITEM_MAX);
    volley->curve = wire_rate(wire, volley->curve, -ITEM_MAX);
    volley->homing = wire_rate(wire, volley->homing, 0);
    volley->split_ticks = wire_amount(wire, volley->split_ticks);
    volley->split = (Index)wire_amount(wire, (uint32_t)volley->split);
}

static void wire_volley(Wire *wire, void *item, void *context)
{
    const Stage *stage = ((Codec *)context)->stage;
    Volley *volley = item;

    volley->count = (uint16_t)wire_range(wire, volley->count, 1, UINT16_MAX);
    volley->bursts = (uint16_t)wire_range(wire, volley->bursts, 1, UINT16_MAX);
    volley->interval_ticks = wire_whole(wire, volley->interval_ticks, 1, AMOUNT_MAX);
    volley->heading = (int32_t)wire_signed(wire, volley->heading);
    volley->gap = (int32_t)wire_signed(wire, volley->gap);
    volley->turn = (int32_t)wire_signed(wire, volley->turn);
    volley->aimed = wire_flag(wire, volley->aimed);
    volley->speed = wire_speed(wire, volley->speed, SPEED_ONE);
    volley->sprite = wire_sprite_id(wire, volley->sprite, &stage->assets, false);
    if (!stage->is_rules_1) {
        wire_bullet_flight(wire, volley);
    }
}

static void wire_node(Wire *wire, void *item, void *context)
{
    const Stage *stage = ((Codec *)context)->stage;
    Node *node = item;

    node->kind = wire_whole(wire, node->kind, 0, NODE_KIND_COUNT - 1);
    node->size = (uint16_t)wire_range(wire, node->size, 1, TREE_NODE_MAX);
    node->flag = wire_flag(wire, node->flag);
    node->speed = wire_speed(wire, node->speed, 0);
    node->x = wire_coordinate(wire, node->x);
    node->y = wire_coordinate(wire, node->y);
    node->count = wire_amount(wire, node->count);
    node->ticks = wire_amount(wire, node->ticks);
    if (node->kind == NODE_FIRE) {
        node->target = wire_index(wire, node->target, stage->volley_count);
    } else if (node->kind == NODE_SPAWN) {
        node->target = wire_index(wire, node->target, stage->enemy_count);
        wire_require(wire, node->count >= 1 && node->count <= GROUP_MAX);
    } else if (node->kind == NODE_ORBIT) {
        wire_require(wire, node->ticks >= 1 && node->ticks <= UINT16_MAX);
    }
    wire_require(wire, node->kind <= NODE_RANDOM ? node->size > 1 : node->size == 1);
}

/* Each node's children must fill its subtree exactly. */
static bool nodes_are_trees(const Stage *stage)
{
    for (uint32_t parent = 0; parent < stage->node_count; parent++) {
        uint32_t end = parent + stage->nodes[parent].size;
        uint32_t child = parent + 1;
        while (child < end && child < stage->node_count) {
            child += stage->nodes[child].size;
        }
        if (child != end || end > stage->node_count) {
            return false;
        }
    }
    return true;
}

/* Each refers only to earlier ones, so that following them ends. */
static bool splits_and_branches_lead_back(const Stage *stage)
{
    for (uint32_t i = 0; i < stage->volley_count; i++) {
        const Volley *volley = &stage->volleys[i];
        if (volley->split_ticks != 0 &&
            (volley->split_ticks <= LEAD_TICKS || (uint32_t)volley->split >= i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < stage->branch_count; i++) {
        if (stage->branches[i].parent > i) {
            return false;
        }
    }
    return true;
}

static void wire_part(Wire *wire, void *item, void *context)
{
    Part *part = item;

    part->enemy = wire_index(wire, part->enemy, ((Codec *)context)->stage->enemy_count);
    part->x = wire_coordinate(wire, part->x);
    part->y = wire_coordinate(wire, part->y);
    part->role = (uint8_t)wire_range(wire, part->role, 0, PART_ROLE_COUNT - 1);
    part->lag_ticks = (uint8_t)wire_range(wire, part->lag_ticks, 0, LEAD_TICKS);
}

static void wire_branch(Wire *wire, void *item, void *context)
{
    Branch *branch = item;

    (void)context;
    branch->parent = wire_amount(wire, branch->parent);
    branch->draw = wire_amount(wire, branch->draw);
    branch->choice = wire_amount(wire, branch->choice);
    branch->choice_count = wire_whole(wire, branch->choice_count, 1, ITEM_MAX);
}

static void wire_death_actions(Wire *wire, DeathActions *actions, const Stage *stage)
{
    actions->split_count = wire_whole(wire, actions->split_count, 0, PART_MAX);
    if (actions->split_count != 0) {
        actions->split = wire_index(wire, actions->split, stage->enemy_count);
    }
    if (wire_flag(wire, actions->drop != 0)) {
        actions->drop = 1 + wire_pickup(wire, actions->drop - 1);
    }
    actions->fires = wire_flag(wire, actions->fires);
    if (actions->fires) {
        actions->volley = wire_index(wire, actions->volley, stage->volley_count);
    }
}

static void wire_enemy(Wire *wire, void *item, void *context)
{
    const Codec *codec = context;
    EnemyKind *enemy = item;

    wire_caption(wire, &enemy->name, codec->arena);
    enemy->sprite = wire_sprite_id(wire, enemy->sprite, &codec->stage->assets, false);
    enemy->speed = wire_speed(wire, enemy->speed, 0);
    enemy->health = wire_whole(wire, enemy->health, 1, HEALTH_MAX);
    enemy->contact_damage = wire_amount(wire, enemy->contact_damage);
    enemy->shot_damage = wire_amount(wire, enemy->shot_damage);
    enemy->score = wire_amount(wire, enemy->score);
    enemy->boss = wire_flag(wire, enemy->boss);
    enemy->volley = wire_index(wire, enemy->volley, codec->stage->volley_count);
    enemy->shot_interval_ticks = wire_amount(wire, enemy->shot_interval_ticks);
    enemy->behavior = wire_optional_index(wire, enemy->behavior, codec->stage->node_count);
    if (!codec->stage->is_rules_1) {
        wire_death_actions(wire, &enemy->on_death, codec->stage);
        enemy->first_part = wire_amount(wire, enemy->first_part);
        enemy->part_count = wire_whole(wire, enemy->part_count, 0, PART_MAX);
        wire_require(wire, enemy->first_part + enemy->part_count <= codec->stage->part_count);
    }
}

static void wire_shot_tick(Wire *wire, void *item, void *context)
{
    (void)context;
    *(uint32_t *)item = wire_amount(wire, *(uint32_t *)item);
}

static void wire_map_enemy(Wire *wire, void *item, void *context)
{
    *(Index *)item = wire_index(wire, *(Index *)item, ((Codec *)context)->stage->enemy_count);
    wire_align(wire);
}

static void wire_legend_enemy(Wire *wire, void *item, void *context)
{
    LegendEnemy *placed = item;

    placed->map = wire_amount(wire, placed->map);
    placed->cell = wire_amount(wire, placed->cell);
    placed->enemy = wire_index(wire, placed->enemy, ((Codec *)context)->stage->enemy_count);
}

static void wire_spawn(Wire *wire, Spawn *spawn, const Stage *stage)
{
    spawn->enemy = wire_index(wire, spawn->enemy, stage->enemy_count);
    spawn->x = wire_coordinate(wire, spawn->x);
    spawn->y = wire_coordinate(wire, spawn->y);
    spawn->speed = wire_speed(wire, spawn->speed, 0);
    spawn->pattern = (int8_t)wire_range(wire, spawn->pattern, NO_PATTERN, PATTERN_COUNT - 1);
    spawn->boss = wire_flag(wire, spawn->boss);
    spawn->path = wire_optional_index(wire, spawn->path, stage->assets.path_count);
    spawn->behavior = wire_optional_index(wire, spawn->behavior, stage->node_count);
    /* An empty list of shots may lie just past the last. */
    spawn->shots = wire_optional_index(wire, spawn->shots, stage->shot_tick_count + 1);
    spawn->shot_count = wire_amount(wire, spawn->shot_count);
    spawn->count = wire_whole(wire, spawn->count, 1, GROUP_MAX);
    spawn->interval_us = wire_number(wire, spawn->interval_us);
    if (!stage->is_rules_1) {
        spawn->formation = (uint8_t)wire_range(wire, spawn->formation, 0, FORMATION_COUNT - 1);
        spawn->reward = (uint8_t)wire_number(wire, spawn->reward);
        wire_require(
            wire, spawn->reward <= PICKUP_KIND_COUNT &&
                      (spawn->formation < FORMATION_COLUMN || spawn->count <= FORMATION_SIZE_MAX));
        wire_require(wire, spawn->formation != FORMATION_MIRRORED || spawn->path == NO_INDEX ||
                               (uint32_t)spawn->path + 1 < stage->assets.path_count);
    }
    wire_require(wire, spawn->interval_us / 1000 <= AMOUNT_MAX);
    wire_require(wire, spawn->shots == NO_INDEX
                           ? spawn->shot_count == 0
                           : (uint32_t)spawn->shots + spawn->shot_count <= stage->shot_tick_count);
}

static uint64_t wire_parameter(Wire *wire, ParameterType type, uint64_t value, const Stage *stage)
{
    switch (type) {
    case PARAMETER_COORDINATE:
        return (uint16_t)wire_coordinate(wire, (int16_t)value);
    case PARAMETER_PICKUP:
        return stage->is_rules_1 ? wire_whole(wire, (uint32_t)value, 0, PICKUP_ANY_SPECIAL)
                                 : wire_pickup(wire, (uint32_t)value);
    case PARAMETER_AMOUNT:
        return wire_amount(wire, (uint32_t)value);
    case PARAMETER_NUMBER:
        return wire_number(wire, value);
    case PARAMETER_FRACTION:
        return wire_whole(wire, (uint32_t)value, 0, FRACTION_ONE);
    case PARAMETER_TEXT:
        return (uint32_t)wire_index(wire, (Index)value, stage->assets.text_count);
    case PARAMETER_OPTIONAL_SPRITE:
        return wire_sprite_id(wire, (SpriteId)value, &stage->assets, true);
    case PARAMETER_FLAG:
        return wire_flag(wire, value != 0);
    case PARAMETER_SPAWN:
    case PARAMETER_END:
        break;
    }
    return 0;
}

/* False if the command holds something that its row leaves out, and that would be lost. */
static bool parameters_cover(const Command *command)
{
    static const uint8_t zeros[sizeof *command];
    const size_t from = offsetof(Command, spawn); /* where the union begins */
    uint8_t bytes[sizeof *command];

    memcpy(bytes, command, sizeof bytes);
    for (const Parameter *parameter = command_types[command->kind].parameters;
         parameter->type != PARAMETER_END; parameter++) {
        memset(bytes + parameter->field.offset, 0, parameter->field.size);
    }
    return memcmp(bytes + from, zeros, sizeof bytes - from) == 0;
}

_Static_assert(COMMAND_FIRST_GENERATED <= 16, "a stored command's kind has four bits");

static void wire_command(Wire *wire, void *item, void *context)
{
    const Stage *stage = ((Codec *)context)->stage;
    Command *command = item;

    command->kind = wire_whole(wire, command->kind, 0, COMMAND_FIRST_GENERATED - 1);
    command->at_ticks = wire_amount(wire, command->at_ticks);
    command->timeout_ticks = wire_amount(wire, command->timeout_ticks);
    if (stage->branch_count != 0) {
        command->branch = wire_whole(wire, command->branch, 0, (int)stage->branch_count);
    }
    wire_require(wire, wire->reading || parameters_cover(command));
    for (const Parameter *parameter = command_types[command->kind].parameters;
         parameter->type != PARAMETER_END; parameter++) {
        if (parameter->type == PARAMETER_SPAWN) {
            wire_spawn(wire, &command->spawn, stage);
        } else {
            uint64_t value = field_get(command, parameter->field);
            field_set(command, parameter->field,
                      wire_parameter(wire, parameter->type, value, stage));
        }
    }
}

#define WIRE_LIST(wire, items, count, wire_item, codec)                                           \
    ((items) = wire_array(wire, items, count, (ArrayShape){wire_item, sizeof *(items), ITEM_MAX}, \
                          (codec)->arena, codec))

void wire_stage(Wire *wire, Stage *stage, Arena *arena)
{
    Codec codec = {stage, arena};

    wire_caption(wire, &stage->id, arena);
    wire_assets(wire, &stage->assets, arena);
    stage->dark = wire_flag(wire, stage->dark);

    /* Nodes and enemies refer to each other, so one count has to come early. */
    stage->enemy_count = wire_whole(wire, stage->enemy_count, 1, ITEM_MAX);
    uint32_t enemy_count = stage->enemy_count;
    uint32_t map_count = stage->assets.map_count;

    if (!stage->is_rules_1) {
        WIRE_LIST(wire, stage->parts, &stage->part_count, wire_part, &codec);
        WIRE_LIST(wire, stage->branches, &stage->branch_count, wire_branch, &codec);
        WIRE_LIST(wire, stage->legend_enemies, &stage->legend_enemy_count, wire_legend_enemy,
                  &codec);
    }
    WIRE_LIST(wire, stage->volleys, &stage->volley_count, wire_volley, &codec);
    WIRE_LIST(wire, stage->nodes, &stage->node_count, wire_node, &codec);
    WIRE_LIST(wire, stage->enemies, &enemy_count, wire_enemy, &codec);
    WIRE_LIST(wire, stage->map_enemies, &map_count, wire_map_enemy, &codec);
    WIRE_LIST(wire, stage->shot_ticks, &stage->shot_tick_count, wire_shot_tick, &codec);
    WIRE_LIST(wire, stage->commands, &stage->command_count, wire_command, &codec);
    wire_rules(wire, &stage->rules, stage);
    wire_require(wire, !wire->failed && enemy_count == stage->enemy_count &&
                           map_count == stage->assets.map_count && nodes_are_trees(stage) &&
                           splits_and_branches_lead_back(stage));
}
