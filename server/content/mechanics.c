/* mechanics.c: the optional parts of rules.json. Each is off where it is absent. */
#include "server/content/sections.h"
#include "server/content/units.h"
#include "shared/gun.h"

enum {
    RATE_MAX = 1000,
    PERCENT_MAX = 1000,
    SCORE_MAX = 1000000,
    ENTRY_MARGIN_MAX = GRID_WIDTH / 2
};

#define PERCENT WHOLE(0, PERCENT_MAX)

static const Shape rate_shape = {
    .keys =
        PROPERTIES({"first", WHOLE(0, RATE_MAX), "In a minute, for one ship, at wave 1.", REQUIRED},
                   {"perBoss", WHOLE(0, RATE_MAX), "More, over each 30 waves.", REQUIRED},
                   {"most", WHOLE(0, RATE_MAX), "Where it stops growing.", REQUIRED}, {0})};

const Shape arc_shape = {
    .keys = PROPERTIES(
        {"enemiesPerMinute", &rate_shape, "All of them, with the table's.", REQUIRED},
        {"gunnersPerMinute", &rate_shape, "Of those.", REQUIRED},
        {"enemiesPercentPerShip", PERCENT, "For each ship past the first; a third past the fourth.",
         REQUIRED},
        {"healthPercentPerShip", PERCENT, "For each ship past the first.", REQUIRED},
        {"healthPercentPerBoss", PERCENT, "Gained over each 30 waves after the first 30.",
         REQUIRED},
        {"bulletSpeedPercentPerBoss", PERCENT, "Gained over each 30 waves.", REQUIRED},
        {"crowd", WHOLE(1, ENEMY_MAX), "Live enemies at which only the table's still come.",
         REQUIRED},
        {"wavesPerKind", WHOLE(1, RATE_MAX), "The next three lists open a kind at a time.",
         REQUIRED},
        {"escorts", &roster_shape, "They fly in formations.", REQUIRED},
        {"gunners", &roster_shape, "They come alone.", REQUIRED},
        {"elites", &roster_shape, "One every fourth wave, with a drop.", REQUIRED},
        {"bosses", &roster_shape, "In turn, in place of the table's.", REQUIRED},
        {"miniBosses", &roster_shape, "In turn, after waves 8 and 19 of each 30.", REQUIRED}, {0})};

static const Shape gun_step_shape = {
    .keys = PROPERTIES({"interval", &period_shape, "Seconds between shots.", REQUIRED},
                       {"damage", WHOLE(1, HEALTH_MAX), "1 if not given."},
                       {"barrels", WHOLE(1, GUN_BARREL_MAX), "1 if not given."}, {0})};

static const Property gun_keys[] = {
    {"steps", LIST(&gun_step_shape, 1, GUN_STEP_MAX), "From the one that a ship starts with.",
     REQUIRED},
    {"bossHealthPercentPerStep", PERCENT, "For the crew's mean step."},
    {0},
};

static const Property chain_keys[] = {
    {"window", &period_shape, "Seconds without a hit that end it.", REQUIRED},
    {"killsPerStep", WHOLE(1, RATE_MAX), "For each step of the multiplier.", REQUIRED},
    {"most", WHOLE(1, MULTIPLIER_MAX), "The highest multiplier.", REQUIRED},
    {0},
};

static const Property bonus_keys[] = {
    {"formation", WHOLE(0, SCORE_MAX), "Score for each enemy of a whole formation."},
    {"drops", LIST(&pickup_shape, 1, DROP_MAX), "What formations leave, in turn."},
    {"quickBoss", &period_shape, "Seconds within which a boss is beaten quickly."},
    {"quickBossPercent", PERCENT, "Of the boss's score."},
    {"flawlessBossPercent", PERCENT, "The same, if no ship was hit."},
    {0},
};

static const Property rescue_keys[] = {
    {"delay", &period_shape, "Seconds until a run's first beacon.", REQUIRED},
    {"delayPerRescue", &time_shape, "Seconds more after each rescue.", REQUIRED},
    {"longestDelay", &period_shape, "Seconds.", REQUIRED},
    {"score", WHOLE(0, SCORE_MAX), "For the rescuer."},
    {0},
};

static const Property blindness_keys[] = {
    {"budget", &period_shape, "Seconds of it that a ranked run gives each ship.", REQUIRED},
    {"refill", &period_shape, "Seconds of play that earn the whole budget back.", REQUIRED},
    {0},
};

const Property mechanics_keys[] = {
    {"pixelHits", FLAG, "Only a threat's lit pixels hit a ship, and not its box."},
    {"passOnReach", WHOLE(0, GRID_WIDTH),
     "A threat outlasts a hit while another unshielded ship is within so many pixels."},
    {"blindness", &(const Shape){.keys = blindness_keys},
     "A ship whose player cannot see is neither hit nor firing."},
    {"entryMargin", WHOLE(0, ENTRY_MARGIN_MAX),
     "Pixels that an enemy comes in before it can be hit."},
    {"dropIn", OBJECT({"visit", &period_shape, "Seconds before a newcomer counts.", REQUIRED}),
     "Lives belong to the crew, and a visit leaves its ranking alone."},
    {"gun", &(const Shape){.keys = gun_keys}, "A gun that grows from pickups."},
    {"chain", &(const Shape){.keys = chain_keys}, "Kills in a row multiply the score."},
    {"bonuses", &(const Shape){.keys = bonus_keys}, "With these, a boss pays all who fought it."},
    {"rescue", &(const Shape){.keys = rescue_keys}, "A player who is out leaves a beacon."},
    {0},
};

