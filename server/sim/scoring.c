#include "server/sim/scoring.h"

#include "server/sim/bodies.h"
#include "server/sim/crew.h"
#include "server/sim/pickups.h"
#include "server/sim/shop.h"

static bool is_multiple(uint64_t value, uint32_t of)
{
    return of != 0 && value % of == 0;
}

static void drop_loot(World *world, Point centre)
{
    const Rules *rules = &world->stage->rules;
    bool power_up = is_multiple(world->tracker.threshold_kills, rules->survival.kills_per_power_up);

    if (power_up || is_multiple(world->tracker.threshold_kills, rules->survival.kills_per_gem)) {
        SpriteId sprite = rules->pickup_sprites[power_up ? PICKUP_LINE : PICKUP_GEM];
        Point at = bodies_kept_in(world, sprite, bodies_centred(world, sprite, centre));
        pickups_add(world, power_up ? PICKUP_ANY_SPECIAL : PICKUP_GEM, at, world->tick);
    }
}

static void credit(World *world, int seat, uint32_t score)
{
    SeatStatus *status = &world->scene.seats[seat];

    status->score = saturating_add(status->score, score);
    if (world->def.mode == MODE_SURVIVAL) {
        shop_pay_crew(world, score);
    }
    if (!world->scene.run.ranking_closed) {
        world->ranked_score = saturating_add(world->ranked_score, score);
    }
}

static void count_kill(World *world, const Event *kill)
{
    world->tracker.kills++;
    if (kill->seat != NO_SEAT) {
        credit(world, kill->seat, world->stage->enemies[kill->enemy].score);
    }
    if (kill->boss) {
        crew_restore(world);
    }
    if (world->def.mode == MODE_SURVIVAL && !kill->minion) {
        world->tracker.threshold_kills = saturating_add(world->tracker.threshold_kills, 1);
        drop_loot(world, kill->at);
        if (world->tracker.threshold_kills == world->waves.threshold) {
            crew_restore(world);
        }
    }
}

static void equip_crew(World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        if (world->scene.seats[seat].state != SEAT_EMPTY) {
            shop_equip(world, seat);
        }
    }
}

void scoring_step(World *world)
{
    for (int i = 0; i < world->events->count; i++) {
        const Event *event = &world->events->items[i];
        if (event->kind == EVENT_KILL) {
            count_kill(world, event);
        } else if (event->kind == EVENT_WAVE_START) {
            equip_crew(world);
        }
    }
    uint64_t kills = world->tracker.threshold_kills;
    /* The next wave is composed a tick before it starts, and must not show early. */
    if (world->scene.run.wave == world->waves.number) {
        world->scene.run.kills_left =
            world->waves.threshold > kills ? world->waves.threshold - kills : 0;
    }
}
