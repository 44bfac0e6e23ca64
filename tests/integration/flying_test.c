/* The real client in a game, on the test's own time. */
#include "client/controls/crown.h"
#include "client/sdl/touch.h"
#include "tests/support/cockpit.h"

#include <stdlib.h>

static const ShipView *ship(const Cockpit *cockpit)
{
    return &cockpit_view(cockpit)->ships[cockpit_view(cockpit)->seat];
}

static Point place(const Cockpit *cockpit)
{
    return ship(cockpit)->pose.position;
}

static SeatStatus status(const Cockpit *cockpit)
{
    return cockpit_view(cockpit)->scene->seats[cockpit_view(cockpit)->seat];
}

static Cockpit *take_off(void **state, const char *level)
{
    Cockpit *cockpit = *state;

    cockpit_host(cockpit, level);
    cockpit_join(cockpit, (JoinDef){0});
    UNTIL(cockpit, ship(cockpit)->visible);
    cockpit_pass_ms(cockpit, 500);
    return cockpit;
}

/* How far down the ship goes, on what has been queued. */
static int descent(Cockpit *cockpit)
{
    int from = place(cockpit).y;

    cockpit_pass_ms(cockpit, 600);
    return place(cockpit).y - from;
}

static void ten_wheel_steps_of_a_tenth_equal_one_whole_step(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);

    push_wheel(1);
    assert_int_equal(descent(cockpit), CROWN_PIXELS_PER_STEP);
    for (int frames_apart = 0; frames_apart <= 5; frames_apart += 5) {
        int from = place(cockpit).y;
        for (int i = 0; i < 10; i++) {
            push_wheel(0.1F);
            cockpit_pass_ms(cockpit, frames_apart * 16);
        }
        cockpit_pass_ms(cockpit, 600);
        assert_int_equal(place(cockpit).y - from, CROWN_PIXELS_PER_STEP);
    }
}

static void a_trackpads_momentum_does_not_run_the_ship_away(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);
    float steps = 12;

    push_key(SDL_SCANCODE_UP, SDL_PRESSED);
    cockpit_pass_ms(cockpit, 1000);
    push_key(SDL_SCANCODE_UP, SDL_RELEASED);
    cockpit_step(cockpit);
    int top = place(cockpit).y;

    /* A flick of 40 steps, which adds up to three times the field's height. */
    for (int frame = 0; frame < 15; frame++) {
        push_wheel(steps);
        cockpit_step(cockpit);
        steps *= 0.7F;
    }
    assert_in_range(descent(cockpit), 1, CROWN_LEAD_MAX);
    assert_in_range(place(cockpit).y - top, CROWN_LEAD_MAX, PLAYFIELD_HEIGHT * 3 / 4);

    /* The least turn back ends it. */
    push_wheel(-30);
    cockpit_step(cockpit);
    push_wheel(0.05F);
    assert_true(abs(descent(cockpit)) <= 1);
}

typedef struct Pace {
    int pixels, packets;
} Pace;

static Pace pace_at(Cockpit *cockpit, int frames_per_second)
{
    enum { MEASURED_MS = 4000, CROSSING_MS = 1000 };
    Pace pace = {0};

    cockpit->frames_per_second = frames_per_second;
    push_key(SDL_SCANCODE_LEFT, SDL_PRESSED);
    cockpit_pass_ms(cockpit, 2000);
    push_key(SDL_SCANCODE_LEFT, SDL_RELEASED);
    cockpit_pass_ms(cockpit, 100);

    cockpit->booth.unreliable_packets = 0;
    int from = place(cockpit).x;
    push_key(SDL_SCANCODE_RIGHT, SDL_PRESSED);
    cockpit_pass_ms(cockpit, CROSSING_MS - 1);
    push_key(SDL_SCANCODE_RIGHT, SDL_RELEASED);
    cockpit_pass_ms(cockpit, MEASURED_MS - CROSSING_MS);
    pace.pixels = place(cockpit).x - from;
    pace.packets = cockpit->booth.unreliable_packets;
    print_message("At %d frames a second: %d pixels in 1 s, %d packets in 4 s\n", frames_per_second,
                  pace.pixels, pace.packets);
    return pace;
}

