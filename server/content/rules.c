/* rules.c: the ship, its weapons, and the settings of the generated modes. */
#include "server/content/sections.h"

#include "shared/gun.h"

enum {
    SHIP_SPEED_MAX = 60,
    PIXEL_SPEED_MAX = SPEED_MAX / SPEED_ONE,
    CHARGES_MAX = 99,
    PER_WAVE_MAX = 1000,
    PERCENT_MAX = 1000,
    COUNT_MAX = 1000000,
    PRICE_MAX = 1000000000,
};

#define PRICES(item, name, level_max, hint) \
    {name, LIST(WHOLE(1, PRICE_MAX), 1, level_max), "A price for each level.", REQUIRED},

static const Property laser_keys[] = {
    {"damage", WHOLE(1, HEALTH_MAX), "To each enemy that it strikes.", REQUIRED},
    {"charges", WHOLE(1, CHARGES_MAX), "Shots that one power-up gives.", REQUIRED},
    {0},
};

static const Shape flying_special_shape = {
    .keys = PROPERTIES({"speed", NUMBER(1, PIXEL_SPEED_MAX), "Pixels a second.", REQUIRED},
                       {.more = laser_keys}),
};

static const Property look_keys[] = {
    {"title", &text_shape, "What players see.", REQUIRED},
    {"background", &name_shape, "A sprite."},
    {"theme", &theme_shape, "Light if not given."},
    {0},
};

static const Property endless_keys[] = {
    {"roster", &roster_shape, "The enemies that waves are made of.", REQUIRED},
    {"bosses", &roster_shape, "In turn, one every 30 waves.", REQUIRED},
    {"arc", &arc_shape, "What comes with each wave of the table."},
    {.more = look_keys},
};

static const Shape role_shape = {
    .keys = PROPERTIES({"enemyId", &name_shape, "The kind that plays this part.", REQUIRED},
                       {"behavior", &behavior_shape, "In place of the kind's."}, {0}),
};

static const Property shop_keys[] = {SHOP_ITEMS(PRICES){0}};

static const Property survival_keys[] = {
    {"basicPerWave", WHOLE(0, PER_WAVE_MAX), "Z.", REQUIRED},
    {"fastPerWave", WHOLE(0, PER_WAVE_MAX), "N.", REQUIRED},
    {"wavesPerTank", WHOLE(1, PER_WAVE_MAX), "H.", REQUIRED},
    {"countdown", NUMBER(0, 600), "Seconds of shopping before a wave.", REQUIRED},
    {"spawnInterval", NUMBER(0.01, 60), "Seconds between two enemies' entries.", REQUIRED},
    {"activeThreshold", WHOLE(1, ENEMY_MAX), "Live enemies past which entries slow.", REQUIRED},
    {"healthPercentPerWave", WHOLE(0, PERCENT_MAX), "Enemies' extra health; it compounds.",
     REQUIRED},
    {"healthPercentPerShip", WHOLE(0, PERCENT_MAX), "For each ship past the first.", REQUIRED},
    {"killsPerGem", WHOLE(0, COUNT_MAX), "0 for no gems.", REQUIRED},
    {"killsPerPowerUp", WHOLE(0, COUNT_MAX), "0 for no power-ups.", REQUIRED},
    {"gemPoints", WHOLE(0, COUNT_MAX), "What a gem is worth.", REQUIRED},
    {"basic", &role_shape, "The common enemy.", REQUIRED},
    {"fast", &role_shape, "The quick one.", REQUIRED},
    {"tank", &role_shape, "The tough one.", REQUIRED},
    {"shop", &(const Shape){.keys = shop_keys}, "Prices in points.", REQUIRED},
    {"firstShopWave", WHOLE(1, COUNT_MAX), "With this, no shop opens in which nobody can pay."},
    {"bosses",
     OBJECT({"every", WHOLE(1, COUNT_MAX), "Waves.", REQUIRED},
            {"kinds", &roster_shape, "In turn.", REQUIRED}),
     "They are outside the thresholds."},
    {.more = look_keys},
};

const Shape rules_shape = {
    .keys = PROPERTIES({"version", &version_shape, "Of the format.", REQUIRED},
                       {"shipSpeed", NUMBER(1, SHIP_SPEED_MAX), "Pixels a second.", REQUIRED},
                       {"shotSpeed", NUMBER(1, PIXEL_SPEED_MAX), "Pixels a second.", REQUIRED},
                       {"line", &flying_special_shape, "A special weapon.", REQUIRED},
                       {"missile", &flying_special_shape, "A special weapon.", REQUIRED},
                       {"laser", &(const Shape){.keys = laser_keys}, "A special weapon.", REQUIRED},
                       {"endless", &(const Shape){.keys = endless_keys}, "Rhythm's too.", REQUIRED},
                       {"rhythm", &(const Shape){.keys = look_keys}, "Its look.", REQUIRED},
                       {"survival", &(const Shape){.keys = survival_keys}, "Its rules.", REQUIRED},
                       {.more = mechanics_keys}),
};

