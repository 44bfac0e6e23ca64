/* Parts, tails, deaths, bullets that change, curves, and the timeline's repeats and checkpoints. */
#include "server/sim/enemies.h"
#include "server/sim/world_internal.h"
#include "tests/support/world_fixture.h"

#include <stdlib.h>

/* One enemy of the kind `it`, which has these keys. */
static void start_with(WorldFixture *sim, int crew, const char *keys, Point at)
{
    world_fixture_start_level(sim, crew,
                              "{'enemies':{'it':{'sprite':'large',%s},'piece':{'sprite':'small','"
                              "health':2}},'commands':[%s,%s]}",
                              keys, enemy_at(sim, 0, "it", at, ""),
                              command_at(sim, 3600, "SetTheme", "'theme':'dark'"));
    world_fixture_await(sim, EVENT_SPAWN);
}

static Point place_at(const WorldFixture *sim, BodyId id, Tick tick)
{
    Box box = body_box(&sim->scene->bodies[id], &sim->stages->assets, tick);
    return (Point){box.x, box.y};
}

#define RESTLESS                                                                                   \
    "'speed':30,'health':9,'behavior':{'type':'sequence','children':[{'type':'move','to':{'x':50," \
    "'y':10}},{'type':'orbit','radius':{'x':8,'y':8},'duration':1},{'type':'chase','duration':1}," \
    "{'type':'charge'},{'type':'teleport','to':{'x':60,'y':30}}]}"

static void a_part_keeps_its_place_whatever_its_carrier_does(void **state)
{
    WorldFixture *sim = *state;

    sim->def.lives = 0;
    start_with(sim, 0, RESTLESS ",'parts':[{'enemyId':'drone','at':{'x':-7,'y':3}}]",
               (Point){84, 20});
    while (world_fixture_tick(sim) < 20 * TICKS_PER_SECOND && scene_has(sim->scene, 0)) {
        Point carrier = world_fixture_body_at(sim, 0);
        assert_at(world_fixture_body_at(sim, 1), carrier.x - 7, carrier.y + 3);
        world_fixture_step(sim);
    }
    assert_true(world_fixture_count(sim, EVENT_COURSE) >= 8);
}

static void each_segment_flies_where_the_one_before_it_did(void **state)
{
    enum { LAG_TICKS = 15, TICKS = 600 };
    WorldFixture *sim = *state;
    Point second[TICKS];

    start_with(sim, 1, RESTLESS ",'boss':true,'tail':{'enemyId':'rock','count':4,'interval':0.25}",
               (Point){84, 8});
    for (Tick tick = 0; tick < TICKS; tick++, world_fixture_step(sim)) {
        sim->world->scene.seats[0].gun_interval_ticks = 0;
        sim->world->scene.seats[0].lives = DEFAULT_LIVES;
        second[tick] = world_fixture_body_at(sim, 1);
        if (tick >= 3 * LAG_TICKS) {
            assert_at(world_fixture_body_at(sim, 4), second[tick - 3 * LAG_TICKS].x,
                      second[tick - 3 * LAG_TICKS].y);
        }
    }
    assert_true(world_fixture_count(sim, EVENT_COURSE) > 30);

    world_doom_enemy(sim->world, 2);
    world_fixture_step(sim);
    assert_int_equal(world_enemies_left(sim->world), 2);
    world_doom_enemy(sim->world, 0);
    world_fixture_step(sim);
    assert_int_equal(world_enemies_left(sim->world), 0);
}

static void a_snake_that_leaves_takes_its_tail_off_the_field(void **state)
{
    WorldFixture *sim = *state;

    start_with(sim, 0, "'speed':40,'tail':{'enemyId':'piece','count':5}", (Point){84, 20});
    world_fixture_run_to(sim, 5 * TICKS_PER_SECOND);
    assert_int_equal(world_fixture_count(sim, EVENT_ESCAPE), 6);
    assert_int_equal(world_enemies_left(sim->world), 0);
}

