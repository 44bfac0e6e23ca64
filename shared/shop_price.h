/* shop_price.h: what is on sale to a player. The server, the shop's panel and bots must agree. */
#pragma once

#include "shared/scene.h"

enum { NOT_ON_SALE = 0 };

/* Of the item's next level. A life is not sold to a player who could not use it. */
static inline uint32_t shop_price(const Scene *scene, const Assets *assets, int seat, ShopItem item)
{
    const SeatStatus *status = &scene->seats[seat];
    const ShopOffer *offer = &assets->shop[item];
    uint32_t level = shop_level(status, item);

    if (item == SHOP_LIFE && (scene->run.unlimited_lives || status->state != SEAT_FLYING)) {
        return NOT_ON_SALE;
    }
    return level < offer->level_count && level < SHOP_LEVEL_MAX ? offer->prices[level]
                                                                : NOT_ON_SALE;
}
