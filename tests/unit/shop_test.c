#include "server/sim/crew.h"
#include "server/sim/enemies.h"
#include "server/sim/pickups.h"
#include "tests/support/rig_fixture.h"
#include "tests/support/survival_fixture.h"

enum { RICH = 1000000, LANE_Y = 24 };

static SeatStatus *buyer(SurvivalFixture *survival)
{
    return &survival->scene->seats[0];
}

static uint32_t first_price(const SurvivalFixture *survival, ShopItem item)
{
    return survival->stage.assets.shop[item].prices[0];
}

static void enter_shop(SurvivalFixture *survival, uint64_t points)
{
    survival->rules->countdown_ticks = MINUTES(10);
    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 1, .lives = DEFAULT_LIVES});
    survival_fixture_run(survival,
                         SECONDS(4)); /* until the ship has arrived, and its shield has gone */
    buyer(survival)->points = points;
}

static void order(SurvivalFixture *survival, ShopItem item, uint32_t level)
{
    survival->inputs[0] = (Input){.buy_item = (uint8_t)item, .buy_level = (uint8_t)level};
    survival_fixture_run(survival, 1);
    survival->inputs[0] = (Input){0};
}

static void assert_refused(SurvivalFixture *survival, ShopItem item, uint32_t level)
{
    SeatStatus before = *buyer(survival);
    int purchases = survival->seen[EVENT_PURCHASE];

    order(survival, item, level);
    assert_memory_equal(buyer(survival), &before, sizeof before);
    assert_int_equal(survival->seen[EVENT_PURCHASE], purchases);
}

static void a_purchase_costs_its_price_in_points_and_nothing_in_score(void **state)
{
    SurvivalFixture *survival = *state;

    for (ShopItem item = 0; item < SHOP_ITEM_COUNT; item++) {
        enter_shop(survival, first_price(survival, item));
        buyer(survival)->score = 500;
        order(survival, item, 1);
        assert_int_equal(shop_level(buyer(survival), item), 1);
        assert_int_equal(buyer(survival)->points, 0);
        assert_int_equal(buyer(survival)->score, 500);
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
    survival_fixture_leave_shop(*state);
    survival_fixture_run(*state, 1);
    assert_refused(*state, SHOP_RATE, 1);
}

static void only_the_next_level_of_a_real_item_is_sold(void **state)
{
    SurvivalFixture *survival = *state;
    uint32_t level_count = survival->stage.assets.shop[SHOP_RATE].level_count;

    enter_shop(survival, RICH);
    assert_refused(survival, SHOP_RATE, 2);
    assert_refused(survival, SHOP_ITEM_COUNT, 1);
    for (uint32_t level = 1; level <= level_count; level++) {
        order(survival, SHOP_RATE, level);
    }
    assert_int_equal(shop_level(buyer(survival), SHOP_RATE), level_count);
    assert_refused(survival, SHOP_RATE, level_count + 1);
}

static void a_life_is_not_sold_where_lives_are_unlimited(void **state)
{
    survival_fixture_begin(*state, (SurvivalFixtureDef){.ships = 1});
    buyer(*state)->points = RICH;
    assert_refused(*state, SHOP_LIFE, 1);
}

/* An enemy that stands in the ship's lane. */
static void set_target(SurvivalFixture *survival, int x, uint32_t health)
{
    Spawn spawn =
        enemies_plain_spawn(&survival->stage, survival_fixture_enemy_kind(survival, "basic"));
    Motion still = motion_line(world_tick(survival->world), (Point){x, LANE_Y}, ANGLE_LEFT, 0);
    BodyId id = scene_free_id(survival->scene, BODY_ENEMY);

    survival->world->tracker.left++;
    assert_int_not_equal(enemies_add(survival->world, &spawn, still, NO_BODY), NO_BODY);
    survival->world->enemies[id].health = survival->world->enemies[id].full_health = health;
}

static void a_kill_pays_the_whole_crew_and_scores_for_the_last_hit(void **state)
{
    SurvivalFixture *survival = *state;

    survival_fixture_begin(survival, (SurvivalFixtureDef){.ships = 2});
    set_target(survival, 60, 1);
    Event kill = survival_fixture_await(survival, EVENT_KILL);
    uint32_t worth = survival->stage.enemies[kill.enemy].score;

    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(survival->scene->seats[seat].points, worth);
        assert_int_equal(survival->scene->seats[seat].score, seat == kill.seat ? worth : 0);
    }
}

