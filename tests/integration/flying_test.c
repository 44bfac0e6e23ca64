/* The real client in a game, on the test's own time. */
#include "client/controls/crown.h"
#include "client/sdl/touch.h"
#include "tests/support/client_fixture.h"

#include <stdlib.h>

static const ShipView *ship(const ClientFixture *ui)
{
    return &client_fixture_view(ui)->ships[client_fixture_view(ui)->seat];
}

static Point place(const ClientFixture *ui)
{
    return ship(ui)->pose.position;
}

static SeatStatus status(const ClientFixture *ui)
{
    return client_fixture_view(ui)->scene->seats[client_fixture_view(ui)->seat];
}

static ClientFixture *start_flying(void **state, const char *level)
{
    ClientFixture *ui = *state;

    client_fixture_host(ui, level);
    client_fixture_join(ui, (JoinDef){0});
    UNTIL(ui, ship(ui)->visible);
    client_fixture_pass_ms(ui, 500);
    return ui;
}

/* How far down the ship goes, on what has been queued. */
static int descent(ClientFixture *ui)
{
    int from = place(ui).y;

    client_fixture_pass_ms(ui, 600);
    return place(ui).y - from;
}

static void ten_wheel_steps_of_a_tenth_equal_one_whole_step(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);

    push_wheel(1);
    assert_int_equal(descent(ui), CROWN_PIXELS_PER_STEP);
    for (int frames_apart = 0; frames_apart <= 5; frames_apart += 5) {
        int from = place(ui).y;
        for (int i = 0; i < 10; i++) {
            push_wheel(0.1F);
            client_fixture_pass_ms(ui, frames_apart * 16);
        }
        client_fixture_pass_ms(ui, 600);
        assert_int_equal(place(ui).y - from, CROWN_PIXELS_PER_STEP);
    }
}

static void a_trackpads_momentum_does_not_run_the_ship_away(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);
    float steps = 12;

    push_key(SDL_SCANCODE_UP, SDL_PRESSED);
    client_fixture_pass_ms(ui, 1000);
    push_key(SDL_SCANCODE_UP, SDL_RELEASED);
    client_fixture_step(ui);
    int top = place(ui).y;

    /* A flick of 40 steps, which adds up to three times the field's height. */
    for (int frame = 0; frame < 15; frame++) {
        push_wheel(steps);
        client_fixture_step(ui);
        steps *= 0.7F;
    }
    assert_in_range(descent(ui), 1, CROWN_LEAD_MAX);
    assert_in_range(place(ui).y - top, CROWN_LEAD_MAX, PLAYFIELD_HEIGHT * 3 / 4);

    /* The least turn back ends it. */
    push_wheel(-30);
    client_fixture_step(ui);
    push_wheel(0.05F);
    assert_true(abs(descent(ui)) <= 1);
}

typedef struct FlightRates {
    int pixels, packets;
} FlightRates;

static FlightRates rates_at(ClientFixture *ui, int frames_per_second)
{
    enum { MEASURED_MS = 4000, CROSSING_MS = 1000 };
    FlightRates measured = {0};

    ui->frames_per_second = frames_per_second;
    push_key(SDL_SCANCODE_LEFT, SDL_PRESSED);
    client_fixture_pass_ms(ui, 2000);
    push_key(SDL_SCANCODE_LEFT, SDL_RELEASED);
    client_fixture_pass_ms(ui, 100);

    ui->udp.unreliable_packets = 0;
    int from = place(ui).x;
    push_key(SDL_SCANCODE_RIGHT, SDL_PRESSED);
    client_fixture_pass_ms(ui, CROSSING_MS - 1);
    push_key(SDL_SCANCODE_RIGHT, SDL_RELEASED);
    client_fixture_pass_ms(ui, MEASURED_MS - CROSSING_MS);
    measured.pixels = place(ui).x - from;
    measured.packets = ui->udp.unreliable_packets;
    print_message("At %d frames a second: %d pixels in 1 s, %d packets in 4 s\n", frames_per_second,
                  measured.pixels, measured.packets);
    return measured;
}

