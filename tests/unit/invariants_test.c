/* What holds at every tick of seeded runs in every mode, and at the limits. */
#include "server/sim/world_internal.h"
#include "tests/support/random_play.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 3, RUN_TICKS = 100 * TICKS_PER_SECOND };

static void in_every_random_play(WorldFixture *sim,
                                 void (*check)(WorldFixture *sim, const Scene *before))
{
    Scene *before = allocate(1, sizeof *before);

    for (uint64_t run = 0; run < SEEDS * MODE_COUNT; run++) {
        sim->def.lives = (uint32_t)(run / MODE_COUNT % 3);
        random_play_start(sim, (Mode)(run % MODE_COUNT), run);
        for (int tick = 0; tick < RUN_TICKS && !world_is_finished(sim->world); tick++) {
            scene_remove_all(before);
            for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
                FOR_EACH_BODY (id, sim->scene, kind) {
                    before->live[id / 64] = sim->scene->live[id / 64];
                    before->bodies[id] = sim->scene->bodies[id];
                }
            }
            random_play_step(sim, sim->world);
            check(sim, before);
        }
    }
    free(before);
}

static void check_tracker(WorldFixture *sim, const Scene *before)
{
    const World *world = sim->world;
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
    assert_int_equal(world->tracker.live, world_fixture_bodies(sim, BODY_ENEMY));
    assert_int_equal(world_enemies_left(world), world->tracker.live + queued);
    assert_int_equal(world->tracker.bosses_left, bosses);
    assert_int_equal(world->scene.run.boss_health != 0, bosses != 0);
}

static void the_tracker_equals_the_live_count_and_the_queue(void **state)
{
    in_every_random_play(*state, check_tracker);
}

static bool is_addition(EventKind kind)
{
    return kind == EVENT_SPAWN || kind == EVENT_BULLET || kind == EVENT_PICKUP ||
           kind == EVENT_SPECIAL || kind == EVENT_BEACON;
}

static bool is_removal(EventKind kind)
{
    return kind == EVENT_KILL || kind == EVENT_ESCAPE || kind == EVENT_STUCK ||
           kind == EVENT_GONE || kind == EVENT_COLLECT || kind == EVENT_RESCUE;
}

static void check_pools(WorldFixture *sim, const Scene *before)
{
    uint64_t live[COUNT_OF(before->live)];

    memcpy(live, before->live, sizeof live);
    for (int i = 0; i < sim->events->count; i++) {
        const Event *event = &sim->events->items[i];
        uint64_t bit = UINT64_C(1) << (event->body % 64);
        if (is_addition(event->kind) || is_removal(event->kind)) {
            assert_int_equal((live[event->body / 64] & bit) != 0, is_removal(event->kind));
            live[event->body / 64] ^= bit;
        } else if (event->kind == EVENT_LEVEL_START) {
            memset(live, 0, sizeof live);
        }
    }
    assert_memory_equal(live, sim->scene->live, sizeof live);
    /* Enemies may stay. Nothing else takes a quarter of a minute to leave. */
    for (BodyKind kind = BODY_BULLET; kind < BODY_KIND_COUNT; kind++) {
        FOR_EACH_BODY (id, sim->scene, kind) {
            assert_true(ticks_since(sim->scene->bodies[id].appears, world_tick(sim->world)) <
                        15 * TICKS_PER_SECOND);
        }
    }
}

static void no_pool_leaks_and_every_body_comes_and_goes_with_an_event(void **state)
{
    in_every_random_play(*state, check_pools);
}

