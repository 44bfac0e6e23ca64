#include "server/journal/rules_codec.h"

#include "proto/asset_codec.h"
#include "server/journal/stage_values.h"
#include "shared/gun.h"

enum {
    PER_WAVE_MAX = 1000,
    PERCENT_MAX = 1000,
    CHARGES_MAX = 99,
    SHIP_SPEED_MAX = 60 * SPEED_ONE,
};

static void wire_roster(Wire *wire, Roster *roster, const Stage *stage)
{
    roster->count = wire_whole(wire, roster->count, 1, ROSTER_MAX);
    for (uint32_t i = 0; i < roster->count; i++) {
        roster->kinds[i] = wire_index(wire, roster->kinds[i], stage->enemy_count);
    }
}

static void wire_percent(Wire *wire, uint32_t *percent)
{
    *percent = wire_whole(wire, *percent, 0, PERCENT_MAX);
}

static void wire_gun(Wire *wire, GunRules *gun)
{
    gun->step_count = wire_whole(wire, gun->step_count, 0, GUN_STEP_MAX);
    wire_percent(wire, &gun->boss_health_percent_per_step);
    for (GunStep *step = gun->steps; step < gun->steps + gun->step_count; step++) {
        step->interval_ticks = wire_whole(wire, step->interval_ticks, 1, ITEM_MAX);
        step->damage = wire_whole(wire, step->damage, 1, HEALTH_MAX);
        step->barrels = wire_whole(wire, step->barrels, 1, GUN_BARREL_MAX);
    }
}

static void wire_scoring(Wire *wire, ChainRules *chain, BonusRules *bonuses)
{
    chain->window_ticks = wire_amount(wire, chain->window_ticks);
    if (chain->window_ticks != 0) {
        chain->kills_per_step = wire_whole(wire, chain->kills_per_step, 1, ITEM_MAX);
        chain->multiplier_max = wire_whole(wire, chain->multiplier_max, 1, MULTIPLIER_MAX);
    }
    bonuses->formation_score = wire_amount(wire, bonuses->formation_score);
    bonuses->quick_boss_ticks = wire_amount(wire, bonuses->quick_boss_ticks);
    wire_percent(wire, &bonuses->quick_boss_percent);
    wire_percent(wire, &bonuses->flawless_boss_percent);
    bonuses->boss_pays_all = wire_flag(wire, bonuses->boss_pays_all != 0);
    bonuses->drop_count = wire_whole(wire, bonuses->drop_count, 0, DROP_MAX);
    for (uint32_t i = 0; i < bonuses->drop_count; i++) {
        bonuses->drops[i] = wire_pickup(wire, bonuses->drops[i]);
    }
}

static void wire_rescue(Wire *wire, RescueRules *rescue, const Stage *stage)
{
    rescue->delay_ticks = wire_amount(wire, rescue->delay_ticks);
    if (rescue->delay_ticks != 0) {
        rescue->delay_ticks_per_rescue = wire_amount(wire, rescue->delay_ticks_per_rescue);
        rescue->delay_ticks_max = wire_amount(wire, rescue->delay_ticks_max);
        rescue->score = wire_amount(wire, rescue->score);
        rescue->sprite = wire_sprite_id(wire, (SpriteId)rescue->sprite, &stage->assets, false);
    }
}

static void wire_rate(Wire *wire, Rate *rate)
{
    rate->first = wire_whole(wire, rate->first, 0, PER_WAVE_MAX);
    rate->per_block = wire_whole(wire, rate->per_block, 0, PER_WAVE_MAX);
    rate->most = wire_whole(wire, rate->most, 0, PER_WAVE_MAX);
}

static void wire_arc(Wire *wire, ArcRules *arc, const Stage *stage)
{
    if (!wire_flag(wire, arc->escorts.count != 0)) {
        return;
    }
    wire_rate(wire, &arc->enemies);
    wire_rate(wire, &arc->gunners);
    arc->crowd = wire_whole(wire, arc->crowd, 1, ENEMY_MAX);
    arc->waves_per_kind = wire_whole(wire, arc->waves_per_kind, 1, PER_WAVE_MAX);
    wire_percent(wire, &arc->enemies_percent_per_ship);
    wire_percent(wire, &arc->health_percent_per_ship);
    wire_percent(wire, &arc->health_percent_per_block);
    wire_percent(wire, &arc->bullet_speed_percent_per_block);
    wire_roster(wire, &arc->escorts, stage);
    wire_roster(wire, &arc->gunner_kinds, stage);
    wire_roster(wire, &arc->elites, stage);
    wire_roster(wire, &arc->mini_bosses, stage);
    wire_roster(wire, &arc->bosses, stage);
}

static void wire_mechanics(Wire *wire, Mechanics *mechanics, const Stage *stage)
{
    mechanics->entry_margin = wire_whole(wire, mechanics->entry_margin, 0, GRID_WIDTH / 2);
    mechanics->member_ticks = wire_amount(wire, mechanics->member_ticks);
    mechanics->first_shop_wave = wire_amount(wire, mechanics->first_shop_wave);
    mechanics->waves_per_boss = wire_amount(wire, mechanics->waves_per_boss);
    if (mechanics->waves_per_boss != 0) {
        wire_roster(wire, &mechanics->survival_bosses, stage);
    }
    mechanics->pixel_hits = wire_flag(wire, mechanics->pixel_hits != 0);
    mechanics->pass_on_reach = wire_whole(wire, mechanics->pass_on_reach, 0, GRID_WIDTH);
    mechanics->blindness.budget_ticks = wire_amount(wire, mechanics->blindness.budget_ticks);
    if (mechanics->blindness.budget_ticks != 0) {
        mechanics->blindness.refill_ticks =
            wire_whole(wire, mechanics->blindness.refill_ticks, 1, ITEM_MAX);
    }
    wire_gun(wire, &mechanics->gun);
    wire_scoring(wire, &mechanics->chain, &mechanics->bonuses);
    wire_rescue(wire, &mechanics->rescue, stage);
    wire_arc(wire, &mechanics->arc, stage);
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

void wire_rules(Wire *wire, Rules *rules, const Stage *stage)
{
    /* Later kinds are only ever added, so a stage says how many it knows. */
    uint32_t pickup_count =
        stage->is_rules_1 ? PICKUP_ANY_SPECIAL : wire_pickup(wire, PICKUP_KIND_COUNT - 1) + 1U;

    rules->ship_speed = (Speed)wire_range(wire, rules->ship_speed, SPEED_ONE, SHIP_SPEED_MAX);
    for (PickupKind kind = 0; kind < pickup_count; kind++) {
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
            kind < pickup_count
                ? wire_sprite_id(wire, rules->pickup_sprites[kind], &stage->assets, false)
                : rules->pickup_sprites[PICKUP_LINE];
    }
    wire_roster(wire, &rules->endless.enemies, stage);
    wire_roster(wire, &rules->endless.bosses, stage);
    wire_survival(wire, &rules->survival, stage);
    if (!stage->is_rules_1) {
        wire_mechanics(wire, &rules->mechanics, stage);
    }
    wire_require(wire, stage->assets.shop[SHOP_SPREAD].level_count < GUN_BARREL_MAX &&
                           stage->assets.shop[SHOP_PIERCING].level_count <= GUN_PIERCING_MAX);
}
