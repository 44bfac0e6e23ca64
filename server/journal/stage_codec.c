#include "server/journal/stage_codec.h"

#include "proto/arrays.h"
#include "proto/asset_codec.h"
#include "server/sim/commands.h"
#include "shared/gun.h"
#include "shared/patterns.h"

#include <string.h>

enum {
    ITEM_MAX = 1 << 24,
    AMOUNT_MAX = 1 << 30,
    PER_WAVE_MAX = 1000,
    PERCENT_MAX = 1000,
    CHARGES_MAX = 99,
    SHIP_SPEED_MAX = 60 * SPEED_ONE,
};

typedef struct Codec {
    const Stage *stage;
    Arena *arena;
} Codec;

static uint32_t wire_whole(Wire *wire, uint32_t value, int low, int high)
{
    return (uint32_t)wire_range(wire, (int)value, low, high);
}

static uint32_t wire_amount(Wire *wire, uint32_t value)
{
    uint64_t amount = wire_number(wire, value);
    wire_require(wire, amount <= AMOUNT_MAX);
    return (uint32_t)amount;
}

static int16_t wire_coordinate(Wire *wire, int16_t value)
{
    return (int16_t)wire_range(wire, value, -COORDINATE_MAX, COORDINATE_MAX);
}

static Speed wire_speed(Wire *wire, Speed speed, int least)
{
    return (Speed)wire_range(wire, speed, least, SPEED_MAX);
}

static Index wire_optional_index(Wire *wire, Index index, uint32_t count)
{
    return wire_range(wire, index, NO_INDEX, (int)count - 1);
}

static Index wire_index(Wire *wire, Index index, uint32_t count)
{
    index = wire_optional_index(wire, index, count);
    wire_require(wire, index != NO_INDEX);
    return index;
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
        return wire_whole(wire, (uint32_t)value, 0, PICKUP_ANY_SPECIAL);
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

static uint32_t wire_roster(Wire *wire, Index roster[static ROSTER_MAX], uint32_t size,
                            const Stage *stage)
{
    size = wire_whole(wire, size, 1, ROSTER_MAX);
    for (uint32_t i = 0; i < size; i++) {
        roster[i] = wire_index(wire, roster[i], stage->enemy_count);
    }
    return size;
}

static void wire_survival(Wire *wire, SurvivalRules *rules, const Stage *stage)
{
    rules->basic_per_wave = wire_whole(wire, rules->basic_per_wave, 0, PER_WAVE_MAX);
    rules->fast_per_wave = wire_whole(wire, rules->fast_per_wave, 0, PER_WAVE_MAX);
    rules->waves_per_tank = wire_whole(wire, rules->waves_per_tank, 1, PER_WAVE_MAX);
    rules->countdown_ticks = wire_amount(wire, rules->countdown_ticks);
    rules->spawn_interval_ticks = wire_whole(wire, rules->spawn_interval_ticks, 1, ITEM_MAX);
    rules->active_threshold = wire_amount(wire, rules->active_threshold);
    rules->health_percent_per_wave =
        wire_whole(wire, rules->health_percent_per_wave, 0, PERCENT_MAX);
    rules->health_percent_per_ship =
        wire_whole(wire, rules->health_percent_per_ship, 0, PERCENT_MAX);
    rules->kills_per_gem = wire_amount(wire, rules->kills_per_gem);
    rules->kills_per_power_up = wire_amount(wire, rules->kills_per_power_up);
    rules->gem_points = wire_amount(wire, rules->gem_points);
    for (HordeRole role = 0; role < HORDE_ROLE_COUNT; role++) {
        rules->enemies[role] = wire_index(wire, rules->enemies[role], stage->enemy_count);
        rules->behaviors[role] =
            wire_optional_index(wire, rules->behaviors[role], stage->node_count);
    }
    wire_require(wire, rules->basic_per_wave + rules->fast_per_wave >= 1);
}

static void wire_rules(Wire *wire, Rules *rules, const Stage *stage)
{
    EndlessRules *endless = &rules->endless;

    rules->ship_speed = (Speed)wire_range(wire, rules->ship_speed, SPEED_ONE, SHIP_SPEED_MAX);
    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        SpecialRules *special = &rules->specials[kind];
        if (special_type(kind) == NULL) {
            continue;
        }
        special->sprite = wire_sprite_id(wire, special->sprite, &stage->assets, false);
        special->speed = wire_speed(wire, special->speed, SPEED_ONE);
        special->damage = wire_whole(wire, special->damage, 1, HEALTH_MAX);
        special->charges = wire_whole(wire, special->charges, 1, CHARGES_MAX);
    }
    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        rules->pickup_sprites[kind] =
            wire_sprite_id(wire, rules->pickup_sprites[kind], &stage->assets, false);
    }
    endless->roster_size = wire_roster(wire, endless->roster, endless->roster_size, stage);
    endless->boss_count = wire_roster(wire, endless->bosses, endless->boss_count, stage);
    wire_survival(wire, &rules->survival, stage);
    wire_require(wire, stage->assets.shop[SHOP_SPREAD].level_count < GUN_BARREL_MAX &&
                           stage->assets.shop[SHOP_PIERCING].level_count <= GUN_PIERCING_MAX);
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

    WIRE_LIST(wire, stage->volleys, &stage->volley_count, wire_volley, &codec);
    WIRE_LIST(wire, stage->nodes, &stage->node_count, wire_node, &codec);
    WIRE_LIST(wire, stage->enemies, &enemy_count, wire_enemy, &codec);
    WIRE_LIST(wire, stage->map_enemies, &map_count, wire_map_enemy, &codec);
    WIRE_LIST(wire, stage->shot_ticks, &stage->shot_tick_count, wire_shot_tick, &codec);
    WIRE_LIST(wire, stage->commands, &stage->command_count, wire_command, &codec);
    wire_rules(wire, &stage->rules, stage);
    wire_require(wire, !wire->failed && enemy_count == stage->enemy_count &&
                           map_count == stage->assets.map_count && nodes_are_trees(stage));
}
