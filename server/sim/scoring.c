#include "server/sim/scoring.h"

#include "server/sim/chain.h"
#include "server/sim/crew.h"
#include "server/sim/equipment.h"
#include "server/sim/formation.h"
#include "server/sim/pickups.h"
#include "server/sim/shop.h"

/* `seat` may be NO_SEAT, which earns nothing. Gives what was earned. */
static uint64_t credit(World *world, int seat, uint64_t score)
{
    if (seat == NO_SEAT) {
        return 0;
    }
    SeatStatus *status = &world->scene.seats[seat];
    status->score = saturating_add(status->score, score);
    if (!world->scene.run.ranking_closed) {
        world->ranked_score = saturating_add(world->ranked_score, score);
    }
    return score;
}

static void show_bonus(World *world, uint32_t bonus, uint64_t score)
{
    RunStatus *run = &world->scene.run;

    if (score != 0) {
        run->bonus = bonus;
        run->bonus_score = score < UINT32_MAX ? (uint32_t)score : UINT32_MAX;
        run->bonus_at = world->tick;
    }
}

static void pay_for_boss(World *world, const Event *kill, uint64_t score)
{
    const BonusRules *rules = &world_mechanics(world)->bonuses;
    const Enemy *boss = &world->enemies[kill->body];
    int32_t age_ticks = ticks_since(world->scene.bodies[kill->body].appears, world->tick);
    uint32_t quick = age_ticks <= (int32_t)rules->quick_boss_ticks ? rules->quick_boss_percent : 0;
    uint32_t flawless =
        boss->crew_hits_before == world->crew_hits ? rules->flawless_boss_percent : 0;
    uint64_t extra = score * (quick + flawless) / 100;
    uint64_t paid = 0;

    for (int seat = 0; seat < SEAT_MAX; seat++) {
        bool has_fought = (boss->attackers >> seat & 1) && !world->scene.seats[seat].is_visitor;
        if (seat == kill->seat || (rules->boss_pays_all && has_fought)) {
            credit(world, seat, score);
            paid += credit(world, seat, extra);
        }
    }
    show_bonus(world,
               (quick != 0 ? BONUS_QUICK_BOSS : 0U) | (flawless != 0 ? BONUS_FLAWLESS_BOSS : 0U),
               paid);
}

static void reward_formation(World *world, const Event *kill, const Group *group)
{
    const BonusRules *rules = &world_mechanics(world)->bonuses;

    /* A lone enemy only carries its reward. */
    if (group->size > 1) {
        uint64_t score = chain_multiply(world, (uint64_t)rules->formation_score * group->size);
        show_bonus(world, BONUS_FORMATION, credit(world, kill->seat, score));
    }
    if (group->reward != 0) {
        pickups_drop(world, (PickupKind)(group->reward - 1), kill->at);
    } else if (rules->drop_count != 0) {
        pickups_drop(world, rules->drops[world->drops++ % rules->drop_count], kill->at);
    }
}

static bool is_multiple(uint64_t value, uint32_t of)
{
    return of != 0 && value % of == 0;
}

static void count_towards_threshold(World *world, const Event *kill)
{
    const SurvivalRules *rules = &world->stage->rules.survival;
    uint64_t kills = saturating_add(world->tracker.threshold_kills, 1);

    world->tracker.threshold_kills = kills;
    if (is_multiple(kills, rules->kills_per_power_up)) {
        pickups_drop(world, PICKUP_ANY_SPECIAL, kill->at);
    } else if (is_multiple(kills, rules->kills_per_gem)) {
        pickups_drop(world, PICKUP_GEM, kill->at);
    }
    if (kills == world->waves.threshold) {
        crew_restore(world);
    }
}

/* Minions come without end, so they keep a chain alive but neither lengthen it nor gain from it. */
static void count_kill(World *world, const Event *kill)
{
    uint32_t score = world->stage->enemies[kill->enemy].score;

    world->tracker.kills++;
    if (kill->seat != NO_SEAT) {
        (kill->minion ? chain_sustain : chain_add_kill)(world);
        if (world->def.mode == MODE_SURVIVAL) {
            shop_pay_crew(world, score);
        }
    }
    if (kill->boss) {
        pay_for_boss(world, kill, chain_multiply(world, score));
    } else {
        credit(world, kill->seat, kill->minion ? score : chain_multiply(world, score));
    }
    if (kill->boss && !world->enemies[kill->body].is_mini_boss) {
        crew_restore(world);
    }
    if (world->def.mode == MODE_SURVIVAL && !kill->minion && !kill->boss) {
        count_towards_threshold(world, kill);
    }
}

static void note_loss(World *world, const Event *event)
{
    const Group *group =
        formation_note_loss(world, world->enemies[event->body].group, event->kind == EVENT_KILL);
    if (group != NULL) {
        reward_formation(world, event, group);
    }
}

static void note_ship_hit(World *world, const Event *hit)
{
    if (world->scene.seats[hit->seat].is_visitor) {
        return;
    }
    world->crew_hits++;
    if (hit->value != 0) {
        chain_halve(world);
    }
}

/* Where there is no shop to spend it in, a gem is score. */
static void note_collection(World *world, const Event *event)
{
    if (event->value == PICKUP_GEM && world->def.mode != MODE_SURVIVAL &&
        world_mechanics(world)->chain.window_ticks != 0) {
        credit(world, event->seat, chain_multiply(world, world->stage->rules.survival.gem_points));
        chain_sustain(world);
    }
}

static void equip_crew(World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state != SEAT_EMPTY) {
            equipment_update(world, seat);
        }
    }
}

/* An enemy's state outlasts it until the next step, so it can still be read here. */
static void note_event(World *world, const Event *event)
{
    switch (event->kind) {
    case EVENT_KILL:
        count_kill(world, event);
        note_loss(world, event);
        break;
    case EVENT_ESCAPE:
    case EVENT_STUCK:
        note_loss(world, event);
        break;
    case EVENT_ENEMY_HIT:
        chain_sustain(world);
        break;
    case EVENT_SHIP_HIT:
        note_ship_hit(world, event);
        break;
    case EVENT_COLLECT:
        note_collection(world, event);
        break;
    case EVENT_RESCUE:
        show_bonus(world, BONUS_RESCUE,
                   credit(world, event->seat, world_mechanics(world)->rescue.score));
        break;
    case EVENT_WAVE_START:
        equip_crew(world);
        break;
    default:
        break;
    }
}

void scoring_step(World *world)
{
    RunStatus *run = &world->scene.run;

    for (int i = 0; i < world->events->count; i++) {
        note_event(world, &world->events->items[i]);
    }
    chain_step(world);
    run->crew_score = world->ranked_score;
    run->kills = world->tracker.kills;

    uint64_t kills = world->tracker.threshold_kills;
    /* The next wave is composed a tick before it starts, and must not show early. */
    if (run->wave == world->waves.number) {
        run->kills_left = world->waves.threshold > kills ? world->waves.threshold - kills : 0;
    }
}
