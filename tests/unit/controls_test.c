#include "client/controls/controls.h"
#include "tests/support/staged_view.h"
#include "tests/support/test.h"

enum { SHIP_Y = 24 };

typedef struct Player {
    StagedView staged;
    Controls controls;
} Player;

static int seat_player(void **state)
{
    Player *player = test_calloc(1, sizeof *player);
    stage_view(&player->staged);
    player->controls.settings.sensitivity = 1;
    controls_decide(&player->controls, &player->staged.view);
    *state = player;
    return 0;
}

static int unseat_player(void **state)
{
    test_free(*state);
    return 0;
}

static Input tick(Player *player)
{
    return controls_decide(&player->controls, &player->staged.view);
}

static void pass_ticks(Player *player, int count)
{
    for (int i = 0; i < count; i++) {
        tick(player);
    }
}

static void make(Player *player, GestureKind kind)
{
    controls_apply(&player->controls, (Gesture){.kind = kind});
}

static void turn(Player *player, float steps)
{
    controls_apply(&player->controls, (Gesture){GESTURE_TURN, .steps = steps});
}

static void steer(Player *player, uint8_t directions)
{
    controls_apply(&player->controls, (Gesture){GESTURE_STEER, .directions = directions});
}

static void point(Player *player, GestureKind kind, int x, int y)
{
    controls_apply(&player->controls, (Gesture){kind, .point = {x, y}});
}

static int target(Player *player)
{
    return tick(player).crown - 1;
}

static int ticks_with(Player *player, Button button)
{
    int count = 0;
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        count += (tick(player).buttons & button) != 0;
    }
    return count;
}

static void enter_phase(Player *player, Phase phase)
{
    player->staged.scene.run.phase = phase;
    pass_ticks(player, TICKS_PER_SECOND);
}

static void ten_tenths_of_a_step_equal_one_step(void **state)
{
    Player *player = *state;
    for (int i = 0; i < 10; i++) {
        turn(player, 0.1F);
        tick(player);
    }
    assert_int_equal(target(player), SHIP_Y + CROWN_PIXELS_PER_STEP);

    make(player, GESTURE_RELEASE_ALL);
    turn(player, 1);
    assert_int_equal(target(player), SHIP_Y + CROWN_PIXELS_PER_STEP);
}

static void sensitivity_and_invert_shape_a_turn(void **state)
{
    Player *player = *state;
    player->controls.settings = (CrownSettings){.sensitivity = 2, .invert = true};
    turn(player, 1);
    assert_int_equal(target(player), SHIP_Y - 2 * CROWN_PIXELS_PER_STEP);
}

static void momentum_never_puts_the_target_more_than_twelve_pixels_ahead(void **state)
{
    Player *player = *state;
    for (int i = 0; i < 50; i++) {
        turn(player, -1e30F);
        assert_int_equal(target(player), SHIP_Y - 12);
    }
    player->staged.view.ships[0].pose.position.y = SHIP_Y - 12;
    assert_int_equal(target(player), SHIP_Y - 12);

    turn(player, -50);
    assert_int_equal(target(player), HUD_HEIGHT);
}

static void reversing_cancels_the_target(void **state)
{
    Player *player = *state;
    turn(player, 4);
    tick(player);
    turn(player, -1);
    assert_int_equal(target(player), SHIP_Y - CROWN_PIXELS_PER_STEP);
}

static void up_and_down_cancel_the_target_but_sideways_keeps_it(void **state)
{
    Player *player = *state;
    turn(player, 4);
    steer(player, BUTTON_RIGHT);
    assert_int_equal(target(player), SHIP_Y + 12);

    steer(player, BUTTON_UP);
    tick(player);
    steer(player, 0);
    assert_int_equal(tick(player).crown, 0);
}

static void a_tap_between_two_ticks_still_moves_the_ship(void **state)
{
    steer(*state, BUTTON_LEFT);
    steer(*state, 0);
    assert_int_equal(ticks_with(*state, BUTTON_LEFT), 1);
}

