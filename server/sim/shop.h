/* shop.h: what upgrades and perks cost, and what they do to a ship. */
#pragma once

#include "server/sim/world_internal.h"

/* Everyone gets the points for a kill, so that the best gun does not starve the others. */
void shop_pay_crew(World *world, uint32_t points);
/* Sells the next level of an item, if the input asks for just that and the player can pay. */
void shop_serve(World *world, int seat, Input input);
/* Sets the seat's speed, gun and magnet from its purchases and the run's progress. */
void shop_equip(World *world, int seat);