static void speed_and_packet_rate_are_the_same_at_any_frame_rate(void **state)
{
    static const int rates[] = {30, 60, 144, 240};
    Cockpit *cockpit = take_off(state, EMPTY_SKY);
    int speed = (int)(status(cockpit).speed / SPEED_ONE);

    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Pace pace = pace_at(cockpit, rates[i]);
        assert_in_range(pace.pixels, speed - 1, speed + 1);
        assert_in_range(pace.packets, 4 * 30 - 1, 4 * 30 + 1);
    }
    assert_int_equal(client_stats(shell_client(app_shell(cockpit->app))).desyncs, 0);
}

static void meet_an_enemy(Cockpit *cockpit)
{
    uint32_t lives = status(cockpit).lives;

    cockpit->heaviest_rumble = 0;
    UNTIL(cockpit, status(cockpit).lives < lives);
    cockpit_pass_ms(cockpit, 100);
}

static void a_gamepad_rumbles_at_a_hit_unless_haptics_are_off(void **state)
{
    Cockpit *cockpit = take_off(
        state, "[" ENEMY_AT(5, 30, 22) "," ENEMY_AT(11, 30, 22) "," ENEMY_AT(600, 84, 24) "]");

    cockpit_plug_in_pad(cockpit);
    cockpit_pass_ms(cockpit, 1000);
    assert_int_equal(cockpit->heaviest_rumble, 0);
    meet_an_enemy(cockpit);
    assert_int_equal(cockpit->heaviest_rumble, UINT16_MAX);

    cockpit_settings(cockpit)->haptics = false;
    meet_an_enemy(cockpit);
    assert_int_equal(cockpit->heaviest_rumble, 0);
}

static void assert_ship_stops_at(Cockpit *cockpit, void (*mishap)(Cockpit *cockpit))
{
    int from = place(cockpit).x;

    cockpit_pass_ms(cockpit, 200);
    assert_true(place(cockpit).x > from);
    mishap(cockpit);
    cockpit_pass_ms(cockpit, 100);
    from = place(cockpit).x;
    cockpit_pass_ms(cockpit, 500);
    assert_int_equal(place(cockpit).x, from);
}

static void lose_focus(Cockpit *cockpit)
{
    (void)cockpit;
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
}

static void unplug(Cockpit *cockpit)
{
    (void)cockpit;
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
}

static void losing_focus_or_a_gamepad_stops_the_ship(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);

    push_key(SDL_SCANCODE_D, SDL_PRESSED);
    assert_ship_stops_at(cockpit, lose_focus);
    cockpit_plug_in_pad(cockpit);
    SDL_JoystickSetVirtualAxis(cockpit->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    assert_ship_stops_at(cockpit, unplug);
}

static void touch_buttons_share_the_crowns_sensitivity_and_direction(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);
    Point button = box_centre(touch_button_box(TOUCH_DOWN));

    push_finger(SDL_FINGERDOWN, button);
    push_finger(SDL_FINGERUP, button);
    assert_int_equal(descent(cockpit), CROWN_PIXELS_PER_STEP);
    assert_true(app_contents(cockpit->app)->shows_buttons);

    cockpit_settings(cockpit)->sensitivity_percent = 200;
    cockpit_settings(cockpit)->invert = true;
    push_finger(SDL_FINGERDOWN, button);
    push_finger(SDL_FINGERUP, button);
    assert_int_equal(descent(cockpit), -2 * CROWN_PIXELS_PER_STEP);
    push_wheel(1);
    assert_int_equal(descent(cockpit), -2 * CROWN_PIXELS_PER_STEP);
}

static void swipe(Cockpit *cockpit, int from_x, int step)
{
    push_finger(SDL_FINGERDOWN, (Point){from_x, 20});
    for (int i = 1; i <= 10; i++) {
        push_finger(i < 10 ? SDL_FINGERMOTION : SDL_FINGERUP, (Point){from_x + i * step, 20});
        cockpit_pass_ms(cockpit, 50);
    }
    cockpit_pass_ms(cockpit, 1000);
}

