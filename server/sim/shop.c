#include "server/sim/shop.h"

#include "shared/shop_price.h"

enum {
    GUN_TICKS = 24,
    LATE_GUN_TICKS = 18,
    LATE_GUN_LEVEL = 4,
    LATE_GUN_WAVE = 91,
    GUN_TICKS_PER_RATE = 4,
    GUN_TICKS_MIN = 4,
    SPEED_PERCENT_PER_LEVEL = 15,
    SHIP_SPEED_MAX = 120 * SPEED_ONE,
    MAGNET_REACH_BASE = 10,
    MAGNET_REACH_PER_LEVEL = 16,
};

static int base_gun_ticks(const World *world)
{
    uint64_t late = world->def.mode == MODE_CAMPAIGN ? LATE_GUN_LEVEL : LATE_GUN_WAVE;
    return world->def.mode != MODE_SURVIVAL && world->scene.run.wave >= late ? LATE_GUN_TICKS
                                                                             : GUN_TICKS;
}

void shop_equip(World *world, int seat)
{
    SeatStatus *status = &world->scene.seats[seat];
    int rate = (int)shop_level(status, SHOP_RATE);
    int speed_percent = 100 + SPEED_PERCENT_PER_LEVEL * (int)shop_level(status, SHOP_SPEED);
    uint32_t magnet = shop_level(status, SHOP_MAGNET);

    status->speed =
        (uint32_t)min_int(world->stage->rules.ship_speed * speed_percent / 100, SHIP_SPEED_MAX);
    status->gun_interval_ticks =
        (uint32_t)max_int(base_gun_ticks(world) - rate * GUN_TICKS_PER_RATE, GUN_TICKS_MIN);
    status->gun_damage = 1 + shop_level(status, SHOP_DAMAGE);
    status->gun_barrels =
        (uint32_t)min_int(1 + (int)shop_level(status, SHOP_SPREAD), GUN_BARREL_MAX);
    status->gun_piercing =
        (uint32_t)min_int((int)shop_level(status, SHOP_PIERCING), GUN_PIERCING_MAX);
    status->magnet_reach = magnet == 0 ? 0 : MAGNET_REACH_BASE + magnet * MAGNET_REACH_PER_LEVEL;
}

void shop_pay_crew(World *world, uint32_t points)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        SeatStatus *status = &world->scene.seats[seat];
        if (status->state != SEAT_EMPTY) {
            status->points = saturating_add(status->points, points);
        }
    }
}

void shop_serve(World *world, int seat, Input input)
{
    SeatStatus *status = &world->scene.seats[seat];
    if (input.buy_level == 0 || world->scene.run.phase != PHASE_SHOP ||
        input.buy_item >= SHOP_ITEM_COUNT) {
        return;
    }
    ShopItem item = input.buy_item;
    uint32_t price = shop_price(&world->scene, world_assets(world), seat, item);
    if (input.buy_level != shop_level(status, item) + 1 || price == NOT_ON_SALE ||
        status->points < price) {
        return;
    }
    status->points -= price;
    status->shop_levels += UINT64_C(1) << (SHOP_LEVEL_BITS * item);
    status->lives += item == SHOP_LIFE;
    status->armour += item == SHOP_ARMOUR;
    shop_equip(world, seat);
    events_publish(world->events,
                   (Event){.kind = EVENT_PURCHASE, .seat = (uint8_t)seat, .value = item});
}
