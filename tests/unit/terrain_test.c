/* Maps in play, and the two worlds. */
#include "tests/support/world_fixture.h"

/* A map of ten like rows, so each block is a wall that no ship can fly round. */
static void start_walls(WorldFixture *sim, const char *row, int speed, const char *commands)
{
    level_fixture_draw(
        sim->files, "map.png",
        level_fixture_repeat(sim->files, level_fixture_format(sim->files, "%s\n", row), 10));
    world_fixture_start_level(sim, 1, "{'map':{'file':'map.png','speed':%d},'commands':[%s]}",
                              speed, commands);
}

static bool is_in_a_block(const WorldFixture *sim, int seat)
{
    const Assets *assets = &sim->stages->assets;
    Terrain terrain =
        terrain_at(assets, ticks_since(sim->scene->run.level_from, world_tick(sim->world)));
    Pose pose = world_pose(sim->world, seat);
    return terrain_blocks(&terrain, ship_hull(pose.position, assets), pose.black_world);
}

static void shift_once(WorldFixture *sim)
{
    sim->inputs[0].buttons = BUTTON_SHIFT;
    world_fixture_step(sim);
    sim->inputs[0].buttons = 0;
}

static void a_wall_pushes_a_ship_and_off_the_left_edge_that_costs_a_life(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, "W", 15, "");
    world_fixture_run_to(sim, LEAD_TICKS + 4 * 74);
    assert_at(world_fixture_ship_at(sim, 0), 2, 24);
    assert_int_equal(sim->scene->seats[0].lives, 3);
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_int_equal(sim->scene->seats[0].lives, 2);
}

static void a_ship_cannot_fly_into_a_wall_but_slides_along_it(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, "W", 15, "");
    sim->inputs[0].buttons = BUTTON_RIGHT;
    world_fixture_run_to(sim, LEAD_TICKS + 120);
    assert_at(world_fixture_ship_at(sim, 0), 84 - 30 - 8, 24);
    sim->inputs[0].crown = 1 + 40;
    world_fixture_run_to(sim, LEAD_TICKS + 180);
    assert_at(world_fixture_ship_at(sim, 0), 84 - 45 - 8, 40);
}

static void only_blocks_of_its_own_world_stop_a_ship(void **state)
{
    WorldFixture *sim = *state;

    for (int i = 0; i < 4; i++) {
        bool black_wall = i / 2;
        bool black_ship = i % 2;
        start_walls(sim, black_wall ? "B" : "W", 15, "");
        world_fixture_run_to(sim, APPEARS_TICK);
        if (black_ship) {
            shift_once(sim);
        }
        world_fixture_await(sim, EVENT_LEVEL_DONE);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), black_wall == black_ship);
    }
}

static void only_blocks_of_its_own_world_stop_a_shot(void **state)
{
    WorldFixture *sim = *state;

    for (int black_wall = 0; black_wall <= 1; black_wall++) {
        start_walls(sim, black_wall ? "B" : "W", 15, enemy_at(sim, 1, "rock", (Point){79, 25}, ""));
        world_fixture_run_to(sim, 200);
        assert_int_equal(world_fixture_count(sim, EVENT_ENEMY_HIT) > 0, black_wall);
    }
}

static void enemies_and_their_bullets_ignore_blocks(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, "WB", 10, enemy_at(sim, 3, "turret", (Point){79, 9}, "'speed':60,'shots':[]"));
    world_fixture_await(sim, EVENT_ESCAPE);
    start_walls(sim, "WB", 10,
                enemy_at(sim, 3, "rock", (Point){79, 24},
                         "'behavior':{'type':'fire','gun':"
                         "{'type':'single','speed':99}}"));
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_true(world_fixture_tick(sim) < 260);
}

static void a_ship_shifts_at_most_twice_a_second(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, "W", 1, "");
    world_fixture_run_to(sim, APPEARS_TICK - 1);
    for (int tick = 0; tick < 300; tick++) {
        /* Letting go between presses gains nothing. */
        sim->inputs[0].buttons = tick % 2 == 0 ? BUTTON_SHIFT : 0;
        world_fixture_step(sim);
        assert_int_equal(world_pose(sim->world, 0).black_world, tick / 30 % 2 == 0);
    }
}

static void a_shift_into_a_block_waits_until_the_block_has_passed(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, "BBB", 15, "");
    world_fixture_run_to(sim, LEAD_TICKS + 4 * 74);
    sim->inputs[0].buttons = BUTTON_SHIFT;
    while (!world_pose(sim->world, 0).black_world) {
        world_fixture_step(sim);
    }
    /* The wall's far side, 96 pixels out, has just cleared the hull's left side at 5. */
    assert_int_equal(world_fixture_tick(sim), LEAD_TICKS + 4 * 91 - 2);
    assert_at(world_fixture_ship_at(sim, 0), 4, 24);
}

static void no_speed_carries_a_wall_through_a_ship(void **state)
{
    WorldFixture *sim = *state;

    for (int speed = 500; speed <= 1000; speed += 25) {
        start_walls(
            sim,
            level_fixture_format(sim->files, "%sW", level_fixture_repeat(sim->files, ".", 800)),
            speed, "");
        world_fixture_await(sim, EVENT_LEVEL_DONE);
        assert_int_equal(world_fixture_count(sim, EVENT_SHIP_HIT), 1);
    }
}

