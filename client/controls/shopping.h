/* shopping.h: one visit to the shop: the chosen row, and a purchase on its way to the server. */
#pragma once

#include "shared/input.h"
#include "shared/status.h"

enum { SHOP_ROW_READY = 0 }; /* an item's row is 1 + its ShopItem */

/* Starts as {0}. */
typedef struct Shopping {
    int row;
    int held_ticks; /* of up or down */
    ShopItem item;
    uint8_t level;
    int order_ticks; /* left before the order is given up */
} Shopping;

void shopping_move(Shopping *shopping, int rows);
/* Once a tick, with the directions that are held. They repeat, as keys do. */
void shopping_steer(Shopping *shopping, uint8_t directions);
/* Orders the next level of the chosen row, which is an item's. */
void shopping_order(Shopping *shopping, const SeatStatus *seat);
/* Once a tick. Puts the order into `input` until `seat` shows it, or a second has passed. */
void shopping_step(Shopping *shopping, const SeatStatus *seat, Input *input);
