#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/pickups.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/siege.h"

enum { RICH = 1000000, LANE_Y = 24 };

static SeatStatus *buyer(Siege *siege)
{
    return &siege->scene->seats[0];
}

static uint32_t first_price(const Siege *siege, ShopItem item)
{
    return siege->stage.assets.shop[item].prices[0];
}

static void enter_shop(Siege *siege, uint64_t points)
{
    siege->rules->countdown_ticks = MINUTES(10);
    siege_begin(siege, (SiegeDef){.ships = 1, .lives = DEFAULT_LIVES});
    siege_run(siege, SECONDS(4)); /* until the ship has arrived, and its shield has gone */
    buyer(siege)->points = points;
}

static void order(Siege *siege, ShopItem item, uint32_t level)
{
    siege->inputs[0] = (Input){.buy_item = (uint8_t)item, .buy_level = (uint8_t)level};
    siege_run(siege, 1);
    siege->inputs[0] = (Input){0};
}

static void assert_refused(Siege *siege, ShopItem item, uint32_t level)
{
    SeatStatus before = *buyer(siege);
    int purchases = siege->seen[EVENT_PURCHASE];

    order(siege, item, level);
    assert_memory_equal(buyer(siege), &before, sizeof before);
    assert_int_equal(siege->seen[EVENT_PURCHASE], purchases);
}

static void a_purchase_costs_its_price_in_points_and_nothing_in_score(void **state)
{
    Siege *siege = *state;

    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        enter_shop(siege, first_price(siege, item));
        buyer(siege)->score = 500;
        order(siege, item, 1);
        assert_int_equal(shop_level(buyer(siege), item), 1);
        assert_int_equal(buyer(siege)->points, 0);
        assert_int_equal(buyer(siege)->score, 500);
    }
}

static void a_purchase_that_cannot_be_paid_for_changes_nothing(void **state)
{
    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        enter_shop(*state, first_price(*state, item) - 1);
        assert_refused(*state, item, 1);
    }
}

static void a_purchase_sent_twice_is_made_once(void **state)
{
    enter_shop(*state, RICH);
    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        order(*state, item, 1);
        assert_refused(*state, item, 1);
    }
}

static void a_purchase_outside_the_countdown_changes_nothing(void **state)
{
    enter_shop(*state, RICH);
    siege_leave_shop(*state);
    siege_run(*state, 1);
    assert_refused(*state, SHOP_RATE, 1);
}

static void only_the_next_level_of_a_real_item_is_sold(void **state)
{
    Siege *siege = *state;
    uint32_t level_count = siege->stage.assets.shop[SHOP_RATE].level_count;

    enter_shop(siege, RICH);
    assert_refused(siege, SHOP_RATE, 2);
    assert_refused(siege, SHOP_ITEM_COUNT, 1);
    for (uint32_t level = 1; level <= level_count; level++) {
        order(siege, SHOP_RATE, level);
    }
    assert_int_equal(shop_level(buyer(siege), SHOP_RATE), level_count);
    assert_refused(siege, SHOP_RATE, level_count + 1);
}

static void a_life_is_not_sold_where_lives_are_unlimited(void **state)
{
    siege_begin(*state, (SiegeDef){.ships = 1});
    buyer(*state)->points = RICH;
    assert_refused(*state, SHOP_LIFE, 1);
}

/* An enemy that stands in the ship's lane. */
static void set_target(Siege *siege, int x, uint32_t health)
{
    Spawn spawn = enemies_plain_spawn(&siege->stage, siege_enemy_kind(siege, "basic"));
    Motion still = motion_line(world_tick(siege->world), (Point){x, LANE_Y}, ANGLE_LEFT, 0);
    BodyId id = scene_free_id(siege->scene, BODY_ENEMY);

    siege->world->tracker.left++;
    assert_true(enemies_add(siege->world, &spawn, still, NO_BODY));
    siege->world->enemies[id].health = siege->world->enemies[id].full_health = health;
}

