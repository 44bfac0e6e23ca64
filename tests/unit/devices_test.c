#include "client/sdl/devices.h"
#include "shared/input.h"
#include "tests/support/test.h"

enum { SCALE = 4 };

typedef struct DevicesFixture {
    Window *window;
    Settings settings;
    Devices devices;
    Gesture last;
} DevicesFixture;

/* Returns how many gestures the waiting events made. */
static int take_events(DevicesFixture *fixture)
{
    int count = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        Gesture gesture;
        if (devices_translate(&fixture->devices, fixture->window, &event, &gesture)) {
            fixture->last = gesture;
            count++;
        }
    }
    return count;
}

static int set_up(void **state)
{
    DevicesFixture *fixture = test_calloc(1, sizeof *fixture);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    fixture->settings = settings_defaults();
    fixture->settings.scale = SCALE;
    fixture->devices.keys = fixture->settings.keys;
    assert_true(window_start_video());
    fixture->window = window_open(&fixture->settings);
    assert_non_null(fixture->window);
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    take_events(fixture);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    DevicesFixture *fixture = *state;
    devices_close(&fixture->devices);
    window_close(fixture->window);
    SDL_Quit();
    test_free(fixture);
    return 0;
}

static int push(DevicesFixture *fixture, SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
    return take_events(fixture);
}

static SDL_Event key(SDL_Scancode scancode, Uint8 key_state)
{
    return (SDL_Event){.key = {.type = key_state == SDL_PRESSED ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = key_state,
                               .keysym.scancode = scancode}};
}

static void a_direction_is_held_until_its_last_key_is_let_go(void **state)
{
    DevicesFixture *fixture = *state;
    push(fixture, key(SDL_SCANCODE_W, SDL_PRESSED));
    push(fixture, key(SDL_SCANCODE_UP, SDL_PRESSED));
    push(fixture, key(SDL_SCANCODE_W, SDL_RELEASED));
    assert_int_equal(fixture->last.directions, BUTTON_UP);
    push(fixture, key(SDL_SCANCODE_UP, SDL_RELEASED));
    assert_int_equal(fixture->last.directions, 0);
}

static void a_held_key_acts_once(void **state)
{
    SDL_Event space = key(SDL_SCANCODE_SPACE, SDL_PRESSED);
    assert_int_equal(push(*state, space), 1);
    space.key.repeat = 1;
    assert_int_equal(push(*state, space), 0);
    assert_int_equal(push(*state, key(SDL_SCANCODE_SPACE, SDL_RELEASED)), 0);
}

static SDL_Event left_button(Uint8 button_state)
{
    return (SDL_Event){
        .button = {button_state == SDL_PRESSED ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .button = SDL_BUTTON_LEFT, .state = button_state}};
}

static void a_click_acts_and_a_held_one_only_pauses(void **state)
{
    DevicesFixture *fixture = *state;

    assert_int_equal(push(fixture, left_button(SDL_PRESSED)), 0);
    assert_int_equal(push(fixture, left_button(SDL_RELEASED)), 1);
    assert_int_equal(fixture->last.kind, GESTURE_ACT);

    assert_int_equal(push(fixture, left_button(SDL_PRESSED)), 0);
    devices_prepare(&fixture->devices, INPUT_FLYING, 1000000);
    assert_true(devices_poll(&fixture->devices, &fixture->last));
    assert_int_equal(fixture->last.kind, GESTURE_PAUSE);
    assert_int_equal(push(fixture, left_button(SDL_RELEASED)), 0);

    /* The click on Resume ends in flight. */
    devices_prepare(&fixture->devices, INPUT_MENU, 2000000);
    assert_int_equal(push(fixture, left_button(SDL_PRESSED)), 1);
    devices_prepare(&fixture->devices, INPUT_FLYING, 2000000);
    assert_int_equal(push(fixture, left_button(SDL_RELEASED)), 0);
}

static void a_turn_during_a_hold_calls_off_the_pause(void **state)
{
    DevicesFixture *fixture = *state;

    push(fixture, left_button(SDL_PRESSED));
    devices_prepare(&fixture->devices, INPUT_FLYING, 400000);
    assert_true(devices_poll(&fixture->devices, &fixture->last));
    assert_int_equal(fixture->last.kind, GESTURE_HOLD);
    push(fixture, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = -1}});
    devices_prepare(&fixture->devices, INPUT_FLYING, 5000000);
    assert_false(devices_poll(&fixture->devices, &fixture->last));
    assert_int_equal(push(fixture, left_button(SDL_RELEASED)), 1);
    assert_int_equal(fixture->last.kind, GESTURE_ACT);
}

static void digits_and_spare_pad_buttons_signal_unless_they_are_bound(void **state)
{
    DevicesFixture *fixture = *state;

    assert_int_equal(push(fixture, key(SDL_SCANCODE_3, SDL_PRESSED)), 1);
    assert_int_equal(fixture->last.kind, GESTURE_SIGNAL);
    assert_int_equal(fixture->last.signal, SIGNAL_THANKS);
    assert_int_equal(push(fixture, key(SDL_SCANCODE_3, SDL_RELEASED)), 0);
    push(fixture,
         (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_X,
                                 .state = SDL_PRESSED}});
    assert_int_equal(fixture->last.signal, SIGNAL_HELP);

    fixture->settings.keys[ACTION_SHIFT] = SDL_SCANCODE_1;
    push(fixture, key(SDL_SCANCODE_1, SDL_PRESSED));
    assert_int_equal(fixture->last.kind, GESTURE_SHIFT);
}

