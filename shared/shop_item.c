#include "shared/shop_item.h"

#include <stddef.h>

#define NAME(item, name, level_max, hint) name,
const char *const shop_item_names[SHOP_ITEM_COUNT + 1] = {SHOP_ITEMS(NAME) NULL};

#define HINT(item, name, level_max, hint) hint,
const char *const shop_item_hints[SHOP_ITEM_COUNT] = {SHOP_ITEMS(HINT)};