static void a_kill_pays_the_whole_crew_and_scores_for_the_last_hit(void **state)
{
    Siege *siege = *state;

    siege_begin(siege, (SiegeDef){.ships = 2});
    set_target(siege, 60, 1);
    Event kill = siege_await(siege, EVENT_KILL);
    uint32_t worth = siege->stage.enemies[kill.enemy].score;

    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(siege->scene->seats[seat].points, worth);
        assert_int_equal(siege->scene->seats[seat].score, seat == kill.seat ? worth : 0);
    }
}

static void scores_and_points_saturate(void **state)
{
    Siege *siege = *state;

    enter_shop(siege, UINT64_MAX - 1);
    buyer(siege)->score = siege->world->ranked_score = UINT64_MAX - 1;
    set_target(siege, 60, 1);
    siege_await(siege, EVENT_KILL);
    pickups_add(siege->world, PICKUP_GEM, world_pose(siege->world, 0).position,
                world_tick(siege->world));
    siege_await(siege, EVENT_COLLECT);
    assert_int_equal(buyer(siege)->score, UINT64_MAX);
    assert_int_equal(buyer(siege)->points, UINT64_MAX);
    assert_int_equal(world_ranked_score(siege->world), UINT64_MAX);
}

static void a_pickup_waits_while_the_shop_hides_the_field(void **state)
{
    Siege *siege = *state;

    enter_shop(siege, 0);
    pickups_add(siege->world, PICKUP_GEM, (Point){40, LANE_Y}, world_tick(siege->world));
    siege_run(siege, SECONDS(10));
    assert_int_equal(buyer(siege)->points, 0);

    siege->guns_jammed = true;
    siege_leave_shop(siege);
    siege_await(siege, EVENT_COLLECT);
    assert_int_equal(buyer(siege)->points, siege->rules->gem_points);
}

static void assert_each_level_raises(Siege *siege, ShopItem item, int (*measure)(Siege *))
{
    int before = 0;

    for (uint32_t levels = 0; levels <= siege->stage.assets.shop[item].level_count; levels++) {
        enter_shop(siege, RICH);
        for (uint32_t level = 1; level <= levels; level++) {
            order(siege, item, level);
        }
        siege->world->players[0].shots.count = 0;
        int after = measure(siege);
        assert_true(levels == 0 || after > before);
        before = after;
    }
}

static int hits_in_five_seconds(Siege *siege)
{
    set_target(siege, 20, RICH);
    siege_run(siege, SECONDS(5));
    return siege->seen[EVENT_ENEMY_HIT];
}

static void rate_fires_more_often(void **state)
{
    assert_each_level_raises(*state, SHOP_RATE, hits_in_five_seconds);
}

static const Shots *await_volley(Siege *siege)
{
    const Shots *shots = &siege->world->players[0].shots;

    for (int tick = 0; shots->count == 0; tick++) {
        assert_true(tick < SECONDS(1));
        siege_run(siege, 1);
    }
    return shots;
}

static int harm_of_a_shot(Siege *siege)
{
    const Assets *assets = &siege->stage.assets;
    bool upgraded = shop_level(buyer(siege), SHOP_DAMAGE) > 0;

    assert_int_equal(await_volley(siege)->live[0].sprite,
                     upgraded ? assets->heavy_shot : assets->shot);
    set_target(siege, 60, RICH);
    return RICH - (int)siege->world->enemies[siege_await(siege, EVENT_ENEMY_HIT).body].health;
}

static void damage_fires_heavier_shots(void **state)
{
    assert_each_level_raises(*state, SHOP_DAMAGE, harm_of_a_shot);
}

static int fan_width(Siege *siege)
{
    const Shots *shots = await_volley(siege);
    int least = 0;
    int most = 0;

    for (int i = 0; i < shots->count; i++) {
        Point velocity = shots->live[i].velocity;
        int angle = (Angle)(angle_of(velocity.x, velocity.y) + ANGLE_LEFT) - ANGLE_LEFT;
        least = min_int(least, angle);
        most = max_int(most, angle);
    }
    return most - least;
}