static void armour_must_go_first_and_a_weak_point_passes_on_double(void **state)
{
    enum { CARRIER, ARMOUR, WEAK_POINT };
    WorldFixture *sim = *state;

    start_with(sim, 0,
               "'speed':0,'health':9,'parts':[{'enemyId':'piece','at':{'x':-7,'y':0},'role':'"
               "armour'},{'enemyId':'piece','at':{'x':-7,'y':7},'role':'weakPoint'}]",
               (Point){60, 20});
    world_fixture_run_to(sim, 30);
    const Enemy *enemies = sim->world->enemies;
    enemies_damage(sim->world, CARRIER, 100, NO_SEAT, true);
    enemies_damage(sim->world, WEAK_POINT, 100, NO_SEAT, true);
    assert_int_equal(enemies[CARRIER].health, 9);

    enemies_damage(sim->world, ARMOUR, 2, NO_SEAT, true);
    enemies_damage(sim->world, CARRIER, 1, NO_SEAT, true);
    enemies_damage(sim->world, WEAK_POINT, 3, NO_SEAT, true);
    assert_int_equal(enemies[CARRIER].health, 2);
    enemies_damage(sim->world, WEAK_POINT, 1, NO_SEAT, true);
    world_fixture_step(sim);
    assert_int_equal(world_enemies_left(sim->world), 0);
}

#define LAST_WORDS                                                                                 \
    "'onDeath':{'split':{'enemyId':'piece','count':3},'drop':'life','gun':{'type':'ring','count':" \
    "5}}"

static void a_death_splits_drops_and_fires_but_an_escape_does_not(void **state)
{
    WorldFixture *sim = *state;

    start_with(sim, 1, "'speed':0," LAST_WORDS, (Point){60, 22});
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(world_fixture_bodies(sim, BODY_ENEMY), 3);
    assert_int_equal(world_enemies_left(sim->world), 3);
    assert_true(world_fixture_nth(sim, EVENT_SPAWN, 1).event.minion);
    assert_int_equal(world_fixture_nth(sim, EVENT_PICKUP, 0).event.value, PICKUP_LIFE);
    assert_int_equal(world_fixture_count(sim, EVENT_BULLET), 5);
    assert_int_equal(world_fixture_nth(sim, EVENT_BULLET, 0).event.motion.start,
                     world_tick(sim->world) + LEAD_TICKS);

    start_with(sim, 1, "'speed':0," LAST_WORDS, (Point){14, 22});
    world_fixture_await(sim, EVENT_KILL);
    assert_int_equal(world_fixture_count(sim, EVENT_BULLET), 0);

    start_with(sim, 0, LAST_WORDS, (Point){60, 22});
    world_fixture_await(sim, EVENT_ESCAPE);
    assert_int_equal(world_fixture_count(sim, EVENT_SPAWN) + world_fixture_count(sim, EVENT_PICKUP),
                     1);
}

/* Fires once from (75, 11) at 12 pixels a second, and gives the bullet's course after `ticks`. */
static Motion fire(WorldFixture *sim, int crew, const char *keys, Tick ticks)
{
    start_with(sim, crew,
               level_fixture_format(
                   sim->files,
                   "'speed':0,'health':99,'behavior':{'type':'sequence','children':[{'type':'fire',"
                   "'gun':{'type':'single','speed':12,%s}},{'type':'wait','duration':99}]}",
                   keys),
               (Point){70, 8});
    world_fixture_run_to(sim, ticks);
    for (int i = 0; i < world_fixture_count(sim, EVENT_COURSE); i++) {
        Logged steer = world_fixture_nth(sim, EVENT_COURSE, i);
        assert_int_equal(steer.event.motion.start, steer.tick + LEAD_TICKS);
    }
    return sim->scene->bodies[FIRST_BULLET].course;
}

