/* What holds at every tick of seeded runs in every mode, and at the limits. */
#include "server/sim/world_internal.h"
#include "tests/support/brawl.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 3, RUN_TICKS = 100 * TICKS_PER_SECOND };

static void in_every_brawl(Flight *flight, void (*check)(Flight *flight, const Scene *before))
{
    Scene *before = allocate(1, sizeof *before);

    for (uint64_t run = 0; run < SEEDS * MODE_COUNT; run++) {
        flight->def.lives = (uint32_t)(run / MODE_COUNT % 3);
        brawl_start(flight, (Mode)(run % MODE_COUNT), run);
        for (int tick = 0; tick < RUN_TICKS && !world_is_finished(flight->world); tick++) {
            scene_remove_all(before);
            for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
                FOR_EACH_BODY (id, flight->scene, kind) {
                    before->live[id / 64] = flight->scene->live[id / 64];
                    before->bodies[id] = flight->scene->bodies[id];
                }
            }
            brawl_step(flight, flight->world);
            check(flight, before);
        }
    }
    free(before);
}

static void check_tracker(Flight *flight, const Scene *before)
{
    const World *world = flight->world;
    uint64_t queued = spawn_queue_horde_size(&world->spawns);
    uint32_t bosses = 0;

    (void)before;
    for (uint32_t i = 0; i < world->spawns.order_count; i++) {
        const Order *order = &world->spawns.orders[i];
        queued += order->is_power_up ? 0 : order->spawn.count - order->done;
    }
    FOR_EACH_BODY (id, &world->scene, BODY_ENEMY) {
        bosses += world->enemies[id].boss;
    }
    assert_int_equal(world->tracker.live, flight_bodies(flight, BODY_ENEMY));
    assert_int_equal(world_enemies_left(world), world->tracker.live + queued);
    assert_int_equal(world->tracker.bosses_left, bosses);
    assert_int_equal(world->scene.run.boss_health != 0, bosses != 0);
}

static void the_tracker_equals_the_live_count_and_the_queue(void **state)
{
    in_every_brawl(*state, check_tracker);
}

static bool is_addition(EventKind kind)
{
    return kind == EVENT_SPAWN || kind == EVENT_BULLET || kind == EVENT_PICKUP ||
           kind == EVENT_SPECIAL;
}

static bool is_removal(EventKind kind)
{
    return kind == EVENT_KILL || kind == EVENT_ESCAPE || kind == EVENT_STUCK ||
           kind == EVENT_GONE || kind == EVENT_COLLECT;
}

static void check_pools(Flight *flight, const Scene *before)
{
    uint64_t live[COUNT_OF(before->live)];

    memcpy(live, before->live, sizeof live);
    for (int i = 0; i < flight->events->count; i++) {
        const Event *event = &flight->events->items[i];
        uint64_t bit = UINT64_C(1) << (event->body % 64);
        if (is_addition(event->kind) || is_removal(event->kind)) {
            assert_int_equal((live[event->body / 64] & bit) != 0, is_removal(event->kind));
            live[event->body / 64] ^= bit;
        } else if (event->kind == EVENT_LEVEL_START) {
            memset(live, 0, sizeof live);
        }
    }
    assert_memory_equal(live, flight->scene->live, sizeof live);
    /* Enemies may stay. Nothing else takes a quarter of a minute to leave. */
    for (BodyKind kind = BODY_BULLET; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, flight->scene, kind) {
            assert_true(ticks_since(flight->scene->bodies[id].appears, world_tick(flight->world)) <
                        15 * TICKS_PER_SECOND);
        }
    }
}

static void no_pool_leaks_and_every_body_comes_and_goes_with_an_event(void **state)
{
    in_every_brawl(*state, check_pools);
}