static void spread_fires_a_wider_fan(void **state)
{
    assert_each_level_raises(*state, SHOP_SPREAD, fan_width);
}

static int enemies_struck_by_a_shot(Siege *siege)
{
    await_volley(siege);
    siege->guns_jammed = true;
    for (int x = 30; x < 80; x += 10) {
        set_target(siege, x, RICH);
    }
    siege_run(siege, SECONDS(2));
    siege->guns_jammed = false;
    return siege->seen[EVENT_ENEMY_HIT];
}

static void piercing_passes_through_more_enemies(void **state)
{
    assert_each_level_raises(*state, SHOP_PIERCING, enemies_struck_by_a_shot);
}

static int hits_until(Siege *siege, uint32_t lives)
{
    int hits = 0;

    siege_leave_shop(siege);
    for (; buyer(siege)->lives > lives && hits < RICH; hits++) {
        buyer(siege)->shield_ticks = 0;
        crew_hit(siege->world, 0, 1);
    }
    return hits;
}

static int hits_to_lose_a_life(Siege *siege)
{
    return hits_until(siege, DEFAULT_LIVES - 1);
}

static void armour_takes_more_hits(void **state)
{
    assert_each_level_raises(*state, SHOP_ARMOUR, hits_to_lose_a_life);
}

static int hits_to_lose_the_run(Siege *siege)
{
    return hits_until(siege, 0);
}

static void a_life_puts_off_the_end(void **state)
{
    assert_each_level_raises(*state, SHOP_LIFE, hits_to_lose_the_run);
}

static int reach_in_half_a_second(Siege *siege)
{
    siege->inputs[0].buttons = BUTTON_RIGHT;
    siege_run(siege, SECONDS(1) / 2);
    return world_pose(siege->world, 0).position.x;
}

static void speed_flies_further(void **state)
{
    assert_each_level_raises(*state, SHOP_SPEED, reach_in_half_a_second);
}

static int gems_drawn_in(Siege *siege)
{
    siege->world->players[0].ship = ship_at((Point){0, HUD_HEIGHT});
    for (int x = 20; x < GRID_WIDTH; x += 4) {
        pickups_add(siege->world, PICKUP_GEM, (Point){x, 20}, world_tick(siege->world));
    }
    siege_run(siege, SECONDS(3) / 2);
    return siege->seen[EVENT_COLLECT];
}

static void a_magnet_draws_in_more_gems(void **state)
{
    assert_each_level_raises(*state, SHOP_MAGNET, gems_drawn_in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SIEGE_TEST(a_purchase_costs_its_price_in_points_and_nothing_in_score),
        SIEGE_TEST(a_purchase_that_cannot_be_paid_for_changes_nothing),
        SIEGE_TEST(a_purchase_sent_twice_is_made_once),
        SIEGE_TEST(a_purchase_outside_the_countdown_changes_nothing),
        SIEGE_TEST(only_the_next_level_of_a_real_item_is_sold),
        SIEGE_TEST(a_life_is_not_sold_where_lives_are_unlimited),
        SIEGE_TEST(a_kill_pays_the_whole_crew_and_scores_for_the_last_hit),
        SIEGE_TEST(scores_and_points_saturate),
        SIEGE_TEST(a_pickup_waits_while_the_shop_hides_the_field),
        SIEGE_TEST(rate_fires_more_often),
        SIEGE_TEST(damage_fires_heavier_shots),
        SIEGE_TEST(spread_fires_a_wider_fan),
        SIEGE_TEST(piercing_passes_through_more_enemies),
        SIEGE_TEST(armour_takes_more_hits),
        SIEGE_TEST(a_life_puts_off_the_end),
        SIEGE_TEST(speed_flies_further),
        SIEGE_TEST(a_magnet_draws_in_more_gems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