static void scores_and_points_saturate(void **state)
{
    SurvivalFixture *survival = *state;

    enter_shop(survival, UINT64_MAX - 1);
    buyer(survival)->score = survival->world->ranked_score = UINT64_MAX - 1;
    set_target(survival, 60, 1);
    survival_fixture_await(survival, EVENT_KILL);
    pickups_add(survival->world, PICKUP_GEM, world_pose(survival->world, 0).position,
                world_tick(survival->world));
    survival_fixture_await(survival, EVENT_COLLECT);
    assert_int_equal(buyer(survival)->score, UINT64_MAX);
    assert_int_equal(buyer(survival)->points, UINT64_MAX);
    assert_int_equal(world_ranked_score(survival->world), UINT64_MAX);
}

static void a_pickup_waits_while_the_shop_hides_the_field(void **state)
{
    SurvivalFixture *survival = *state;

    enter_shop(survival, 0);
    pickups_add(survival->world, PICKUP_GEM, (Point){40, LANE_Y}, world_tick(survival->world));
    survival_fixture_run(survival, SECONDS(10));
    assert_int_equal(buyer(survival)->points, 0);

    survival->guns_jammed = true;
    survival_fixture_leave_shop(survival);
    survival_fixture_await(survival, EVENT_COLLECT);
    assert_int_equal(buyer(survival)->points, survival->rules->gem_points);
}

static void assert_each_level_raises(SurvivalFixture *survival, ShopItem item,
                                     int (*measure)(SurvivalFixture *))
{
    int before = 0;

    for (uint32_t levels = 0; levels <= survival->stage.assets.shop[item].level_count; levels++) {
        enter_shop(survival, RICH);
        for (uint32_t level = 1; level <= levels; level++) {
            order(survival, item, level);
        }
        survival->world->players[0].shots.count = 0;
        int after = measure(survival);
        assert_true(levels == 0 || after > before);
        before = after;
    }
}

static int hits_in_five_seconds(SurvivalFixture *survival)
{
    set_target(survival, 20, RICH);
    survival_fixture_run(survival, SECONDS(5));
    return survival->seen[EVENT_ENEMY_HIT];
}

static void rate_fires_more_often(void **state)
{
    assert_each_level_raises(*state, SHOP_RATE, hits_in_five_seconds);
}

static const Shots *await_volley(SurvivalFixture *survival)
{
    const Shots *shots = &survival->world->players[0].shots;

    for (int tick = 0; shots->count == 0; tick++) {
        assert_true(tick < SECONDS(1));
        survival_fixture_run(survival, 1);
    }
    return shots;
}

static int harm_of_a_shot(SurvivalFixture *survival)
{
    const Assets *assets = &survival->stage.assets;
    bool upgraded = shop_level(buyer(survival), SHOP_DAMAGE) > 0;

    assert_int_equal(await_volley(survival)->live[0].sprite,
                     upgraded ? assets->heavy_shot : assets->shot);
    set_target(survival, 60, RICH);
    return RICH -
           (int)survival->world->enemies[survival_fixture_await(survival, EVENT_ENEMY_HIT).body]
               .health;
}

static void damage_fires_heavier_shots(void **state)
{
    assert_each_level_raises(*state, SHOP_DAMAGE, harm_of_a_shot);
}