/* Whatever a client could have drawn for the next LEAD_TICKS stays true, or else goes away. */
static void check_notice(Flight *flight, const Scene *before)
{
    const Assets *assets = &world_stage(flight->world)->assets;
    Tick now = world_tick(flight->world);

    for (BodyKind kind = BODY_ENEMY; kind <= BODY_BULLET; kind++) {
        FOR_EACH_BODY (id, flight->scene, kind) {
            const Body *body = &flight->scene->bodies[id];
            if (!scene_has(before, id) || before->bodies[id].appears != body->appears) {
                assert_int_equal(body->appears, now + LEAD_TICKS);
                continue;
            }
            bool steered = body->course.start != before->bodies[id].course.start;
            for (Tick tick = now; tick != now + (steered ? LEAD_TICKS : 1); tick++) {
                Box foreseen = body_box(&before->bodies[id], assets, tick);
                assert_at(body_box(body, assets, tick), foreseen.x, foreseen.y);
            }
        }
    }
    for (int i = 0; i < flight->events->count; i++) {
        const Event *event = &flight->events->items[i];
        if (event->kind == EVENT_COURSE && body_kind(event->body) <= BODY_BULLET) {
            assert_int_equal(event->motion.start, now + LEAD_TICKS);
        }
    }
}

static void every_threat_and_change_of_course_is_announced_18_ticks_ahead(void **state)
{
    in_every_brawl(*state, check_notice);
}

static void check_pending_shots(Flight *flight, const Scene *before)
{
    (void)before;
    FOR_EACH_BODY (id, flight->scene, BODY_BULLET) {
        Tick appears = flight->scene->bodies[id].appears;
        BodyId shooter = flight->world->bullets[id - FIRST_BULLET].shooter;
        if (!tick_reached(appears, world_tick(flight->world))) {
            assert_true(scene_has(flight->scene, shooter));
            assert_true(tick_reached(flight->scene->bodies[shooter].appears, appears));
        }
    }
}

static void no_announced_shot_outlives_its_shooter(void **state)
{
    in_every_brawl(*state, check_pending_shots);
}

/* Of all that happens in a run, with ticks counted from its start. */
static uint64_t story_of(Flight *flight, Mode mode, Tick first_tick)
{
    uint64_t hash = 0;

    flight->def.first_tick = first_tick;
    flight->def.lives = 0;
    brawl_start(flight, mode, 555);
    for (int tick = 0; tick < RUN_TICKS; tick++) {
        brawl_step(flight, flight->world);
        hash = hash_add(hash, world_ranked_score(flight->world));
        for (int i = 0; i < flight->events->count; i++) {
            const Event *event = &flight->events->items[i];
            hash = hash_add(hash_add(hash_add(hash, event->kind), event->body), event->value);
            hash = hash_add(hash_add(hash, (uint32_t)event->at.x), (uint32_t)event->at.y);
        }
    }
    return hash;
}

static void a_run_plays_the_same_across_the_wrap_of_its_ticks(void **state)
{
    static const Tick starts[] = {UINT32_MAX, UINT32_MAX - 500, UINT32_MAX - 2001,
                                  INT32_MAX - 1000};

    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        uint64_t story = story_of(*state, mode, 0);
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            assert_int_equal(story_of(*state, mode, starts[i]), story);
        }
    }
}

static void an_enemy_that_is_given_a_dead_ones_id_inherits_nothing(void **state)
{
    Flight *flight = *state;

    /* One laser lasts through several enemies, each with the id of the one before. */
    FLIGHT_START(
        flight, 1, power_up_at(flight, 0, "laser", (Point){8, 24}),
        enemy_at(flight, 1, "tank", (Point){70, 27}, "'count':300,'interval':0.32,'speed':0"));
    flight_run_to(flight, 70);
    flight->inputs[0].buttons = BUTTON_SPECIAL;
    flight_step(flight);
    flight->inputs[0].buttons = 0;
    flight_run_to(flight, 110);
    assert_string_equal(flight_ticks(flight, EVENT_KILL), "78 97 ");
    assert_int_equal(flight_nth(flight, EVENT_KILL, 1).event.body, 0);
}

