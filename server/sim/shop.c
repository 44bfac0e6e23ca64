#include "server/sim/shop.h"

#include "server/sim/equipment.h"
#include "shared/shop_price.h"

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
    equipment_update(world, seat);
    events_publish(world->events,
                   (Event){.kind = EVENT_PURCHASE, .seat = (uint8_t)seat, .value = item});
}

bool shop_has_customer(const World *world)
{
    for (int seat = 0; seat < SEAT_MAX; seat++) {
        const SeatStatus *status = &world->scene.seats[seat];
        for (ShopItem item = 0; status->state != SEAT_EMPTY && item < SHOP_ITEM_COUNT; item++) {
            uint32_t price = shop_price(&world->scene, world_assets(world), seat, item);
            if (price != NOT_ON_SALE && price <= status->points) {
                return true;
            }
        }
    }
    return false;
}
