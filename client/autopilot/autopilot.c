#include "client/autopilot/autopilot.h"

#include "client/autopilot/dodge.h"
#include "shared/shop_price.h"

enum {
    /* A dodging bot thinks again after 50 to 150 ms, about as often as a person can. */
    THINK_TICKS_MIN = 3,
    THINK_TICKS_SPREAD = 7,
    WANDER_TICKS_MIN = 15,
    WANDER_TICKS_SPREAD = 60,
    DIRECTION_BUTTONS = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT,
};

const char *const skill_names[] = {
    [SKILL_RANDOM] = "random", [SKILL_DODGE] = "dodge",     [SKILL_IDLE] = "idle",
    [SKILL_NOVICE] = "novice", [SKILL_SURVIVE] = "survive", NULL};

Autopilot autopilot_make(Skill skill, uint64_t seed)
{
    return (Autopilot){.skill = skill, .random.seed = seed};
}

static void wander(Autopilot *bot)
{
    bot->held = (Input){0};
    if (random_below(&bot->random, 2) == 0) {
        bot->held.crown = (uint8_t)(1 + random_below(&bot->random, GRID_HEIGHT));
    } else {
        bot->held.buttons = (uint8_t)random_below(&bot->random, DIRECTION_BUTTONS + 1);
    }
    if (random_below(&bot->random, 8) == 0) {
        bot->held.buttons |= BUTTON_SPECIAL | BUTTON_SHIFT;
    }
    bot->hold_ticks = WANDER_TICKS_MIN + random_below(&bot->random, WANDER_TICKS_SPREAD);
}

static void evade(Autopilot *bot, const View *view)
{
    Move move = dodge_choose(view, bot->held.buttons & DIRECTION_BUTTONS,
                             (DodgeStyle){bot->skill == SKILL_SURVIVE, bot->avoids_beacons});

    bot->held.buttons = move.buttons;
    bot->move_ticks = move.ticks;
    if (dodge_wants_special(view)) {
        bot->held.buttons |= BUTTON_SPECIAL;
    }
    bot->hold_ticks = THINK_TICKS_MIN + random_below(&bot->random, THINK_TICKS_SPREAD);
}

/* The cheapest next level among `items`; SHOP_ITEM_COUNT if they are all sold out. */
static ShopItem cheapest(const View *view, uint32_t items)
{
    ShopItem best = SHOP_ITEM_COUNT;
    uint64_t least = UINT64_MAX;

    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        uint32_t price = shop_price(view->scene, view->assets, view->seat, item);
        if ((items & 1U << item) && price != NOT_ON_SALE && price < least) {
            least = price;
            best = item;
        }
    }
    return best;
}

/* Ready as soon as there is nothing left that it wants and can pay for. */
static Input go_shopping(const Autopilot *bot, const View *view, Input input)
{
    const SeatStatus *status = &view->scene->seats[view->seat];
    ShopItem item = cheapest(view, bot->favoured_items);

    item = item == SHOP_ITEM_COUNT ? cheapest(view, ~bot->shunned_items) : item;
    if (item != SHOP_ITEM_COUNT &&
        status->points >= shop_price(view->scene, view->assets, view->seat, item)) {
        input.buy_item = (uint8_t)item;
        input.buy_level = (uint8_t)(shop_level(status, item) + 1);
    } else {
        input.buttons |= BUTTON_READY;
    }
    return input;
}

static Input decide(void *context, const View *view)
{
    Autopilot *bot = context;

    bool evades = bot->skill == SKILL_DODGE || bot->skill == SKILL_SURVIVE;

    if (bot->skill == SKILL_NOVICE) {
        bot->held = novice_decide(&bot->novice, view, &bot->random);
    } else if (bot->skill != SKILL_IDLE && --bot->hold_ticks <= 0) {
        if (evades) {
            evade(bot, view);
        } else {
            wander(bot);
        }
    }
    if (evades && bot->move_ticks-- == 0) {
        bot->held.buttons &= (uint8_t)~DIRECTION_BUTTONS;
    }
    Input input = bot->held;
    if (view->scene->run.phase == PHASE_WAITING) {
        input.buttons |= BUTTON_READY;
    }
    return view->scene->run.phase == PHASE_SHOP ? go_shopping(bot, view, input) : input;
}

Pilot autopilot_pilot(Autopilot *autopilot)
{
    return (Pilot){autopilot, decide};
}