static void only_a_swipe_to_the_right_fires_the_special_weapon_and_only_once(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);
    uint32_t count = status(cockpit).special_count;

    swipe(cockpit, 70, -5);
    assert_int_equal(status(cockpit).special_count, count);
    swipe(cockpit, 10, 5);
    assert_int_equal(status(cockpit).special_count, count - 1);
}

static void the_pause_menu_holds_a_lone_players_run(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);

    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    UNTIL(cockpit, cockpit_shows(cockpit, "Paused"));
    Tick tick = cockpit_view(cockpit)->tick;
    cockpit_pass_ms(cockpit, 2000);
    assert_int_equal(cockpit_view(cockpit)->tick, tick);

    cockpit_choose(cockpit, "Resume");
    UNTIL(cockpit, cockpit_view(cockpit)->tick - tick > TICKS_PER_SECOND);

    /* The one button reaches the menu too, by being held. */
    SDL_PushEvent(&(SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    UNTIL(cockpit, cockpit_shows(cockpit, "Paused"));
    cockpit_choose(cockpit, "Leave");
    assert_true(cockpit_shows(cockpit, "Play here"));
    assert_int_equal(lobby_status(cockpit->booth.lobby).players, 0);
}

static void the_controls_are_hinted_on_first_play_only(void **state)
{
    Cockpit *cockpit = take_off(state, EMPTY_SKY);

    assert_true(cockpit_shows(cockpit, "Scroll to fly"));
    UNTIL(cockpit, cockpit_settings(cockpit)->has_played);
    cockpit_quit(cockpit);
    cockpit_join(cockpit, (JoinDef){0});
    for (int i = 0; i < 10; i++) {
        cockpit_pass_ms(cockpit, 300);
        assert_false(cockpit_shows(cockpit, "Scroll to fly"));
    }
}

static int count_flips(Cockpit *cockpit, int seconds)
{
    int flips = 0;

    for (int frame = 0; frame < seconds * cockpit->frames_per_second; frame++) {
        bool was_dark = cockpit_frame(cockpit)->dark;
        cockpit_step(cockpit);
        flips += cockpit_frame(cockpit)->dark != was_dark;
    }
    return flips;
}

static void a_level_that_strobes_is_held_to_three_flashes_a_second(void **state)
{
    enum { SECONDS = 4, CHANGES = 300 };
    Cockpit *cockpit = *state;
    const char *level = "[";

    for (int i = 0; i < CHANGES; i++) {
        level = venue_format(cockpit->venue,
                             "%s{\"type\":\"SetTheme\",\"timestamp\":%d.%02d,\"theme\":\"%s\"},",
                             level, i / 20, i % 20 * 5, i % 2 == 0 ? "dark" : "light");
    }
    take_off(state, venue_format(cockpit->venue, "%s" ENEMY_AT(600, 84, 24) "]", level));
    /* A flash is there and back. */
    assert_in_range(count_flips(cockpit, SECONDS), SECONDS, 2 * 3 * SECONDS);
    cockpit_settings(cockpit)->reduced_flashing = true;
    assert_in_range(count_flips(cockpit, SECONDS), 1, SECONDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COCKPIT_TEST(ten_wheel_steps_of_a_tenth_equal_one_whole_step),
        COCKPIT_TEST(a_trackpads_momentum_does_not_run_the_ship_away),
        COCKPIT_TEST(speed_and_packet_rate_are_the_same_at_any_frame_rate),
        COCKPIT_TEST(a_gamepad_rumbles_at_a_hit_unless_haptics_are_off),
        COCKPIT_TEST(losing_focus_or_a_gamepad_stops_the_ship),
        COCKPIT_TEST(touch_buttons_share_the_crowns_sensitivity_and_direction),
        COCKPIT_TEST(only_a_swipe_to_the_right_fires_the_special_weapon_and_only_once),
        COCKPIT_TEST(the_pause_menu_holds_a_lone_players_run),
        COCKPIT_TEST(the_controls_are_hinted_on_first_play_only),
        COCKPIT_TEST(a_level_that_strobes_is_held_to_three_flashes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
