/* Maps in play, and the two worlds. */
#include "tests/support/flight.h"

/* A map of ten like rows, so each block is a wall that no ship can fly round. */
static void start_walls(Flight *flight, const char *row, int speed, const char *commands)
{
    desk_draw(flight->desk, "map.png",
              desk_repeat(flight->desk, desk_format(flight->desk, "%s\n", row), 10));
    flight_start_level(flight, 1, "{'map':{'file':'map.png','speed':%d},'commands':[%s]}", speed,
                       commands);
}

static bool is_in_a_block(const Flight *flight, int seat)
{
    const Assets *assets = &flight->stages->assets;
    Terrain terrain =
        terrain_at(assets, ticks_since(flight->scene->run.level_from, world_tick(flight->world)));
    Pose pose = world_pose(flight->world, seat);
    return terrain_blocks(&terrain, ship_hull(pose.position, assets), pose.black_world);
}

static void shift_once(Flight *flight)
{
    flight->inputs[0].buttons = BUTTON_SHIFT;
    flight_step(flight);
    flight->inputs[0].buttons = 0;
}

static void a_wall_pushes_a_ship_and_off_the_left_edge_that_costs_a_life(void **state)
{
    Flight *flight = *state;

    start_walls(flight, "W", 15, "");
    flight_run_to(flight, LEAD_TICKS + 4 * 74);
    assert_at(flight_ship_at(flight, 0), 2, 24);
    assert_int_equal(flight->scene->seats[0].lives, 3);
    flight_await(flight, EVENT_SHIP_HIT);
    assert_int_equal(flight->scene->seats[0].lives, 2);
}

static void a_ship_cannot_fly_into_a_wall_but_slides_along_it(void **state)
{
    Flight *flight = *state;

    start_walls(flight, "W", 15, "");
    flight->inputs[0].buttons = BUTTON_RIGHT;
    flight_run_to(flight, LEAD_TICKS + 120);
    assert_at(flight_ship_at(flight, 0), 84 - 30 - 8, 24);
    flight->inputs[0].crown = 1 + 40;
    flight_run_to(flight, LEAD_TICKS + 180);
    assert_at(flight_ship_at(flight, 0), 84 - 45 - 8, 40);
}

static void only_blocks_of_its_own_world_stop_a_ship(void **state)
{
    Flight *flight = *state;

    for (int i = 0; i < 4; i++) {
        bool black_wall = i / 2;
        bool black_ship = i % 2;
        start_walls(flight, black_wall ? "B" : "W", 15, "");
        flight_run_to(flight, APPEARS_TICK);
        if (black_ship) {
            shift_once(flight);
        }
        flight_await(flight, EVENT_LEVEL_DONE);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), black_wall == black_ship);
    }
}

static void only_blocks_of_its_own_world_stop_a_shot(void **state)
{
    Flight *flight = *state;

    for (int black_wall = 0; black_wall <= 1; black_wall++) {
        start_walls(flight, black_wall ? "B" : "W", 15,
                    enemy_at(flight, 1, "rock", (Point){79, 25}, ""));
        flight_run_to(flight, 200);
        assert_int_equal(flight_count(flight, EVENT_ENEMY_HIT) > 0, black_wall);
    }
}

static void enemies_and_their_bullets_ignore_blocks(void **state)
{
    Flight *flight = *state;

    start_walls(flight, "WB", 10,
                enemy_at(flight, 3, "turret", (Point){79, 9}, "'speed':60,'shots':[]"));
    flight_await(flight, EVENT_ESCAPE);
    start_walls(flight, "WB", 10,
                enemy_at(flight, 3, "rock", (Point){79, 24},
                         "'behavior':{'type':'fire','gun':"
                         "{'type':'single','speed':99}}"));
    flight_await(flight, EVENT_SHIP_HIT);
    assert_true(flight_tick(flight) < 260);
}

static void a_ship_shifts_at_most_twice_a_second(void **state)
{
    Flight *flight = *state;

    start_walls(flight, "W", 1, "");
    flight_run_to(flight, APPEARS_TICK - 1);
    for (int tick = 0; tick < 300; tick++) {
        /* Letting go between presses gains nothing. */
        flight->inputs[0].buttons = tick % 2 == 0 ? BUTTON_SHIFT : 0;
        flight_step(flight);
        assert_int_equal(world_pose(flight->world, 0).black_world, tick / 30 % 2 == 0);
    }
}

static void a_shift_into_a_block_waits_until_the_block_has_passed(void **state)
{
    Flight *flight = *state;

    start_walls(flight, "BBB", 15, "");
    flight_run_to(flight, LEAD_TICKS + 4 * 74);
    flight->inputs[0].buttons = BUTTON_SHIFT;
    while (!world_pose(flight->world, 0).black_world) {
        flight_step(flight);
    }
    /* The wall's far side, 96 pixels out, has just cleared the hull's left side at 5. */
    assert_int_equal(flight_tick(flight), LEAD_TICKS + 4 * 91 - 2);
    assert_at(flight_ship_at(flight, 0), 4, 24);
}

static void no_speed_carries_a_wall_through_a_ship(void **state)
{
    Flight *flight = *state;

    for (int speed = 500; speed <= 1000; speed += 25) {
        start_walls(flight, desk_format(flight->desk, "%sW", desk_repeat(flight->desk, ".", 800)),
                    speed, "");
        flight_await(flight, EVENT_LEVEL_DONE);
        assert_int_equal(flight_count(flight, EVENT_SHIP_HIT), 1);
    }
}