static int fan_width(SurvivalFixture *survival)
{
    const Shots *shots = await_volley(survival);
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

static int enemies_struck_by_a_shot(SurvivalFixture *survival)
{
    await_volley(survival);
    survival->guns_jammed = true;
    for (int x = 30; x < 80; x += 10) {
        set_target(survival, x, RICH);
    }
    survival_fixture_run(survival, SECONDS(2));
    survival->guns_jammed = false;
    return survival->seen[EVENT_ENEMY_HIT];
}

static void piercing_passes_through_more_enemies(void **state)
{
    assert_each_level_raises(*state, SHOP_PIERCING, enemies_struck_by_a_shot);
}

static int hits_until(SurvivalFixture *survival, uint32_t lives)
{
    int hits = 0;

    survival_fixture_leave_shop(survival);
    for (; buyer(survival)->lives > lives && hits < RICH; hits++) {
        buyer(survival)->shield_ticks = 0;
        crew_hit(survival->world, 0, 1);
    }
    return hits;
}

static int hits_to_lose_a_life(SurvivalFixture *survival)
{
    return hits_until(survival, DEFAULT_LIVES - 1);
}

static void armour_takes_more_hits(void **state)
{
    assert_each_level_raises(*state, SHOP_ARMOUR, hits_to_lose_a_life);
}

static int hits_to_lose_the_run(SurvivalFixture *survival)
{
    return hits_until(survival, 0);
}

static void a_life_puts_off_the_end(void **state)
{
    assert_each_level_raises(*state, SHOP_LIFE, hits_to_lose_the_run);
}

static int reach_in_half_a_second(SurvivalFixture *survival)
{
    survival->inputs[0].buttons = BUTTON_RIGHT;
    survival_fixture_run(survival, SECONDS(1) / 2);
    return world_pose(survival->world, 0).position.x;
}

static void speed_flies_further(void **state)
{
    assert_each_level_raises(*state, SHOP_SPEED, reach_in_half_a_second);
}

static int gems_drawn_in(SurvivalFixture *survival)
{
    survival->world->players[0].ship = ship_at((Point){0, HUD_HEIGHT});
    for (int x = 20; x < GRID_WIDTH; x += 4) {
        pickups_add(survival->world, PICKUP_GEM, (Point){x, 20}, world_tick(survival->world));
    }
    survival_fixture_run(survival, SECONDS(3) / 2);
    return survival->seen[EVENT_COLLECT];
}

static void a_magnet_draws_in_more_gems(void **state)
{
    assert_each_level_raises(*state, SHOP_MAGNET, gems_drawn_in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SURVIVAL_FIXTURE_TEST(a_purchase_costs_its_price_in_points_and_nothing_in_score),
        SURVIVAL_FIXTURE_TEST(a_purchase_that_cannot_be_paid_for_changes_nothing),
        SURVIVAL_FIXTURE_TEST(a_purchase_sent_twice_is_made_once),
        SURVIVAL_FIXTURE_TEST(a_purchase_outside_the_countdown_changes_nothing),
        SURVIVAL_FIXTURE_TEST(only_the_next_level_of_a_real_item_is_sold),
        SURVIVAL_FIXTURE_TEST(a_life_is_not_sold_where_lives_are_unlimited),
        SURVIVAL_FIXTURE_TEST(a_kill_pays_the_whole_crew_and_scores_for_the_last_hit),
        SURVIVAL_FIXTURE_TEST(scores_and_points_saturate),
        SURVIVAL_FIXTURE_TEST(a_pickup_waits_while_the_shop_hides_the_field),
        SURVIVAL_FIXTURE_TEST(rate_fires_more_often),
        SURVIVAL_FIXTURE_TEST(damage_fires_heavier_shots),
        SURVIVAL_FIXTURE_TEST(spread_fires_a_wider_fan),
        SURVIVAL_FIXTURE_TEST(piercing_passes_through_more_enemies),
        SURVIVAL_FIXTURE_TEST(armour_takes_more_hits),
        SURVIVAL_FIXTURE_TEST(a_life_puts_off_the_end),
        SURVIVAL_FIXTURE_TEST(speed_flies_further),
        SURVIVAL_FIXTURE_TEST(a_magnet_draws_in_more_gems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