static void speed_and_packet_rate_are_the_same_at_any_frame_rate(void **state)
{
    static const int rates[] = {30, 60, 144, 240};
    ClientFixture *ui = start_flying(state, EMPTY_SKY);
    int speed = (int)(status(ui).speed / SPEED_ONE);

    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        FlightRates measured = rates_at(ui, rates[i]);
        assert_in_range(measured.pixels, speed - 1, speed + 1);
        assert_in_range(measured.packets, 4 * 30 - 1, 4 * 30 + 1);
    }
    assert_int_equal(client_stats(shell_client(app_shell(ui->app))).desyncs, 0);
}

static void meet_an_enemy(ClientFixture *ui)
{
    uint32_t lives = status(ui).lives;

    ui->heaviest_rumble = 0;
    UNTIL(ui, status(ui).lives < lives);
    client_fixture_pass_ms(ui, 100);
}

static void a_gamepad_rumbles_at_a_hit_unless_haptics_are_off(void **state)
{
    ClientFixture *ui = start_flying(
        state, "[" ENEMY_AT(5, 30, 22) "," ENEMY_AT(11, 30, 22) "," ENEMY_AT(600, 84, 24) "]");

    client_fixture_plug_in_pad(ui);
    client_fixture_pass_ms(ui, 1000);
    assert_int_equal(ui->heaviest_rumble, 0);
    meet_an_enemy(ui);
    assert_int_equal(ui->heaviest_rumble, UINT16_MAX);

    client_fixture_settings(ui)->haptics = false;
    meet_an_enemy(ui);
    assert_int_equal(ui->heaviest_rumble, 0);
}

static void assert_ship_stops_at(ClientFixture *ui, void (*mishap)(ClientFixture *ui))
{
    int from = place(ui).x;

    client_fixture_pass_ms(ui, 200);
    assert_true(place(ui).x > from);
    mishap(ui);
    client_fixture_pass_ms(ui, 100);
    from = place(ui).x;
    client_fixture_pass_ms(ui, 500);
    assert_int_equal(place(ui).x, from);
}

static void lose_focus(ClientFixture *ui)
{
    (void)ui;
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
}

static void unplug(ClientFixture *ui)
{
    (void)ui;
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
}

static void losing_focus_or_a_gamepad_stops_the_ship(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);

    push_key(SDL_SCANCODE_D, SDL_PRESSED);
    assert_ship_stops_at(ui, lose_focus);
    client_fixture_plug_in_pad(ui);
    SDL_JoystickSetVirtualAxis(ui->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    assert_ship_stops_at(ui, unplug);
}

static void touch_buttons_share_the_crowns_sensitivity_and_direction(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);
    Point button = box_centre(touch_button_box(TOUCH_DOWN));

    push_finger(SDL_FINGERDOWN, button);
    push_finger(SDL_FINGERUP, button);
    assert_int_equal(descent(ui), CROWN_PIXELS_PER_STEP);
    assert_true(app_contents(ui->app)->shows_buttons);

    client_fixture_settings(ui)->sensitivity_percent = 200;
    client_fixture_settings(ui)->invert = true;
    push_finger(SDL_FINGERDOWN, button);
    push_finger(SDL_FINGERUP, button);
    assert_int_equal(descent(ui), -2 * CROWN_PIXELS_PER_STEP);
    push_wheel(1);
    assert_int_equal(descent(ui), -2 * CROWN_PIXELS_PER_STEP);
}

static void swipe(ClientFixture *ui, int from_x, int step)
{
    push_finger(SDL_FINGERDOWN, (Point){from_x, 20});
    for (int i = 1; i <= 10; i++) {
        push_finger(i < 10 ? SDL_FINGERMOTION : SDL_FINGERUP, (Point){from_x + i * step, 20});
        client_fixture_pass_ms(ui, 50);
    }
    client_fixture_pass_ms(ui, 1000);
}

static void only_a_swipe_to_the_right_fires_the_special_weapon_and_only_once(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);
    uint32_t count = status(ui).special_count;

    swipe(ui, 70, -5);
    assert_int_equal(status(ui).special_count, count);
    swipe(ui, 10, 5);
    assert_int_equal(status(ui).special_count, count - 1);
}