static void a_bullet_speeds_up_curves_or_homes_for_as_long_as_it_is_told(void **state)
{
    WorldFixture *sim = *state;
    Motion plain = fire(sim, 0, "'angle':180", 2);
    Motion moved = fire(sim, 0, "'muzzle':{'x':-5,'y':2}", 2);

    assert_at(moved, plain.x - 5, plain.y + 2);
    assert_int_equal(fire(sim, 0, "'finalSpeed':30,'steerFor':1", 120).speed, 30 * SPEED_ONE);
    assert_int_equal(world_fixture_count(sim, EVENT_COURSE), 3);
    assert_in_range(fire(sim, 0, "'curve':-45", 180).angle, ANGLE_DOWN - 2, ANGLE_DOWN + 2);

    Motion homing = fire(sim, 1, "'homing':90,'steerFor':3", 200);
    Point ship = world_fixture_ship_at(sim, 0);
    assert_true(abs(homing.angle - angle_of(ship.x + 3 - homing.x, ship.y + 1 - homing.y)) <= 2);
    assert_true(homing.angle < ANGLE_LEFT - 5);
}

static void a_bullet_splits_where_it_is_unless_it_was_shot_down(void **state)
{
    static const char splitting[] = "'split':{'after':1,'gun':{'type':'fan','count':3}}";
    WorldFixture *sim = *state;

    fire(sim, 0, splitting, 70);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 4);
    Motion piece = sim->scene->bodies[FIRST_BULLET + 1].course;
    assert_at(place_at(sim, FIRST_BULLET, piece.start), piece.x, piece.y);
    world_fixture_run_to(sim, piece.start);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 3);

    fire(sim, 0, splitting, 70);
    scene_remove(&sim->world->scene, FIRST_BULLET);
    world_fixture_step(sim);
    assert_int_equal(world_fixture_bodies(sim, BODY_BULLET), 0);
}

static void a_curved_path_passes_its_points_smoothly_and_can_be_mirrored(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 0,
                        enemy_at(sim, 0, "basic", (Point){84, 6},
                                 "'count':2,'formation':'mirrored','curved':true,'path':[{'x':54,'"
                                 "y':6},{'x':44,'y':22},{'x':4,'y':22}]"));
    const Path *path = sim->stages->assets.paths;
    int passed = 0;
    assert_true(path->count > 12);
    for (int i = 0; i < path->count; i++) {
        passed += (path->points[i].x == -30 && path->points[i].y == 0) ||
                  (path->points[i].x == -40 && path->points[i].y == 16);
    }
    assert_int_equal(passed, 2);
    world_fixture_run_to(sim, 200);
    assert_int_equal(world_fixture_body_at(sim, 0).x, world_fixture_body_at(sim, 1).x);
    assert_int_equal(world_fixture_body_at(sim, 0).y - 6,
                     GRID_HEIGHT - 1 -
                         sim->stages->assets.sprites[sim->scene->bodies[0].sprite].height -
                         world_fixture_body_at(sim, 1).y);
}

static void a_repeat_gives_its_commands_at_each_interval_and_may_nest(void **state)
{
    WorldFixture *sim = *state;
    const char *inner = command_at(
        sim, 0.5, "Repeat",
        level_fixture_format(sim->files, "'count':2,'interval':0.25,'commands':[%s]",
                             enemy_at(sim, 0, "basic", (Point){84, 20}, "'pattern':'Zigzag'")));

    WORLD_FIXTURE_START(
        sim, 0,
        command_at(
            sim, 1, "Repeat",
            level_fixture_format(sim->files, "'count':3,'interval':2,'commands':[%s]", inner)));
    world_fixture_run_to(sim, 600);
    assert_string_equal(world_fixture_ticks(sim, EVENT_SPAWN), "90 105 210 225 330 345 ");
    assert_int_equal(world_fixture_nth(sim, EVENT_SPAWN, 0).event.motion.shape, 2);

    assert_error(sim->files,
                 "[{'type':'Repeat','timestamp':0,'count':10000,'interval':0,'commands':[{'type':'"
                 "Repeat','timestamp':0,'count':10000,'interval':0,'commands':[{'type':'"
                 "WaitUntilClear','timestamp':0}]}]}]",
                 "$", "over the limit");
}