static void past_256_enemies_spawns_wait_in_the_queue_and_none_is_lost(void **state)
{
    Flight *flight = *state;
    const char *spawn = enemy_at(flight, 0, "rock", (Point){70, 8}, "");

    flight_start_level(flight, 0, "[%s%s]",
                       desk_repeat(flight->desk, desk_format(flight->desk, "%s,", spawn), 999),
                       spawn);
    flight_run_to(flight, 100);
    assert_int_equal(flight_bodies(flight, BODY_ENEMY), 256);
    assert_int_equal(flight_await(flight, EVENT_LIMIT).value, BODY_ENEMY);
    while (flight->scene->run.phase == PHASE_PLAYING) {
        flight_kill_all(flight);
    }
    assert_int_equal(flight_count(flight, EVENT_KILL), 1000);
}

static void past_1024_bullets_shots_are_not_fired(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(
        flight, 0,
        enemy_at(flight, 0, "rock", (Point){40, 20},
                 "'behavior':{'type':'sequence','children':[{'type':'fire','gun':"
                 "{'type':'ring','count':400,'bursts':4}},{'type':'wait','duration':99}]}"));
    assert_int_equal(flight_await(flight, EVENT_LIMIT).value, BODY_BULLET);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 1024);
    flight_run_to(flight, 600);
    assert_int_equal(flight_count(flight, EVENT_BULLET), 1024);
    assert_int_equal(flight_bodies(flight, BODY_BULLET), 0);
}

static void the_busiest_trees_in_a_full_pool_run_each_node_once_a_tick(void **state)
{
    enum { PAIRS = (TREE_NODE_MAX - 2) / 2 };
    Flight *flight = *state;
    const char *pair = ",{'type':'phase','phase':2},{'type':'phase','phase':1}";
    const char *keys = desk_format(flight->desk,
                                   "'count':256,'interval':0,'behavior':{'type':'repeat','child':"
                                   "{'type':'sequence','children':[%s]}}",
                                   desk_repeat(flight->desk, pair, PAIRS) + 1);

    FLIGHT_START(flight, 0, enemy_at(flight, 0, "rock", (Point){70, 8}, keys));
    flight_step(flight);
    world_step(flight->world, flight->inputs);
    assert_int_equal(flight->events->count, ENEMY_MAX * 2 * PAIRS);
}

static void an_enemy_that_spawns_its_own_kind_fills_the_pool_and_no_more(void **state)
{
    Flight *flight = *state;

    flight_start_level(flight, 1,
                       "{'enemies':{'germ':{'sprite':'small','behavior':{'type':'spawn',"
                       "'enemyId':'germ','count':64}}},'commands':[%s]}",
                       enemy_at(flight, 0, "germ", (Point){70, 25}, ""));
    for (int tick = 0; tick < 300; tick++) {
        flight_step(flight);
        check_tracker(flight, NULL);
    }
    assert_true(flight_count(flight, EVENT_LIMIT) > 0);
    assert_true(flight_count(flight, EVENT_KILL) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(the_tracker_equals_the_live_count_and_the_queue),
        FLIGHT_TEST(no_pool_leaks_and_every_body_comes_and_goes_with_an_event),
        FLIGHT_TEST(every_threat_and_change_of_course_is_announced_18_ticks_ahead),
        FLIGHT_TEST(no_announced_shot_outlives_its_shooter),
        FLIGHT_TEST(a_run_plays_the_same_across_the_wrap_of_its_ticks),
        FLIGHT_TEST(an_enemy_that_is_given_a_dead_ones_id_inherits_nothing),
        FLIGHT_TEST(past_256_enemies_spawns_wait_in_the_queue_and_none_is_lost),
        FLIGHT_TEST(past_1024_bullets_shots_are_not_fired),
        FLIGHT_TEST(the_busiest_trees_in_a_full_pool_run_each_node_once_a_tick),
        FLIGHT_TEST(an_enemy_that_spawns_its_own_kind_fills_the_pool_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