/* Whatever a client could have drawn for the next LEAD_TICKS stays true, or else goes away. */
static void check_notice(WorldFixture *sim, const Scene *before)
{
    const Assets *assets = &world_stage(sim->world)->assets;
    Tick now = world_tick(sim->world);

    for (BodyKind kind = BODY_ENEMY; kind <= BODY_BULLET; kind++) {
        FOR_EACH_BODY (id, sim->scene, kind) {
            const Body *body = &sim->scene->bodies[id];
            if (!scene_has(before, id) || before->bodies[id].appears != body->appears) {
                /* A tail is announced whole, with its head. */
                bool is_part = kind == BODY_ENEMY && sim->world->enemies[id].part != 0;
                assert_in_range(ticks_since(now, body->appears), LEAD_TICKS,
                                is_part ? (PART_MAX + 1) * LEAD_TICKS : LEAD_TICKS);
                continue;
            }
            bool steered = body->course.start != before->bodies[id].course.start;
            for (Tick tick = now; tick != now + (steered ? LEAD_TICKS : 1); tick++) {
                Box foreseen = body_box(&before->bodies[id], assets, tick);
                assert_at(body_box(body, assets, tick), foreseen.x, foreseen.y);
            }
        }
    }
    for (int i = 0; i < sim->events->count; i++) {
        const Event *event = &sim->events->items[i];
        if (event->kind == EVENT_COURSE && body_kind(event->body) <= BODY_BULLET) {
            assert_int_equal(event->motion.start, now + LEAD_TICKS);
        }
    }
}

static void every_threat_and_change_of_course_is_announced_18_ticks_ahead(void **state)
{
    in_every_random_play(*state, check_notice);
}

static void check_pending_shots(WorldFixture *sim, const Scene *before)
{
    (void)before;
    FOR_EACH_BODY (id, sim->scene, BODY_BULLET) {
        Tick appears = sim->scene->bodies[id].appears;
        BodyId shooter = sim->world->bullets[id - FIRST_BULLET].shooter;
        /* What an enemy fires as it dies has no shooter. */
        if (!tick_reached(appears, world_tick(sim->world)) && shooter != NO_BODY) {
            assert_true(scene_has(sim->scene, shooter));
            assert_true(tick_reached(sim->scene->bodies[shooter].appears, appears));
        }
    }
}

static void no_announced_shot_outlives_its_shooter(void **state)
{
    in_every_random_play(*state, check_pending_shots);
}

/* Of all that happens in a run, with ticks counted from its start. */
static uint64_t hash_of_events(WorldFixture *sim, Mode mode, Tick first_tick)
{
    uint64_t hash = 0;

    sim->def.first_tick = first_tick;
    sim->def.lives = 0;
    random_play_start(sim, mode, 555);
    for (int tick = 0; tick < RUN_TICKS; tick++) {
        random_play_step(sim, sim->world);
        hash = hash_add(hash, world_ranked_score(sim->world));
        for (int i = 0; i < sim->events->count; i++) {
            const Event *event = &sim->events->items[i];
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
        uint64_t expected = hash_of_events(*state, mode, 0);
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            assert_int_equal(hash_of_events(*state, mode, starts[i]), expected);
        }
    }
}

static void an_enemy_that_is_given_a_dead_ones_id_inherits_nothing(void **state)
{
    WorldFixture *sim = *state;

    /* One laser lasts through several enemies, each with the id of the one before. */
    WORLD_FIXTURE_START(
        sim, 1, power_up_at(sim, 0, "laser", (Point){8, 24}),
        enemy_at(sim, 1, "tank", (Point){70, 27}, "'count':300,'interval':0.32,'speed':0"));
    world_fixture_run_to(sim, 70);
    sim->inputs[0].buttons = BUTTON_SPECIAL;
    world_fixture_step(sim);
    sim->inputs[0].buttons = 0;
    world_fixture_run_to(sim, 110);
    assert_string_equal(world_fixture_ticks(sim, EVENT_KILL), "78 97 ");
    assert_int_equal(world_fixture_nth(sim, EVENT_KILL, 1).event.body, 0);
}

