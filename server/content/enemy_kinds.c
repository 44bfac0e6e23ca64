/* enemy_kinds.c: the kinds of enemy. */
#include "server/content/sections.h"

enum { DAMAGE_MAX = 100, SCORE_MAX = 1000000, DEFAULT_SPEED = 20 * SPEED_ONE, DEFAULT_SCORE = 10 };

static const Shape part_shape = {
    .keys = PROPERTIES(
        {"enemyId", &name_shape, "Its kind, which has its sprite, health and gun.", REQUIRED},
        {"at", &point_shape, "An offset from this enemy's top left corner to the part's.",
         REQUIRED},
        {"role", CHOICE("plain", "armour", "weakPoint"),
         "Armour must go before the enemy can be hurt. A weak point passes on double damage."},
        {0})};

static const Property tail_keys[] = {
    {"enemyId", &name_shape, "The segments' kind.", REQUIRED},
    {"count", WHOLE(1, PART_MAX), "How many.", REQUIRED},
    {"interval", NUMBER(0.02, 0.3),
     "Seconds by which each follows the one before; 0.2 if not given."},
    {0},
};

static const Property death_keys[] = {
    {"split",
     OBJECT({"enemyId", &name_shape, "The pieces' kind.", REQUIRED},
            {"count", WHOLE(1, PART_MAX), "2 if not given."}),
     "It breaks into minions."},
    {"drop", &pickup_shape, "It leaves a pickup."},
    {"gun", &gun_shape, "It fires one burst."},
    {0},
};

static const Property kind_keys[] = {
    {"sprite", &name_shape, "The sprite of the enemy's own name if not given."},
    {"speed", &speed_shape, "20 pixels a second if not given."},
    {"health", WHOLE(1, HEALTH_MAX), "Hit points; 1 if not given."},
    {"contactDamage", WHOLE(1, DAMAGE_MAX), "To a ship that it touches; 1 if not given."},
    {"shotDamage", WHOLE(1, DAMAGE_MAX), "Of each of its bullets; 1 if not given."},
    {"score", WHOLE(0, SCORE_MAX), "For the kill; 10 if not given."},
    {"boss", FLAG, "Has a health bar, and grows tougher with the crew."},
    {"gun", &gun_shape, "What one shot fires; a bullet to the left if not given."},
    {"shotInterval", &period_shape, "Seconds between shots. Without it, it fires only when told."},
    {"behavior", &behavior_shape, "A tree, or the name of one."},
    {"parts", LIST(&part_shape, 1, PART_MAX), "Enemies that it carries, and that die with it."},
    {"tail", &(const Shape){.keys = tail_keys},
     "Segments that follow it. One dies with all that are behind it."},
    {"onDeath", &(const Shape){.keys = death_keys}, "What it does when it is destroyed."},
    {0},
};

const Shape enemies_shape = {
    .kind = SHAPE_DICTIONARY, .item = &(const Shape){.keys = kind_keys}, .max = NAME_COUNT_MAX};

static DeathActions compile_death(Builder *builder, const Value *value)
{
    const Value *split = value_get(value, "split");
    bool fires = value_get(value, "gun") != NULL;

    return (DeathActions){
        .split_count = split == NULL ? 0 : value_whole(split, "count", 2),
        .split = builder_enemy(builder, split, "enemyId"),
        .drop = (uint32_t)(value_number(value, "drop", -1) + 1),
        .fires = fires,
        .volley = fires ? guns_compile_burst(builder, value) : NO_INDEX,
    };
}

/* A part's kind need not have been compiled yet, so this looks at what was written. */
static Index part_kind(Builder *builder, const Value *part)
{
    Index index = builder_enemy(builder, part, "enemyId");
    const Value *kind = index == NO_INDEX ? NULL : builder->enemies.definitions[index];

    if (value_has(kind, "parts") || value_has(kind, "tail")) {
        value_error(builder->report, part, "a part cannot have parts or a tail of its own");
    }
    return index;
}