static GunRules compile_gun(const Value *value)
{
    GunRules gun = {.boss_health_percent_per_step =
                        value_whole(value, "bossHealthPercentPerStep", 0)};
    const Value *steps = value_get(value, "steps");

    FOR_EACH_ITEM (step, steps) {
        gun.steps[gun.step_count++] =
            (GunStep){units_ticks(step, "interval", 1), value_whole(step, "damage", 1),
                      value_whole(step, "barrels", 1)};
    }
    return gun;
}

static BonusRules compile_bonuses(const Value *value)
{
    const Value *drops = value_get(value, "drops");
    BonusRules bonuses = {
        .formation_score = value_whole(value, "formation", 0),
        .quick_boss_ticks = units_ticks(value, "quickBoss", 0),
        .quick_boss_percent = value_whole(value, "quickBossPercent", 0),
        .flawless_boss_percent = value_whole(value, "flawlessBossPercent", 0),
        .boss_pays_all = value != NULL,
    };

    FOR_EACH_ITEM (drop, drops) {
        bonuses.drops[bonuses.drop_count++] = (uint32_t)drop->number;
    }
    return bonuses;
}

static RescueRules compile_rescue(Builder *builder, const Value *value)
{
    return (RescueRules){
        .delay_ticks = units_ticks(value, "delay", 0),
        .delay_ticks_per_rescue = units_ticks(value, "delayPerRescue", 0),
        .delay_ticks_max = units_ticks(value, "longestDelay", 0),
        .score = value_whole(value, "score", 0),
        .sprite = value == NULL ? 0 : builder_stock_sprite(builder, "pickup_beacon", value),
    };
}

static Rate compile_rate(const Value *value)
{
    return (Rate){value_whole(value, "first", 0), value_whole(value, "perBoss", 0),
                  value_whole(value, "most", 0)};
}

static ArcRules compile_arc(Builder *builder, const Value *value)
{
    return (ArcRules){
        .enemies = compile_rate(value_get(value, "enemiesPerMinute")),
        .gunners = compile_rate(value_get(value, "gunnersPerMinute")),
        .crowd = value_whole(value, "crowd", 0),
        .waves_per_kind = value_whole(value, "wavesPerKind", 0),
        .enemies_percent_per_ship = value_whole(value, "enemiesPercentPerShip", 0),
        .health_percent_per_ship = value_whole(value, "healthPercentPerShip", 0),
        .health_percent_per_block = value_whole(value, "healthPercentPerBoss", 0),
        .bullet_speed_percent_per_block = value_whole(value, "bulletSpeedPercentPerBoss", 0),
        .escorts = builder_roster(builder, value_get(value, "escorts")),
        .gunner_kinds = builder_roster(builder, value_get(value, "gunners")),
        .elites = builder_roster(builder, value_get(value, "elites")),
        .bosses = builder_roster(builder, value_get(value, "bosses")),
        .mini_bosses = builder_roster(builder, value_get(value, "miniBosses")),
    };
}

void mechanics_compile(Builder *builder, const Value *rules, Mode mode)
{
    const Value *chain = value_get(rules, "chain");
    const Value *blindness = value_get(rules, "blindness");
    const Value *survival = mode == MODE_SURVIVAL ? value_get(rules, "survival") : NULL;
    const Value *bosses = value_get(survival, "bosses");
    bool has_arc = mode == MODE_ENDLESS || mode == MODE_RHYTHM;

    if (mode == MODE_CLASSIC) {
        return;
    }
    builder->stage->rules.mechanics = (Mechanics){
        .pixel_hits = value_whole(rules, "pixelHits", 0),
        .pass_on_reach = value_whole(rules, "passOnReach", 0),
        .blindness = {units_ticks(blindness, "budget", 0), units_ticks(blindness, "refill", 0)},
        .entry_margin = value_whole(rules, "entryMargin", 0),
        .member_ticks = units_ticks(value_get(rules, "dropIn"), "visit", 0),
        .first_shop_wave = value_whole(survival, "firstShopWave", 0),
        .waves_per_boss = value_whole(bosses, "every", 0),
        .survival_bosses = builder_roster(builder, value_get(bosses, "kinds")),
        /* Survival's guns grow in its shop. */
        .gun = compile_gun(mode == MODE_SURVIVAL ? NULL : value_get(rules, "gun")),
        .chain = {units_ticks(chain, "window", 0), value_whole(chain, "killsPerStep", 0),
                  value_whole(chain, "most", 0)},
        .bonuses = compile_bonuses(value_get(rules, "bonuses")),
        .rescue = compile_rescue(builder, value_get(rules, "rescue")),
        .arc = compile_arc(builder, has_arc ? value_get(value_get(rules, "endless"), "arc") : NULL),
    };
}