static void past_256_enemies_spawns_wait_in_the_queue_and_none_is_lost(void **state)
{
    WorldFixture *sim = *state;
    const char *spawn = enemy_at(sim, 0, "rock", (Point){70, 8}, "");

    world_fixture_start_level(
        sim, 0, "[%s%s]",
        level_fixture_repeat(sim->files, level_fixture_format(sim->files, "%s,", spawn), 999),
        spawn);
    world_fixture_run_to(sim, 100);
    assert_int_equal(world_fixture_bodies(sim, BODY_ENEMY), 256);
    assert_int_equal(world_fixture_await(sim, EVENT_LIMIT).value, BODY_ENEMY);
    while (sim->scene->run.phase == PHASE_PLAYING) {
        world_fixture_kill_all(sim);
    }
    assert_int_equal(world_fixture_count(sim, EVENT_KILL), 1000);
}

static void past_1024_bullets_shots_are_not_fired(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(
        sim, 0,
        enemy_at(sim, 0, "rock", (Point){40, 20},
                 "'behavior':{'type':'sequence','children':[{'type':'fire','gun':"
                 "{'type':'ring','count':400,'bursts':4}},{'type':'wait','duration':99}]}"));
    assert_int_equal(world_fixture_await(sim, EVENT_LIMIT).value, BODY_BULLET);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 1024);
    world_fixture_run_to(sim, 600);
    assert_int_equal(world_fixture_count(sim, EVENT_BULLET), 1024);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 0);
}

static void the_busiest_trees_in_a_full_pool_run_each_node_once_a_tick(void **state)
{
    enum { PAIRS = (TREE_NODE_MAX - 2) / 2 };
    WorldFixture *sim = *state;
    const char *pair = ",{'type':'phase','phase':2},{'type':'phase','phase':1}";
    const char *keys =
        level_fixture_format(sim->files,
                             "'count':256,'interval':0,'behavior':{'type':'repeat','child':"
                             "{'type':'sequence','children':[%s]}}",
                             level_fixture_repeat(sim->files, pair, PAIRS) + 1);

    WORLD_FIXTURE_START(sim, 0, enemy_at(sim, 0, "rock", (Point){70, 8}, keys));
    world_fixture_step(sim);
    world_step(sim->world, sim->inputs);
    assert_int_equal(sim->events->count, ENEMY_MAX * 2 * PAIRS);
}

static void an_enemy_that_spawns_its_own_kind_fills_the_pool_and_no_more(void **state)
{
    WorldFixture *sim = *state;

    world_fixture_start_level(sim, 1,
                              "{'enemies':{'germ':{'sprite':'small','behavior':{'type':'spawn',"
                              "'enemyId':'germ','count':64}}},'commands':[%s]}",
                              enemy_at(sim, 0, "germ", (Point){70, 25}, ""));
    for (int tick = 0; tick < 300; tick++) {
        world_fixture_step(sim);
        check_tracker(sim, NULL);
    }
    assert_true(world_fixture_count(sim, EVENT_LIMIT) > 0);
    assert_true(world_fixture_count(sim, EVENT_KILL) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(the_tracker_equals_the_live_count_and_the_queue),
        WORLD_FIXTURE_TEST(no_pool_leaks_and_every_body_comes_and_goes_with_an_event),
        WORLD_FIXTURE_TEST(every_threat_and_change_of_course_is_announced_18_ticks_ahead),
        WORLD_FIXTURE_TEST(no_announced_shot_outlives_its_shooter),
        WORLD_FIXTURE_TEST(a_run_plays_the_same_across_the_wrap_of_its_ticks),
        WORLD_FIXTURE_TEST(an_enemy_that_is_given_a_dead_ones_id_inherits_nothing),
        WORLD_FIXTURE_TEST(past_256_enemies_spawns_wait_in_the_queue_and_none_is_lost),
        WORLD_FIXTURE_TEST(past_1024_bullets_shots_are_not_fired),
        WORLD_FIXTURE_TEST(the_busiest_trees_in_a_full_pool_run_each_node_once_a_tick),
        WORLD_FIXTURE_TEST(an_enemy_that_spawns_its_own_kind_fills_the_pool_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
