/* A ship's flying, and its gun. */
#include "tests/support/flight.h"

static void start_alone(Flight *flight)
{
    FLIGHT_START(flight, 1, command_at(flight, 0, "SetTheme", "'theme':'light'"));
    flight_run_to(flight, APPEARS_TICK);
}

static Point after(Flight *flight, Input input, Tick ticks)
{
    flight->inputs[0] = input;
    flight_run_to(flight, flight_tick(flight) + ticks);
    return flight_ship_at(flight, 0);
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
    Flight *flight = *state;

    for (int top = 0; top <= HUD_HEIGHT; top += HUD_HEIGHT) {
        flight_start_level(flight, 1, "{'hud':'%s','commands':[%s]}", top == 0 ? "bottom" : "top",
                           command_at(flight, 60, "SetTheme", "'theme':'dark'"));
        Point at = after(flight, (Input){.buttons = BUTTON_UP | BUTTON_LEFT}, 200);
        assert_at(at, 0, top);
        at = after(flight, (Input){.buttons = BUTTON_RIGHT, .crown = UINT8_MAX}, 200);
        assert_at(at, GRID_WIDTH - 9, top + PLAYFIELD_HEIGHT - 5);
    }
}

static void the_gun_fires_by_itself_every_24_ticks(void **state)
{
    Flight *flight = *state;

    FLIGHT_START(flight, 1, enemy_at(flight, 0, "rock", (Point){20, 25}, ""));
    flight_run_to(flight, 120);
    assert_string_equal(flight_ticks(flight, EVENT_ENEMY_HIT), "37 61 85 109 ");
}

static void the_gun_quickens_to_18_ticks_from_level_four(void **state)
{
    Flight *flight = *state;
    const char *level =
        desk_format(flight->desk, "[%s]", enemy_at(flight, 0, "rock", (Point){20, 25}, ""));

    for (flight->def.start_wave = 3; flight->def.start_wave <= 4; flight->def.start_wave++) {
        flight_start_campaign(flight, 1, (const char *[]){level, level, level, level}, 4);
        flight_run_to(flight, 90);
        assert_string_equal(flight_ticks(flight, EVENT_ENEMY_HIT),
                            flight->def.start_wave == 3 ? "37 61 85 " : "37 55 73 ");
    }
}

static void the_gun_quickens_from_wave_91_in_endless_and_rhythm(void **state)
{
    Flight *flight = *state;

    flight->def.start_wave = 90;
    for (Mode mode = MODE_ENDLESS; mode <= MODE_RHYTHM; mode++) {
        flight_start_mode(flight, mode, 1);
        flight_await(flight, EVENT_WAVE_START);
        assert_int_equal(flight->scene->seats[0].gun_interval_ticks, 24);
        flight_kill_all(flight);
        assert_int_equal(flight_await(flight, EVENT_WAVE_START).value, 91);
        assert_int_equal(flight->scene->seats[0].gun_interval_ticks, 18);
    }
}

static void a_ships_shots_come_from_a_pool_of_21(void **state)
{
    Flight *flight = *state;
    Shots shots = {0};

    start_alone(flight);
    const Assets *assets = &flight->stages->assets;
    Terrain terrain = terrain_at(assets, 0);
    for (int i = 0; i < 30; i++) {
        gun_fire(&shots, flight->scene, assets, 0, world_pose(flight->world, 0), 0);
    }
    assert_int_equal(shots.count, 21);
    for (Tick tick = 1; tick <= GRID_WIDTH; tick++) {
        shots_advance(&shots, &terrain, tick);
    }
    assert_int_equal(shots.count, 0);
}

/* One enemy is straight above the ship, and a further one straight ahead. */
static BodyId first_struck(Flight *flight, const char *aim, uint8_t stick)
{
    flight_start_level(flight, 1, "{'aim':'%s','commands':[%s,%s]}", aim,
                       enemy_at(flight, 0, "rock", (Point){6, 6}, ""),
                       enemy_at(flight, 0, "rock", (Point){70, 25}, ""));
    flight->inputs[0].aim = stick;
    return flight_await(flight, EVENT_ENEMY_HIT).body;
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
    Flight *flight = *state;

    flight_start_level(
        flight, 1, "{'aim':'free','commands':[%s]}",
        enemy_at(flight, 0, "basic", (Point){60, 5}, "'path':[{'x':60,'y':48}],'speed':15"));
    flight_run_to(flight, APPEARS_TICK + 60);
    assert_int_equal(flight_count(flight, EVENT_KILL), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLIGHT_TEST(the_crown_sets_the_height_that_a_ship_flies_to),
        FLIGHT_TEST(speed_is_capped_equally_for_the_crown_the_keys_and_a_diagonal),
        FLIGHT_TEST(a_ship_stays_in_the_playfield_wherever_the_hud_is),
        FLIGHT_TEST(the_gun_fires_by_itself_every_24_ticks),
        FLIGHT_TEST(the_gun_quickens_to_18_ticks_from_level_four),
        FLIGHT_TEST(the_gun_quickens_from_wave_91_in_endless_and_rhythm),
        FLIGHT_TEST(a_ships_shots_come_from_a_pool_of_21),
        FLIGHT_TEST(free_aim_follows_the_stick_or_else_the_nearest_enemy),
        FLIGHT_TEST(a_level_without_free_aim_ignores_the_stick),
        FLIGHT_TEST(aiming_by_itself_the_gun_leads_a_moving_enemy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