static void a_slanted_scroll_is_a_turn_or_a_swipe_and_never_both(void **state)
{
    DevicesFixture *fixture = *state;
    push(fixture, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseX = 0.25F, .preciseY = 0.5F}});
    assert_int_equal(fixture->last.kind, GESTURE_TURN);
    assert_true(fixture->last.steps == -0.5F);

    assert_int_equal(
        push(fixture, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseX = 1, .preciseY = 0.25F}}), 1);
    assert_int_equal(fixture->last.kind, GESTURE_SWIPE);
}

static void the_pointer_is_given_on_the_grid(void **state)
{
    DevicesFixture *fixture = *state;
    Point margin = {SCALE, SCALE};
    push(fixture, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = margin.x + 60 * SCALE,
                                         .y = margin.y + 21 * SCALE - 1}});
    assert_int_equal(fixture->last.point.x, 60);
    assert_int_equal(fixture->last.point.y, 20);
}

static void a_gamepad_steers_and_aims_until_it_is_unplugged(void **state)
{
    DevicesFixture *fixture = *state;
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    take_events(fixture);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    take_events(fixture);
    assert_int_equal(fixture->last.directions, BUTTON_LEFT);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 30000);
    take_events(fixture);
    assert_int_equal(fixture->last.kind, GESTURE_TILT);
    assert_true(fixture->last.point.y > 0);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 3000);
    take_events(fixture);
    assert_int_equal(fixture->last.point.y, 0);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    take_events(fixture);
    assert_int_equal(fixture->last.kind, GESTURE_ACT);

    SDL_JoystickDetachVirtual(index);
    take_events(fixture);
    assert_int_equal(fixture->last.kind, GESTURE_RELEASE_ALL);
}

static void keys_go_by_position_whatever_they_say(void **state)
{
    DevicesFixture *fixture = *state;
    SDL_Event french_z = key(SDL_SCANCODE_W, SDL_PRESSED);
    SDL_Event french_w = key(SDL_SCANCODE_Z, SDL_PRESSED);

    french_z.key.keysym.sym = SDLK_z;
    french_w.key.keysym.sym = SDLK_w;
    assert_int_equal(push(fixture, french_w), 0);
    assert_int_equal(push(fixture, french_z), 1);
    assert_int_equal(fixture->last.directions, BUTTON_UP);
}

static void no_choice_of_keys_takes_a_menus_own(void **state)
{
    DevicesFixture *fixture = *state;

    settings_bind(&fixture->settings, ACTION_PAUSE, SDL_SCANCODE_RETURN);
    push(fixture, key(SDL_SCANCODE_RETURN, SDL_PRESSED));
    assert_int_equal(fixture->last.kind, GESTURE_PAUSE);

    devices_prepare(&fixture->devices, INPUT_MENU, 1);
    push(fixture, key(SDL_SCANCODE_RETURN, SDL_PRESSED));
    assert_int_equal(fixture->last.kind, GESTURE_ACT);
}

static void a_held_direction_repeats_in_a_menu_until_it_is_let_go(void **state)
{
    DevicesFixture *fixture = *state;
    int steps = 0;

    devices_prepare(&fixture->devices, INPUT_MENU, 1);
    assert_int_equal(push(fixture, key(SDL_SCANCODE_DOWN, SDL_PRESSED)), 1);
    for (Microseconds now = 1000; now <= 1000000; now += 1000) {
        devices_prepare(&fixture->devices, INPUT_MENU, now);
        steps += devices_poll(&fixture->devices, &fixture->last);
    }
    assert_in_range(steps, 5, 10);
    assert_int_equal(fixture->last.directions, BUTTON_DOWN);

    push(fixture, key(SDL_SCANCODE_DOWN, SDL_RELEASED));
    devices_prepare(&fixture->devices, INPUT_MENU, 5000000);
    assert_false(devices_poll(&fixture->devices, &fixture->last));
}

static void letters_type_and_do_not_steer_while_there_is_text_to_enter(void **state)
{
    DevicesFixture *fixture = *state;

    devices_prepare(&fixture->devices, INPUT_TYPING, 1);
    assert_int_equal(push(fixture, key(SDL_SCANCODE_W, SDL_PRESSED)), 0);
    assert_int_equal(push(fixture, key(SDL_SCANCODE_SPACE, SDL_PRESSED)), 0);

    SDL_Event paste = key(SDL_SCANCODE_V, SDL_PRESSED);
    paste.key.keysym.sym = SDLK_v;
    paste.key.keysym.mod = KMOD_LCTRL;
    SDL_SetClipboardText("example.org");
    push(fixture, paste);
    assert_string_equal(fixture->last.text, "example.org");
}

#define LEVEL_FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_FIXTURE_TEST(a_direction_is_held_until_its_last_key_is_let_go),
        LEVEL_FIXTURE_TEST(a_held_key_acts_once),
        LEVEL_FIXTURE_TEST(a_turn_during_a_hold_calls_off_the_pause),
        LEVEL_FIXTURE_TEST(digits_and_spare_pad_buttons_signal_unless_they_are_bound),
        LEVEL_FIXTURE_TEST(a_click_acts_and_a_held_one_only_pauses),
        LEVEL_FIXTURE_TEST(keys_go_by_position_whatever_they_say),
        LEVEL_FIXTURE_TEST(no_choice_of_keys_takes_a_menus_own),
        LEVEL_FIXTURE_TEST(a_held_direction_repeats_in_a_menu_until_it_is_let_go),
        LEVEL_FIXTURE_TEST(letters_type_and_do_not_steer_while_there_is_text_to_enter),
        LEVEL_FIXTURE_TEST(a_slanted_scroll_is_a_turn_or_a_swipe_and_never_both),
        LEVEL_FIXTURE_TEST(the_pointer_is_given_on_the_grid),
        LEVEL_FIXTURE_TEST(a_gamepad_steers_and_aims_until_it_is_unplugged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