static void compile_ship(Builder *builder, const Value *rules)
{
    Assets *assets = &builder->stage->assets;

    builder->stage->rules.ship_speed = units_speed(builder, value_get(rules, "shipSpeed"), 0, 0);
    assets->shot_speed = units_speed(builder, value_get(rules, "shotSpeed"), 0, 0);
    assets->shot = builder_stock_sprite(builder, "shot", rules);
    assets->heavy_shot = builder_stock_sprite(builder, "heavy_shot", rules);
    assets->ship = builder_stock_sprite(builder, "ship", rules);

    const Sprite *ship = assets->ship == NO_SPRITE ? NULL : &assets->sprites[assets->ship];
    if (ship != NULL && ship->pixels != NULL &&
        (min_int(ship->width, ship->height) < SHIP_SIZE_MIN ||
         max_int(ship->width, ship->height) > SHIP_SIZE_MAX)) {
        value_error(builder->report, builder->sprites.definitions[assets->ship],
                    "each side of the ship must be from %d to %d pixels", SHIP_SIZE_MIN,
                    SHIP_SIZE_MAX);
    }
}

static void compile_weapons(Builder *builder, const Value *rules)
{
    SpriteId *sprites = builder->stage->rules.pickup_sprites;

    for (PickupKind kind = 0; kind < PICKUP_KIND_COUNT; kind++) {
        char name[32];
        snprintf(name, sizeof name, "pickup_%s", pickup_name(kind));
        bool has_own = kind == PICKUP_GUN ? value_has(rules, "gun") : kind != PICKUP_ANY_SPECIAL;
        sprites[kind] = has_own ? builder_stock_sprite(builder, name, rules) : sprites[PICKUP_LINE];
    }
    for (PickupKind special = 0; special < PICKUP_KIND_COUNT; special++) {
        const char *name = pickup_name(special);
        const Value *value = value_get(rules, name);
        if (special_type(special) == NULL) {
            continue;
        }
        builder->stage->rules.specials[special] = (SpecialRules){
            .sprite = builder_stock_sprite(builder, name, rules),
            .speed = units_speed(builder, value_get(value, "speed"), 0, SPEED_ONE),
            .damage = value_whole(value, "damage", 0),
            .charges = value_whole(value, "charges", 0),
        };
    }
}

static void compile_roles(Builder *builder, const Value *value, SurvivalRules *survival)
{
    for (HordeRole role = 0; role < HORDE_ROLE_COUNT; role++) {
        const Value *part = value_get(value, horde_role_name(role));
        Index enemy = builder_enemy(builder, part, "enemyId");

        survival->enemies[role] = enemy;
        survival->behaviors[role] = value_has(part, "behavior") || enemy == NO_INDEX
                                        ? behaviors_compile(builder, value_get(part, "behavior"))
                                        : builder->stage->enemies[enemy].behavior;
    }
}

static SurvivalRules compile_survival(Builder *builder, const Value *value)
{
    SurvivalRules survival = {
        .basic_per_wave = value_whole(value, "basicPerWave", 1),
        .fast_per_wave = value_whole(value, "fastPerWave", 1),
        .waves_per_tank = value_whole(value, "wavesPerTank", 1),
        .countdown_ticks = units_ticks(value, "countdown", 0),
        .spawn_interval_ticks = units_ticks(value, "spawnInterval", 0),
        .active_threshold = value_whole(value, "activeThreshold", 0),
        .health_percent_per_wave = value_whole(value, "healthPercentPerWave", 0),
        .health_percent_per_ship = value_whole(value, "healthPercentPerShip", 0),
        .kills_per_gem = value_whole(value, "killsPerGem", 0),
        .kills_per_power_up = value_whole(value, "killsPerPowerUp", 0),
        .gem_points = value_whole(value, "gemPoints", 0),
    };
    if (survival.basic_per_wave + survival.fast_per_wave == 0) {
        value_error(builder->report, value,
                    "a wave would be empty: \"basicPerWave\" and \"fastPerWave\" are both 0");
    }
    compile_roles(builder, value, &survival);
    return survival;
}

void rules_compile(Builder *builder, const Value *rules)
{
    const Value *lists = value_get(rules, "endless");
    EndlessRules *endless = &builder->stage->rules.endless;

    compile_ship(builder, rules);
    compile_weapons(builder, rules);
    endless->enemies = builder_roster(builder, value_get(lists, "roster"));
    endless->bosses = builder_roster(builder, value_get(lists, "bosses"));
    builder->stage->rules.survival = compile_survival(builder, value_get(rules, "survival"));
}

void rules_compile_mode(Builder *builder, const Value *rules, Mode mode)
{
    const Value *value = value_get(rules, mode_name(mode == MODE_CLASSIC ? MODE_ENDLESS : mode));
    Assets *assets = &builder->stage->assets;

    builder->stage->dark = value_flag(value, "theme");
    assets->title =
        mode == MODE_CLASSIC ? "Classic" : builder_text(builder, value_get(value, "title"));
    assets->background = builder_sprite(builder, value, "background", NULL);
    assets->free_aim = mode == MODE_SURVIVAL;
    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        ShopOffer *offer = &assets->shop[item];
        const Value *prices = value_get(value_get(value, "shop"), shop_item_names[item]);
        FOR_EACH_ITEM (price, prices) {
            offer->prices[offer->level_count++] = (uint32_t)price->number;
        }
    }
}

const char *horde_role_name(HordeRole role)
{
    static const char *const names[HORDE_ROLE_COUNT] = {"basic", "fast", "tank"};
    return names[role];
}