static void a_press_is_held_for_five_ticks(void **state)
{
    make(*state, GESTURE_ACT);
    assert_int_equal(ticks_with(*state, BUTTON_SPECIAL), 5);
    make(*state, GESTURE_SHIFT);
    assert_int_equal(ticks_with(*state, BUTTON_SHIFT), 5);
}

static void a_long_swipe_fires_once(void **state)
{
    Player *player = *state;
    for (int swipe = 0; swipe < 2; swipe++) {
        int fired_ticks = 0;
        for (int i = 0; i < 100; i++) {
            controls_apply(&player->controls, (Gesture){GESTURE_SWIPE, .steps = 0.3F});
            fired_ticks += (tick(player).buttons & BUTTON_SPECIAL) != 0;
        }
        assert_int_equal(fired_ticks, 5);
        pass_ticks(player, TICKS_PER_SECOND);
    }
}

/* `script` has a letter for each 100 ms: a turn, a sideways notch, or neither. */
static bool scrolling_fires(Player *player, const char *script)
{
    bool fired = false;

    for (; *script != '\0'; script++) {
        if (*script != '.') {
            controls_apply(&player->controls,
                           (Gesture){*script == 't' ? GESTURE_TURN : GESTURE_SWIPE, .steps = 1});
        }
        for (int i = 0; i < TICKS_PER_SECOND / 10; i++) {
            fired |= (tick(player).buttons & BUTTON_SPECIAL) != 0;
        }
    }
    pass_ticks(player, TICKS_PER_SECOND);
    return fired;
}

static void stray_sideways_notches_in_a_scroll_fire_nothing(void **state)
{
    assert_false(scrolling_fires(*state, "tttsttt..."));
    assert_false(scrolling_fires(*state, "t..s..t..."));
    assert_false(scrolling_fires(*state, "tststststs..."));
    assert_false(scrolling_fires(*state, "sttt..."));
    assert_false(scrolling_fires(*state, "tttss..."));
    assert_true(scrolling_fires(*state, "s..."));
    assert_true(scrolling_fires(*state, "tttsss"));
}

static void losing_focus_stops_the_ship(void **state)
{
    steer(*state, BUTTON_RIGHT);
    turn(*state, 3);
    make(*state, GESTURE_RELEASE_ALL);

    Input input = tick(*state);
    assert_int_equal(input.buttons, 0);
    assert_int_equal(input.crown, 0);
}

static void the_one_button_toggles_ready_until_play_starts(void **state)
{
    enter_phase(*state, PHASE_WAITING);
    for (int press = 1; press <= 3; press++) {
        make(*state, GESTURE_ACT);
        assert_int_equal(tick(*state).buttons, press % 2 == 1 ? BUTTON_READY : 0);
    }
    assert_int_equal(ticks_with(*state, BUTTON_READY), TICKS_PER_SECOND);

    enter_phase(*state, PHASE_PLAYING);
    assert_int_equal(tick(*state).buttons, 0);
}

static void a_pause_is_asked_for_while_a_menu_is_open(void **state)
{
    Player *player = *state;
    player->controls.asking_pause = true;
    player->staged.view.paused = true;
    make(player, GESTURE_ACT);
    assert_int_equal(ticks_with(player, BUTTON_PAUSE), TICKS_PER_SECOND);

    player->controls.asking_pause = false;
    player->staged.view.paused = false;
    assert_int_equal(tick(player).buttons, 0);
}

static void the_crown_and_one_button_buy_until_the_status_shows_it(void **state)
{
    Player *player = *state;
    enter_phase(player, PHASE_SHOP);
    turn(player, 1 + SHOP_SPREAD);
    make(player, GESTURE_ACT);
    pass_ticks(player, 10);

    Input input = tick(player);
    assert_int_equal(input.buy_item, SHOP_SPREAD);
    assert_int_equal(input.buy_level, 1);
    assert_int_equal(input.crown, 0);

    player->staged.scene.seats[0].shop_levels = 1 << (4 * SHOP_SPREAD);
    assert_int_equal(tick(player).buy_level, 0);
    make(player, GESTURE_ACT);
    assert_int_equal(tick(player).buy_level, 2);

    turn(player, -20);
    make(player, GESTURE_ACT);
    assert_int_equal(tick(player).buttons, BUTTON_READY);
}

