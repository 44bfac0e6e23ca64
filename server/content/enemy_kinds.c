/* enemy_kinds.c: the kinds of enemy. */
#include "server/content/sections.h"

enum { DAMAGE_MAX = 100, SCORE_MAX = 1000000, DEFAULT_SPEED = 20 * SPEED_ONE, DEFAULT_SCORE = 10 };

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
    {0},
};

const Shape enemies_shape = {
    .kind = SHAPE_DICTIONARY, .item = &(const Shape){.keys = kind_keys}, .max = NAME_COUNT_MAX};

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
    return kind;
}

void enemy_kinds_compile(Builder *builder)
{
    EnemyKind *kinds = arena_allocate(builder->arena, builder->enemies.count, sizeof *kinds);

    for (uint32_t i = 0; i < builder->enemies.count; i++) {
        const Value *value = builder->enemies.definitions[i];
        kinds[i] =
            value->shape != NULL ? compile_kind(builder, value) : (EnemyKind){.behavior = NO_INDEX};
    }
    builder->stage->enemies = kinds;
    builder->stage->enemy_count = builder->enemies.count;
}
