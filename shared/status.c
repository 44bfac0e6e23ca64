#include "shared/status.h"

#include <string.h>

const char *mode_name(Mode mode)
{
    static const char *const names[MODE_COUNT] = {"endless", "rhythm", "survival", "campaign"};
    return names[mode];
}

bool mode_from_name(const char *name, Mode *mode)
{
    for (Mode candidate = 0; candidate < MODE_COUNT; candidate++) {
        if (strcmp(name, mode_name(candidate)) == 0) {
            *mode = candidate;
            return true;
        }
    }
    return false;
}

const char *const shop_item_names[SHOP_ITEM_COUNT + 1] = {
    "rate", "damage", "spread", "piercing", "armour", "speed", "magnet", "life", NULL,
};

const char *shop_item_name(ShopItem item)
{
    return shop_item_names[item];
}