static void draw_random_map(WorldFixture *sim, Random *random)
{
    enum { COLUMNS = 60, ROWS = 10 };
    char rows[(COLUMNS + 1) * ROWS + 1] = "";

    for (size_t i = 0; i < sizeof rows - 1; i++) {
        rows[i] = "..WB\n"[i % (COLUMNS + 1) == COLUMNS ? 4 : random_below(random, 4)];
    }
    level_fixture_draw(sim->files, "map.png", rows);
}

static void no_respawn_shift_or_move_leaves_a_ship_inside_a_block(void **state)
{
    WorldFixture *sim = *state;
    Random random = {.seed = 1};
    int losses = 0;

    sim->def.lives = 0;
    for (int round = 0; round < 10; round++) {
        draw_random_map(sim, &random);
        world_fixture_start_level(sim, SEAT_MAX, "{'map':{'file':'map.png','speed':%d}}",
                                  5 + 3 * round);
        while (sim->scene->run.phase == PHASE_PLAYING) {
            sim->inputs[random_below(&random, SEAT_MAX)].buttons =
                (uint8_t)random_below(&random, BUTTON_READY);
            world_fixture_step(sim);
            for (int seat = 0; seat < SEAT_MAX; seat++) {
                const SeatStatus *status = &sim->scene->seats[seat];
                assert_false(seat_is_flying(status, world_fixture_tick(sim)) &&
                             is_in_a_block(sim, seat));
            }
        }
        losses += world_fixture_count(sim, EVENT_SHIP_HIT);
    }
    assert_true(losses > 20);
}

static void a_ship_that_respawns_in_solid_rock_is_put_in_the_other_world(void **state)
{
    WorldFixture *sim = *state;

    start_walls(sim, level_fixture_repeat(sim->files, "W", 60), 15, "");
    world_fixture_await(sim, EVENT_SHIP_HIT);
    assert_true(world_pose(sim->world, 0).black_world);
    world_fixture_await(sim, EVENT_LEVEL_DONE);
    assert_int_equal(sim->scene->seats[0].lives, 2);
}

static void terrain_that_leaves_no_room_at_all_takes_only_one_life(void **state)
{
    WorldFixture *sim = *state;

    level_fixture_draw(
        sim->files, "map.png",
        level_fixture_repeat(
            sim->files,
            level_fixture_format(sim->files, "%s\n", level_fixture_repeat(sim->files, "WB", 150)),
            PLAYFIELD_HEIGHT));
    world_fixture_start_level(sim, 1, "{'map':{'file':'map.png','cell':1}}");
    world_fixture_await(sim, EVENT_LEVEL_DONE);
    assert_int_equal(sim->scene->seats[0].lives, 2);
}

static void an_enemy_cell_becomes_an_enemy_that_keeps_to_its_cell_at_any_pace(void **state)
{
    WorldFixture *sim = *state;

    level_fixture_draw(sim->files, "map.png", ".E...\nWWWWW\n");
    world_fixture_start_level(sim, 0,
                              "{'map':[{'file':'map.png','speed':12,'enemyId':'rock'},"
                              "{'file':'map.png','speed':40,'enemyId':'rock'},"
                              "{'file':'map.png','speed':7,'enemyId':'rock'}]}");
    world_fixture_await(sim, EVENT_SPAWN);
    for (world_fixture_run_to(sim, world_fixture_tick(sim) + LEAD_TICKS); scene_has(sim->scene, 0);
         world_fixture_step(sim)) {
        Terrain terrain =
            terrain_at(&sim->stages->assets, (int32_t)world_fixture_tick(sim) - LEAD_TICKS);
        Point at = world_fixture_body_at(sim, 0);
        assert_in_range(at.x - terrain_map_origin(&terrain, 0).x, 4 - 1, 4 + 1);
        assert_int_equal(at.y, GRID_HEIGHT - 4 - 3);
    }
    world_fixture_await(sim, EVENT_LEVEL_DONE);
    assert_int_equal(world_fixture_count(sim, EVENT_ESCAPE), 3);
}

static void a_level_lasts_until_its_map_has_gone_by(void **state)
{
    start_walls(*state, "BBBB", 20, "");
    world_fixture_await(*state, EVENT_LEVEL_DONE);
    assert_int_equal(world_fixture_tick(*state), LEAD_TICKS + 3 * (GRID_WIDTH + 16) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(a_wall_pushes_a_ship_and_off_the_left_edge_that_costs_a_life),
        WORLD_FIXTURE_TEST(a_ship_cannot_fly_into_a_wall_but_slides_along_it),
        WORLD_FIXTURE_TEST(only_blocks_of_its_own_world_stop_a_ship),
        WORLD_FIXTURE_TEST(only_blocks_of_its_own_world_stop_a_shot),
        WORLD_FIXTURE_TEST(enemies_and_their_bullets_ignore_blocks),
        WORLD_FIXTURE_TEST(a_ship_shifts_at_most_twice_a_second),
        WORLD_FIXTURE_TEST(a_shift_into_a_block_waits_until_the_block_has_passed),
        WORLD_FIXTURE_TEST(no_speed_carries_a_wall_through_a_ship),
        WORLD_FIXTURE_TEST(no_respawn_shift_or_move_leaves_a_ship_inside_a_block),
        WORLD_FIXTURE_TEST(a_ship_that_respawns_in_solid_rock_is_put_in_the_other_world),
        WORLD_FIXTURE_TEST(terrain_that_leaves_no_room_at_all_takes_only_one_life),
        WORLD_FIXTURE_TEST(an_enemy_cell_becomes_an_enemy_that_keeps_to_its_cell_at_any_pace),
        WORLD_FIXTURE_TEST(a_level_lasts_until_its_map_has_gone_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