static void the_pause_menu_holds_a_lone_players_run(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);

    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    UNTIL(ui, client_fixture_shows(ui, "Resume"));
    assert_true(client_fixture_shows(ui, "Paused"));
    assert_false(client_fixture_says(ui, "Not paused"));
    UNTIL(ui, client_fixture_view(ui)->paused);
    Tick tick = client_fixture_view(ui)->tick;
    client_fixture_pass_ms(ui, 2000);
    assert_int_equal(client_fixture_view(ui)->tick, tick);

    client_fixture_choose(ui, "Resume");
    UNTIL(ui, client_fixture_view(ui)->tick - tick > TICKS_PER_SECOND);

    /* The one button reaches the menu too, by being held. */
    SDL_PushEvent(&(SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    UNTIL(ui, client_fixture_shows(ui, "Paused"));
    client_fixture_choose(ui, "Leave");
    assert_true(client_fixture_shows(ui, "Play here"));
    assert_int_equal(lobby_status(ui->udp.lobby).players, 0);
}

static void the_controls_are_hinted_on_first_play_only(void **state)
{
    ClientFixture *ui = start_flying(state, EMPTY_SKY);

    assert_true(client_fixture_shows(ui, "Scroll to fly"));
    UNTIL(ui, client_fixture_settings(ui)->has_played);
    client_fixture_quit(ui);
    client_fixture_join(ui, (JoinDef){0});
    for (int i = 0; i < 10; i++) {
        client_fixture_pass_ms(ui, 300);
        assert_false(client_fixture_shows(ui, "Scroll to fly"));
    }
}

static int count_flips(ClientFixture *ui, int seconds)
{
    int flips = 0;

    for (int frame = 0; frame < seconds * ui->frames_per_second; frame++) {
        bool was_dark = client_fixture_frame(ui)->dark;
        client_fixture_step(ui);
        flips += client_fixture_frame(ui)->dark != was_dark;
    }
    return flips;
}

static void a_level_that_strobes_is_held_to_three_flashes_a_second(void **state)
{
    enum { SECONDS = 4, CHANGES = 300 };
    ClientFixture *ui = *state;
    const char *level = "[";

    for (int i = 0; i < CHANGES; i++) {
        level = server_fixture_format(
            ui->fixture, "%s{\"type\":\"SetTheme\",\"timestamp\":%d.%02d,\"theme\":\"%s\"},", level,
            i / 20, i % 20 * 5, i % 2 == 0 ? "dark" : "light");
    }
    start_flying(state, server_fixture_format(ui->fixture, "%s" ENEMY_AT(600, 84, 24) "]", level));
    /* A flash is there and back. */
    assert_in_range(count_flips(ui, SECONDS), SECONDS, 2 * 3 * SECONDS);
    client_fixture_settings(ui)->reduced_flashing = true;
    assert_in_range(count_flips(ui, SECONDS), 1, SECONDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(ten_wheel_steps_of_a_tenth_equal_one_whole_step),
        CLIENT_FIXTURE_TEST(a_trackpads_momentum_does_not_run_the_ship_away),
        CLIENT_FIXTURE_TEST(speed_and_packet_rate_are_the_same_at_any_frame_rate),
        CLIENT_FIXTURE_TEST(a_gamepad_rumbles_at_a_hit_unless_haptics_are_off),
        CLIENT_FIXTURE_TEST(losing_focus_or_a_gamepad_stops_the_ship),
        CLIENT_FIXTURE_TEST(touch_buttons_share_the_crowns_sensitivity_and_direction),
        CLIENT_FIXTURE_TEST(only_a_swipe_to_the_right_fires_the_special_weapon_and_only_once),
        CLIENT_FIXTURE_TEST(the_pause_menu_holds_a_lone_players_run),
        CLIENT_FIXTURE_TEST(the_controls_are_hinted_on_first_play_only),
        CLIENT_FIXTURE_TEST(a_level_that_strobes_is_held_to_three_flashes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