static void an_order_that_is_not_met_ends_after_a_second(void **state)
{
    enter_phase(*state, PHASE_SHOP);
    steer(*state, BUTTON_DOWN);
    steer(*state, 0);
    make(*state, GESTURE_ACT);
    pass_ticks(*state, TICKS_PER_SECOND - 1);

    assert_int_equal(tick(*state).buy_level, 1);
    assert_int_equal(tick(*state).buy_level, 0);
}

static void a_held_key_runs_down_the_shop(void **state)
{
    Player *player = *state;
    enter_phase(player, PHASE_SHOP);
    steer(player, BUTTON_DOWN);
    pass_ticks(player, 10);
    assert_int_equal(player->controls.shopping.row, 1);
    pass_ticks(player, 2 * TICKS_PER_SECOND);
    assert_int_equal(player->controls.shopping.row, SHOP_ITEM_COUNT);
}

static void a_press_meant_for_the_last_enemy_does_nothing_in_the_shop(void **state)
{
    Player *player = *state;
    player->staged.scene.run.phase = PHASE_SHOP;
    player->staged.scene.run.wave_from = player->staged.view.tick;
    make(player, GESTURE_ACT);
    assert_int_equal(tick(player).buttons, 0);
}

static void aim_is_automatic_unless_the_pointer_is_really_used(void **state)
{
    Player *player = *state;
    player->staged.assets.free_aim = true;
    point(player, GESTURE_POINT, 8, 30);
    point(player, GESTURE_POINT, 10, 32);
    assert_int_equal(tick(player).aim, 0);

    point(player, GESTURE_POINT, 8, 46);
    assert_int_equal(tick(player).aim, 1 + ANGLE_DOWN / 4);
    pass_ticks(player, 5 * TICKS_PER_SECOND);
    assert_int_equal(tick(player).aim, 0);
}

static void the_second_stick_aims_while_it_leans(void **state)
{
    Player *player = *state;
    point(player, GESTURE_TILT, 127, -1);
    assert_int_equal(tick(player).aim, 0);

    player->staged.assets.free_aim = true;
    assert_int_equal(tick(player).aim, 1 + ANGLE_RIGHT / 4);
    point(player, GESTURE_TILT, 0, 0);
    assert_int_equal(tick(player).aim, 0);
}

#define PLAYER_TEST(name) cmocka_unit_test_setup_teardown(name, seat_player, unseat_player)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(ten_tenths_of_a_step_equal_one_step),
        PLAYER_TEST(sensitivity_and_invert_shape_a_turn),
        PLAYER_TEST(momentum_never_puts_the_target_more_than_twelve_pixels_ahead),
        PLAYER_TEST(reversing_cancels_the_target),
        PLAYER_TEST(up_and_down_cancel_the_target_but_sideways_keeps_it),
        PLAYER_TEST(a_tap_between_two_ticks_still_moves_the_ship),
        PLAYER_TEST(a_press_is_held_for_five_ticks),
        PLAYER_TEST(a_long_swipe_fires_once),
        PLAYER_TEST(stray_sideways_notches_in_a_scroll_fire_nothing),
        PLAYER_TEST(losing_focus_stops_the_ship),
        PLAYER_TEST(the_one_button_toggles_ready_until_play_starts),
        PLAYER_TEST(a_pause_is_asked_for_while_a_menu_is_open),
        PLAYER_TEST(the_crown_and_one_button_buy_until_the_status_shows_it),
        PLAYER_TEST(an_order_that_is_not_met_ends_after_a_second),
        PLAYER_TEST(a_held_key_runs_down_the_shop),
        PLAYER_TEST(a_press_meant_for_the_last_enemy_does_nothing_in_the_shop),
        PLAYER_TEST(aim_is_automatic_unless_the_pointer_is_really_used),
        PLAYER_TEST(the_second_stick_aims_while_it_leans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
