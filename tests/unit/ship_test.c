/* A ship's flying, and its gun. */
#include "tests/support/world_fixture.h"

static void start_alone(WorldFixture *sim)
{
    WORLD_FIXTURE_START(sim, 1, command_at(sim, 0, "SetTheme", "'theme':'light'"));
    world_fixture_run_to(sim, APPEARS_TICK);
}

static Point after(WorldFixture *sim, Input input, Tick ticks)
{
    sim->inputs[0] = input;
    world_fixture_run_to(sim, world_fixture_tick(sim) + ticks);
    return world_fixture_ship_at(sim, 0);
}

static void the_crown_sets_the_height_that_a_ship_flies_to(void **state)
{
    start_alone(*state);
    Point at = after(*state, (Input){.crown = 1 + 10}, 60);
    assert_at(at, 4, 10);
    at = after(*state, (Input){0}, 60);
    assert_at(at, 4, 10);
    at = after(*state, (Input){.crown = 1 + 10, .buttons = BUTTON_DOWN}, 20);
    assert_at(at, 4, 25);
}

static void speed_is_capped_equally_for_the_crown_the_keys_and_a_diagonal(void **state)
{
    static const struct {
        Input input;
        Point reached; /* in a third of a second, which is 15 pixels */
    } cases[] = {
        {{.crown = 1}, {4, 9}},
        {{.buttons = BUTTON_UP}, {4, 9}},
        {{.buttons = BUTTON_UP, .crown = 1}, {4, 9}},
        {{.buttons = BUTTON_RIGHT}, {19, 24}},
        {{.buttons = BUTTON_RIGHT | BUTTON_UP}, {15, 13}},
        {{.buttons = BUTTON_RIGHT, .crown = 1}, {15, 13}},
        {{.buttons = BUTTON_RIGHT | BUTTON_LEFT}, {4, 24}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_alone(*state);
        Point at = after(*state, cases[i].input, 20);
        assert_at(at, cases[i].reached.x, cases[i].reached.y);
    }
}

static void a_ship_stays_in_the_playfield_wherever_the_hud_is(void **state)
{
    WorldFixture *sim = *state;

    for (int top = 0; top <= HUD_HEIGHT; top += HUD_HEIGHT) {
        world_fixture_start_level(sim, 1, "{'hud':'%s','commands':[%s]}",
                                  top == 0 ? "bottom" : "top",
                                  command_at(sim, 60, "SetTheme", "'theme':'dark'"));
        Point at = after(sim, (Input){.buttons = BUTTON_UP | BUTTON_LEFT}, 200);
        assert_at(at, 0, top);
        at = after(sim, (Input){.buttons = BUTTON_RIGHT, .crown = UINT8_MAX}, 200);
        assert_at(at, GRID_WIDTH - 9, top + PLAYFIELD_HEIGHT - 5);
    }
}

static void the_gun_fires_by_itself_every_24_ticks(void **state)
{
    WorldFixture *sim = *state;

    WORLD_FIXTURE_START(sim, 1, enemy_at(sim, 0, "rock", (Point){20, 25}, ""));
    world_fixture_run_to(sim, 120);
    assert_string_equal(world_fixture_ticks(sim, EVENT_ENEMY_HIT), "37 61 85 109 ");
}

static void the_gun_quickens_to_18_ticks_from_level_four(void **state)
{
    WorldFixture *sim = *state;
    const char *level =
        level_fixture_format(sim->files, "[%s]", enemy_at(sim, 0, "rock", (Point){20, 25}, ""));

    for (sim->def.start_wave = 3; sim->def.start_wave <= 4; sim->def.start_wave++) {
        world_fixture_start_campaign(sim, 1, (const char *[]){level, level, level, level}, 4);
        world_fixture_run_to(sim, 90);
        assert_string_equal(world_fixture_ticks(sim, EVENT_ENEMY_HIT),
                            sim->def.start_wave == 3 ? "37 61 85 " : "37 55 73 ");
    }
}

static void the_gun_quickens_from_wave_91_in_endless_and_rhythm(void **state)
{
    WorldFixture *sim = *state;

    sim->def.start_wave = 90;
    for (Mode mode = MODE_ENDLESS; mode <= MODE_RHYTHM; mode++) {
        world_fixture_start_mode(sim, mode, 1);
        world_fixture_await(sim, EVENT_WAVE_START);
        assert_int_equal(sim->scene->seats[0].gun_interval_ticks, 24);
        world_fixture_kill_all(sim);
        assert_int_equal(world_fixture_await(sim, EVENT_WAVE_START).value, 91);
        assert_int_equal(sim->scene->seats[0].gun_interval_ticks, 18);
    }
}

static void a_ships_shots_come_from_a_pool_of_21(void **state)
{
    WorldFixture *sim = *state;
    Shots shots = {0};

    start_alone(sim);
    const Assets *assets = &sim->stages->assets;
    Terrain terrain = terrain_at(assets, 0);
    for (int i = 0; i < 30; i++) {
        gun_fire(&shots, sim->scene, assets, 0, world_pose(sim->world, 0), 0);
    }
    assert_int_equal(shots.count, 21);
    for (Tick tick = 1; tick <= GRID_WIDTH; tick++) {
        shots_advance(&shots, &terrain, tick);
    }
    assert_int_equal(shots.count, 0);
}

/* One enemy is straight above the ship, and a further one straight ahead. */
static BodyId first_struck(WorldFixture *sim, const char *aim, uint8_t stick)
{
    world_fixture_start_level(sim, 1, "{'aim':'%s','commands':[%s,%s]}", aim,
                              enemy_at(sim, 0, "rock", (Point){6, 6}, ""),
                              enemy_at(sim, 0, "rock", (Point){70, 25}, ""));
    sim->inputs[0].aim = stick;
    return world_fixture_await(sim, EVENT_ENEMY_HIT).body;
}

static void free_aim_follows_the_stick_or_else_the_nearest_enemy(void **state)
{
    assert_int_equal(first_struck(*state, "free", 1 + ANGLE_RIGHT / 4), 1);
    assert_int_equal(first_struck(*state, "free", 1 + ANGLE_UP / 4), 0);
    assert_int_equal(first_struck(*state, "free", 0), 0);
}

static void a_level_without_free_aim_ignores_the_stick(void **state)
{
    assert_int_equal(first_struck(*state, "fixed", 1 + ANGLE_UP / 4), 1);
    assert_int_equal(first_struck(*state, "fixed", 0), 1);
}

static void aiming_by_itself_the_gun_leads_a_moving_enemy(void **state)
{
    WorldFixture *sim = *state;

    world_fixture_start_level(
        sim, 1, "{'aim':'free','commands':[%s]}",
        enemy_at(sim, 0, "basic", (Point){60, 5}, "'path':[{'x':60,'y':48}],'speed':15"));
    world_fixture_run_to(sim, APPEARS_TICK + 60);
    assert_int_equal(world_fixture_count(sim, EVENT_KILL), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_FIXTURE_TEST(the_crown_sets_the_height_that_a_ship_flies_to),
        WORLD_FIXTURE_TEST(speed_is_capped_equally_for_the_crown_the_keys_and_a_diagonal),
        WORLD_FIXTURE_TEST(a_ship_stays_in_the_playfield_wherever_the_hud_is),
        WORLD_FIXTURE_TEST(the_gun_fires_by_itself_every_24_ticks),
        WORLD_FIXTURE_TEST(the_gun_quickens_to_18_ticks_from_level_four),
        WORLD_FIXTURE_TEST(the_gun_quickens_from_wave_91_in_endless_and_rhythm),
        WORLD_FIXTURE_TEST(a_ships_shots_come_from_a_pool_of_21),
        WORLD_FIXTURE_TEST(free_aim_follows_the_stick_or_else_the_nearest_enemy),
        WORLD_FIXTURE_TEST(a_level_without_free_aim_ignores_the_stick),
        WORLD_FIXTURE_TEST(aiming_by_itself_the_gun_leads_a_moving_enemy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
