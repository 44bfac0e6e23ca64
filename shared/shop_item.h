/* shop_item.h: what survival's shop sells. Prices are content, and server/sim/shop.c applies each.
 */
#pragma once

enum { SHOP_LEVEL_BITS = 4, SHOP_LEVEL_MAX = (1 << SHOP_LEVEL_BITS) - 1 };

/* A row: the enumerator, its name in files, the last level that does anything, the shop's hint. */
#define SHOP_ITEMS(ROW)                                                    \
    ROW(SHOP_RATE, "rate", 5, "Fire more often")                           \
    ROW(SHOP_DAMAGE, "damage", SHOP_LEVEL_MAX, "Heavier shots")            \
    ROW(SHOP_SPREAD, "spread", GUN_BARREL_MAX - 1, "One more barrel")      \
    ROW(SHOP_PIERCING, "piercing", GUN_PIERCING_MAX, "Shots pass through") \
    ROW(SHOP_ARMOUR, "armour", SHOP_LEVEL_MAX, "Take one more hit")        \
    ROW(SHOP_SPEED, "speed", 6, "Fly faster")                              \
    ROW(SHOP_MAGNET, "magnet", 5, "Pull pickups in")                       \
    ROW(SHOP_LIFE, "life", SHOP_LEVEL_MAX, "One more life")

#define SHOP_ENUMERATOR(item, ...) item,
typedef enum ShopItem { SHOP_ITEMS(SHOP_ENUMERATOR) SHOP_ITEM_COUNT } ShopItem;

/* Ends with NULL. */
extern const char *const shop_item_names[SHOP_ITEM_COUNT + 1];
extern const char *const shop_item_hints[SHOP_ITEM_COUNT];