static void draw_rubble(Flight *flight, Random *random)
{
    enum { COLUMNS = 60, ROWS = 10 };
    char rows[(COLUMNS + 1) * ROWS + 1] = "";

    for (size_t i = 0; i < sizeof rows - 1; i++) {
        rows[i] = "..WB\n"[i % (COLUMNS + 1) == COLUMNS ? 4 : random_below(random, 4)];
    }
    desk_draw(flight->desk, "map.png", rows);
}

static void no_respawn_shift_or_move_leaves_a_ship_inside_a_block(void **state)
{
    Flight *flight = *state;
    Random random = {.seed = 1};
    int losses = 0;

    flight->def.lives = 0;
    for (int round = 0; round < 10; round++) {
        draw_rubble(flight, &random);
        flight_start_level(flight, SEAT_MAX, "{'map':{'file':'map.png','speed':%d}}",
                           5 + 3 * round);
        while (flight->scene->run.phase == PHASE_PLAYING) {
            flight->inputs[random_below(&random, SEAT_MAX)].buttons =
                (uint8_t)random_below(&random, BUTTON_READY);
            flight_step(flight);
            for (int seat = 0; seat < SEAT_MAX; seat++) {
                const SeatStatus *status = &flight->scene->seats[seat];
                assert_false(seat_is_flying(status, flight_tick(flight)) &&
                             is_in_a_block(flight, seat));
            }
        }
        losses += flight_count(flight, EVENT_SHIP_HIT);
    }
    assert_true(losses > 20);
}

static void a_ship_that_respawns_in_solid_rock_is_put_in_the_other_world(void **state)
{
    Flight *flight = *state;

    start_walls(flight, desk_repeat(flight->desk, "W", 60), 15, "");
    flight_await(flight, EVENT_SHIP_HIT);
    assert_true(world_pose(flight->world, 0).black_world);
    flight_await(flight, EVENT_LEVEL_DONE);
    assert_int_equal(flight->scene->seats[0].lives, 2);
}

static void terrain_that_leaves_no_room_at_all_takes_only_one_life(void **state)
{
    Flight *flight = *state;

    desk_draw(flight->desk, "map.png",
              desk_repeat(flight->desk,
                          desk_format(flight->desk, "%s\n", desk_repeat(flight->desk, "WB", 150)),
                          PLAYFIELD_HEIGHT));
    flight_start_level(flight, 1, "{'map':{'file':'map.png','cell':1}}");
    flight_await(flight, EVENT_LEVEL_DONE);
    assert_int_equal(flight->scene->seats[0].lives, 2);
}

static void an_enemy_cell_becomes_an_enemy_that_keeps_to_its_cell_at_any_pace(void **state)
{
    Flight *flight = *state;

    desk_draw(flight->desk, "map.png", ".E...\nWWWWW\n");
    flight_start_level(flight, 0,
                       "{'map':[{'file':'map.png','speed':12,'enemyId':'rock'},"
                       "{'file':'map.png','speed':40,'enemyId':'rock'},"
                       "{'file':'map.png','speed':7,'enemyId':'rock'}]}");
    flight_await(flight, EVENT_SPAWN);
    for (flight_run_to(flight, flight_tick(flight) + LEAD_TICKS); scene_has(flight->scene, 0);
         flight_step(flight)) {
        Terrain terrain =
            terrain_at(&flight->stages->assets, (int32_t)flight_tick(flight) - LEAD_TICKS);
        Point at = flight_body_at(flight, 0);
        assert_in_range(at.x - terrain_map_origin(&terrain, 0).x, 4 - 1, 4 + 1);
        assert_int_equal(at.y, GRID_HEIGHT - 4 - 3);
    }
    flight_await(flight, EVENT_LEVEL_DONE);
    assert_int_equal(flight_count(flight, EVENT_ESCAPE), 3);
}

static void a_level_lasts_until_its_map_has_gone_by(void **state)
{
    start_walls(*state, "BBBB", 20, "");
    flight_await(*state, EVENT_LEVEL_DONE);
    assert_int_equal(flight_tick(*state), LEAD_TICKS + 3 * (GRID_WIDTH + 16) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(a_wall_pushes_a_ship_and_off_the_left_edge_that_costs_a_life),
        FLIGHT_TEST(a_ship_cannot_fly_into_a_wall_but_slides_along_it),
        FLIGHT_TEST(only_blocks_of_its_own_world_stop_a_ship),
        FLIGHT_TEST(only_blocks_of_its_own_world_stop_a_shot),
        FLIGHT_TEST(enemies_and_their_bullets_ignore_blocks),
        FLIGHT_TEST(a_ship_shifts_at_most_twice_a_second),
        FLIGHT_TEST(a_shift_into_a_block_waits_until_the_block_has_passed),
        FLIGHT_TEST(no_speed_carries_a_wall_through_a_ship),
        FLIGHT_TEST(no_respawn_shift_or_move_leaves_a_ship_inside_a_block),
        FLIGHT_TEST(a_ship_that_respawns_in_solid_rock_is_put_in_the_other_world),
        FLIGHT_TEST(terrain_that_leaves_no_room_at_all_takes_only_one_life),
        FLIGHT_TEST(an_enemy_cell_becomes_an_enemy_that_keeps_to_its_cell_at_any_pace),
        FLIGHT_TEST(a_level_lasts_until_its_map_has_gone_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
