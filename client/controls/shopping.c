#include "client/controls/shopping.h"

enum { REPEAT_DELAY_TICKS = 18, REPEAT_TICKS = 6, ORDER_TICKS = TICKS_PER_SECOND };

void shopping_move(Shopping *shopping, int rows)
{
    shopping->row = clamp_int(shopping->row + rows, SHOP_ROW_READY, SHOP_ITEM_COUNT);
}

void shopping_steer(Shopping *shopping, uint8_t directions)
{
    int rows = ((directions & BUTTON_DOWN) != 0) - ((directions & BUTTON_UP) != 0);

    shopping->held_ticks = rows == 0 ? 0 : shopping->held_ticks + 1;
    if (shopping->held_ticks >= REPEAT_DELAY_TICKS && shopping->held_ticks % REPEAT_TICKS == 0) {
        shopping_move(shopping, rows);
    }
}

void shopping_order(Shopping *shopping, const SeatStatus *seat)
{
    ShopItem item = (ShopItem)(shopping->row - 1);
    uint32_t level = shop_level(seat, item);

    if (level < SHOP_LEVEL_MAX) {
        shopping->item = item;
        shopping->level = (uint8_t)(level + 1);
        shopping->order_ticks = ORDER_TICKS;
    }
}

void shopping_step(Shopping *shopping, const SeatStatus *seat, Input *input)
{
    if (shop_level(seat, shopping->item) >= shopping->level) {
        shopping->order_ticks = 0;
    }
    if (shopping->order_ticks > 0) {
        shopping->order_ticks--;
        input->buy_item = (uint8_t)shopping->item;
        input->buy_level = shopping->level;
    }
}