/* A bit for each of 16 rounds, set if it took the second choice. */
static unsigned choices_of(WorldFixture *sim, uint64_t seed)
{
    const char *random =
        command_at(sim, 0, "Random",
                   level_fixture_format(sim->files, "'choices':[[%s],[%s]]",
                                        enemy_at(sim, 0, "basic", (Point){84, 10}, ""),
                                        enemy_at(sim, 0, "basic", (Point){84, 30}, "")));
    unsigned choices = 0;

    sim->def.seed = seed;
    WORLD_FIXTURE_START(
        sim, 0,
        command_at(
            sim, 1, "Repeat",
            level_fixture_format(sim->files, "'count':16,'interval':0.1,'commands':[%s]", random)));
    world_fixture_run_to(sim, 300);
    assert_int_equal(world_fixture_count(sim, EVENT_SPAWN), 16);
    for (int round = 0; round < 16; round++) {
        choices |= (unsigned)(world_fixture_nth(sim, EVENT_SPAWN, round).event.at.y == 30) << round;
    }
    return choices;
}

static void a_random_takes_one_choice_each_time_by_the_seed(void **state)
{
    unsigned choices = choices_of(*state, 1);

    assert_in_range(choices, 1, UINT16_MAX - 1);
    assert_int_equal(choices_of(*state, 1), choices);
    assert_int_not_equal(choices_of(*state, 2), choices);
}

static void a_lost_crew_starts_again_from_the_checkpoint_as_often_as_it_allows(void **state)
{
    WorldFixture *sim = *state;

    sim->def.lives = 1;
    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "basic", (Point){60, 24}, ""),
                        command_at(sim, 3, "Checkpoint", "'retries':2"),
                        command_at(sim, 4, "SetTheme", "'theme':'dark'"),
                        enemy_at(sim, 4, "rock", (Point){60, 6}, ""),
                        enemy_at(sim, 8, "basic", (Point){4, 23}, ""));
    world_fixture_await(sim, EVENT_LEVEL_START);
    assert_int_equal(world_enemies_left(sim->world), 0);
    assert_int_equal(sim->scene->seats[0].lives, 1);
    assert_int_equal(sim->scene->seats[0].score, 20);
    assert_false(sim->scene->run.dark);

    world_fixture_await(sim, EVENT_RUN_OVER);
    assert_int_equal(world_fixture_count(sim, EVENT_LEVEL_START), 2);
    assert_int_equal(world_fixture_count(sim, EVENT_SPAWN), 1 + 3 * 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_part_keeps_its_place_whatever_its_carrier_does),
        WORLD_FIXTURE_TEST(each_segment_flies_where_the_one_before_it_did),
        WORLD_FIXTURE_TEST(a_snake_that_leaves_takes_its_tail_off_the_field),
        WORLD_FIXTURE_TEST(armour_must_go_first_and_a_weak_point_passes_on_double),
        WORLD_FIXTURE_TEST(a_death_splits_drops_and_fires_but_an_escape_does_not),
        WORLD_FIXTURE_TEST(a_bullet_speeds_up_curves_or_homes_for_as_long_as_it_is_told),
        WORLD_FIXTURE_TEST(a_bullet_splits_where_it_is_unless_it_was_shot_down),
        WORLD_FIXTURE_TEST(a_curved_path_passes_its_points_smoothly_and_can_be_mirrored),
        WORLD_FIXTURE_TEST(a_repeat_gives_its_commands_at_each_interval_and_may_nest),
        WORLD_FIXTURE_TEST(a_random_takes_one_choice_each_time_by_the_seed),
        WORLD_FIXTURE_TEST(a_lost_crew_starts_again_from_the_checkpoint_as_often_as_it_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