static Point size_of(const Builder *builder, SpriteId id)
{
    const Sprite *sprites = builder->stage->assets.sprites;
    return id == NO_SPRITE ? (Point){0, 0} : (Point){sprites[id].width, sprites[id].height};
}

static void compile_parts(Builder *builder, const Value *value, EnemyKind *kind)
{
    const Value *parts = value_get(value, "parts");
    const Value *tail = value_get(value, "tail");

    kind->first_part = builder->parts.count;
    FOR_EACH_ITEM (item, parts) {
        Point at = units_offset(builder, value_get(item, "at"));
        Part part = {part_kind(builder, item), (int16_t)at.x, (int16_t)at.y,
                     .role = (uint8_t)value_whole(item, "role", PART_PLAIN)};
        dynamic_array_add(&builder->parts, &part, 1, sizeof part);
    }
    Part segment = {part_kind(builder, tail),
                    .lag_ticks = (uint8_t)units_ticks(tail, "interval", 0.2)};
    for (uint32_t i = 0; i < value_whole(tail, "count", 0); i++) {
        dynamic_array_add(&builder->parts, &segment, 1, sizeof segment);
    }
    kind->part_count = builder->parts.count - kind->first_part;
    if (kind->part_count > PART_MAX) {
        value_error(builder->report, value,
                    "its parts and segments come to %u, over the limit of %d", kind->part_count,
                    PART_MAX);
    }
}

/* The first segment's centre follows the head's. The others are of its size, and need no offset. */
static void centre_tail(Builder *builder, const EnemyKind *kind, const EnemyKind *kinds)
{
    for (uint32_t i = kind->first_part; i < kind->first_part + kind->part_count; i++) {
        Part *part = (Part *)builder->parts.items + i;
        if (part->lag_ticks != 0 && part->enemy != NO_INDEX) {
            Point head = size_of(builder, kind->sprite);
            Point segment = size_of(builder, kinds[part->enemy].sprite);
            part->x = (int16_t)((head.x - segment.x) / 2);
            part->y = (int16_t)((head.y - segment.y) / 2);
            return;
        }
    }
}

static EnemyKind compile_kind(Builder *builder, const Value *value)
{
    const Value *gun = value_get(value, "gun");

    if (value_has(gun, "bursts") || value_has(gun, "interval")) {
        value_error(
            builder->report, gun,
            "an enemy's own gun fires one burst a shot; use \"shotInterval\", or a \"fire\" "
            "node for \"bursts\" and \"interval\"");
    }
    EnemyKind kind = {
        .name = arena_copy_text(builder->arena, value->key),
        .health = value_whole(value, "health", 1),
        .contact_damage = value_whole(value, "contactDamage", 1),
        .shot_damage = value_whole(value, "shotDamage", 1),
        .score = value_whole(value, "score", DEFAULT_SCORE),
        .boss = value_flag(value, "boss"),
        .shot_interval_ticks = units_ticks(value, "shotInterval", 0),
    };
    kind.sprite = builder_sprite(builder, value, "sprite", value->key);
    kind.speed = units_speed(builder, value_get(value, "speed"), 0, DEFAULT_SPEED);
    kind.volley = guns_compile(builder, value);
    kind.behavior = behaviors_compile(builder, value_get(value, "behavior"));
    kind.on_death = compile_death(builder, value_get(value, "onDeath"));
    compile_parts(builder, value, &kind);
    return kind;
}

void enemy_kinds_compile(Builder *builder)
{
    EnemyKind *kinds = arena_allocate(builder->arena, builder->enemies.count, sizeof *kinds);

    for (uint32_t i = 0; i < builder->enemies.count; i++) {
        const Value *value = builder->enemies.definitions[i];
        kinds[i] = value->shape != NULL ? compile_kind(builder, value)
                                        : (EnemyKind){.sprite = NO_SPRITE, .behavior = NO_INDEX};
    }
    for (uint32_t i = 0; i < builder->enemies.count; i++) {
        centre_tail(builder, &kinds[i], kinds);
    }
    builder->stage->enemies = kinds;
    builder->stage->enemy_count = builder->enemies.count;
}
