/* shop.h: earning points, and spending them on upgrades and perks. */
#pragma once

#include "server/sim/world_internal.h"

/* Everyone gets the points for a kill, so that the best gun does not starve the others. */
void shop_pay_crew(World *world, uint32_t points);
/* Sells the next level of an item, if the input asks for just that and the player can pay. */
void shop_serve(World *world, int seat, Input input);
/* True if anybody can pay for anything. */
bool shop_has_customer(const World *world);
