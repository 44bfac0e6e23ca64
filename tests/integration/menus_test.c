/* The real client's menus, on the test's own time. The test writes the server's answers. */
#include "server/rooms/lobby_admin.h"
#include "tests/support/cockpit.h"

typedef struct Clerk {
    Cockpit *cockpit;
    int status;
    const char *answer; /* to any question */
    int asked;
} Clerk;

static void answer(void *context, uint64_t ticket, const char *path)
{
    Clerk *clerk = context;

    (void)path;
    clerk->asked++;
    lobby_answer(clerk->cockpit->booth.lobby, ticket, clerk->status,
                 (Bytes){(const uint8_t *)clerk->answer, strlen(clerk->answer)});
}

static void open_server_menu(Cockpit *cockpit, Clerk *clerk)
{
    *clerk = (Clerk){cockpit, 200, "[]", 0};
    cockpit_host(cockpit, EMPTY_SKY);
    lobby_set_query_handler(cockpit->booth.lobby, (QueryHandler){clerk, answer});
    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Join a game");
    cockpit_choose(cockpit, "Type an address");
    cockpit_type(cockpit, cockpit->venue->address_text);

    /* A thread looks the address up, in real time, for the first question. */
    cockpit_choose(cockpit, "Rooms");
    AWAIT(cockpit->venue, (cockpit_step(cockpit), cockpit_says(cockpit, "Nobody is playing")));
    cockpit_choose(cockpit, "OK");
}

static void await_answer(Cockpit *cockpit)
{
    UNTIL(cockpit, !cockpit_shows(cockpit, "Cancel"));
    cockpit_pass_ms(cockpit, 150);
}

static void pin(Cockpit *cockpit, const char *name)
{
    cockpit_pass_ms(cockpit, 200);
    frame_assert_pinned(cockpit_frame(cockpit), name);
}

static void the_first_screens_look_as_pinned(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    pin(cockpit, "home");
    cockpit_choose_on_title(cockpit, "Play here");
    pin(cockpit, "play-here");
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_choose_on_title(cockpit, "Join a game");
    pin(cockpit, "join");
    cockpit_choose(cockpit, "Type an address");
    pin(cockpit, "keypad");
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_choose_on_title(cockpit, "Settings");
    pin(cockpit, "settings");
    cockpit_choose(cockpit, "Picture");
    pin(cockpit, "picture");
}

static void rooms_and_a_leaderboard_look_as_pinned(void **state)
{
    Cockpit *cockpit = *state;
    Clerk clerk;

    open_server_menu(cockpit, &clerk);
    clerk.answer = "[{\"name\":\"den\",\"free_seats\":6,\"password\":true,"
                   "\"players\":[{\"name\":\"\u3055\u304F\u3089\",\"score\":70},{}]},"
                   "{\"name\":\"public-1\",\"free_seats\":0,\"players\":[1,2,3,4,5,6,7,8]}]";
    cockpit_choose(cockpit, "Rooms");
    await_answer(cockpit);
    pin(cockpit, "rooms");
    assert_true(cockpit_says(cockpit, "\u3055\u304F\u3089"));

    /* As a list of boards it has one, which then opens by itself. */
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    clerk.answer = "[{\"id\":\"7\",\"mode\":\"endless\",\"crew\":2,\"rank\":1,\"score\":98765,"
                   "\"players\":[{\"name\":\"Zo\u00EB\"},{\"name\":\"Ann\"}]}]";
    cockpit_choose(cockpit, "Leaderboard");
    UNTIL(cockpit, cockpit_shows(cockpit, "98765"));
    pin(cockpit, "leaderboard");
}

static void the_pause_menu_looks_as_pinned(void **state)
{
    Cockpit *cockpit = *state;
    Frame menu = {0};

    cockpit_host(cockpit, EMPTY_SKY);
    cockpit_join(cockpit, (JoinDef){0});
    cockpit_press(cockpit, SDL_SCANCODE_P);
    UNTIL(cockpit, cockpit_shows(cockpit, "Paused"));
    cockpit_pass_ms(cockpit, 200);
    frame_copy(&menu, cockpit_frame(cockpit), (Box){36, 0, GRID_WIDTH, GRID_HEIGHT});
    frame_assert_pinned(&menu, "pause");
}

static void the_crown_and_one_button_spell_a_name_and_set_a_slider_which_are_kept(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Settings");
    cockpit_choose(cockpit, "Name");
    /* The keys go round from the tick: B, O, and back to the tick. */
    for (const float *turn = (float[]){2, 13, -15, 0}; *turn != 0; turn++) {
        push_wheel(*turn);
        cockpit_click(cockpit);
    }
    cockpit_choose(cockpit, "Volume");
    push_wheel(2);
    cockpit_click(cockpit);
    push_wheel(-10);
    cockpit_click(cockpit);
    cockpit_choose_on_title(cockpit, "Quit");
    assert_null(cockpit->app);
    assert_int_equal(cockpit->exit_status, 0);

    cockpit_launch(cockpit, (Launch){0});
    assert_string_equal(cockpit_settings(cockpit)->name, "bo");
    assert_int_equal(cockpit_settings(cockpit)->volume, settings_defaults().volume - 2);
}

static void a_gamepad_that_is_plugged_in_late_works_the_menus(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    cockpit_plug_in_pad(cockpit);
    cockpit_press_pad(cockpit, SDL_CONTROLLER_BUTTON_A);
    cockpit_press_pad(cockpit, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    cockpit_press_pad(cockpit, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_true(cockpit_shows(cockpit, "Rhythm"));
    cockpit_press_pad(cockpit, SDL_CONTROLLER_BUTTON_B);
    assert_true(cockpit_says(cockpit, "Stick, D-pad"));
}

static void tap(Cockpit *cockpit, Point at)
{
    push_finger(SDL_FINGERDOWN, at);
    push_finger(SDL_FINGERUP, at);
    cockpit_pass_ms(cockpit, 200);
}

static void a_finger_works_the_menus(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    tap(cockpit, (Point){10, 31});
    tap(cockpit, (Point){40, 20});
    assert_true(cockpit_shows(cockpit, "Rhythm"));
    tap(cockpit, (Point){40, 3});
    assert_true(cockpit_says(cockpit, "Tap the title"));
}

static void a_key_is_bound_by_pressing_it_and_swaps_with_its_old_use(void **state)
{
    Cockpit *cockpit = *state;

    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Settings");
    cockpit_choose(cockpit, "Controls");
    cockpit_choose(cockpit, "Keys");
    cockpit_choose(cockpit, "Special");
    cockpit_press(cockpit, SDL_SCANCODE_W);
    assert_int_equal(cockpit_settings(cockpit)->keys[ACTION_SPECIAL], SDL_SCANCODE_W);
    assert_int_equal(cockpit_settings(cockpit)->keys[ACTION_UP], SDL_SCANCODE_SPACE);
}

static void a_servers_error_is_shown_and_can_be_tried_again(void **state)
{
    Cockpit *cockpit = *state;
    Clerk clerk;

    open_server_menu(cockpit, &clerk);
    clerk = (Clerk){cockpit, 503, "{\"error\":\"The database is away.\"}", 0};
    cockpit_choose(cockpit, "Leaderboard");
    UNTIL(cockpit, cockpit_says(cockpit, "The database is away."));
    clerk = (Clerk){cockpit, 200, "[]", 0};
    cockpit_choose(cockpit, "Try again");
    UNTIL(cockpit, cockpit_says(cockpit, "No scores yet"));
}

/* A list of objects in which every key that a menu reads has this value. */
static const char *fill_in(Venue *venue, const char *value, int count)
{
    static const char *const keys[] = {"id",    "name", "mode",  "level", "wave", "board",  "room",
                                       "score", "rank", "ticks", "crew",  "seed", "players"};
    const char *object = "\"replay\":true";
    const char *list = "null";

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        object = venue_format(venue, "%s,\"%s\":%s", object, keys[i], value);
    }
    for (int i = 0; i < count; i++) {
        list = venue_format(venue, "{%s},%s", object, list);
    }
    return venue_format(venue, "[%s]", list);
}

static void no_answer_from_a_server_breaks_a_menu(void **state)
{
    Cockpit *cockpit = *state;
    Venue *venue = cockpit->venue;
    const char *long_text = venue_format(venue, "\"%%n%%s\\u001b\xFF\xC3%02000d\"", 7);
    const char *const answers[] = {
        "",
        "{\"modes\":[1,null,{}],\"levels\":7",
        venue_format(venue, "{\"modes\":[%s,1],\"levels\":[%s]}", long_text, long_text),
        fill_in(venue, long_text, 2),
        fill_in(venue, "\"../../x\"", 2),
        fill_in(venue, "\"7\"", 2),
        fill_in(venue, "-1e308", 300),
        fill_in(venue, "1e999", 2),
        fill_in(venue, venue_format(venue, "[{\"name\":%s,\"score\":1e30},[]]", long_text), 2),
    };
    const char *const *const ways[] = {WORDS("Rooms"), WORDS("New room", "Play"),
                                       WORDS("Leaderboard")};
    Clerk clerk;

    open_server_menu(cockpit, &clerk);
    cockpit->frames_per_second = 30;
    for (size_t i = 0; i < COUNT_OF(answers) * COUNT_OF(ways); i++) {
        const char *const *way = ways[i % COUNT_OF(ways)];
        clerk = (Clerk){cockpit, 200, answers[i / COUNT_OF(ways)], 0};
        for (const char *const *label = way; *label != NULL; label++) {
            cockpit_choose(cockpit, *label);
        }
        /* The leaderboard leads on to a board, a run and its replay. */
        for (int depth = way == ways[2] ? 3 : 1; depth > 0; depth--) {
            await_answer(cockpit);
            cockpit_click(cockpit);
        }
        assert_true(clerk.asked > 0);
        UNTIL(cockpit, cockpit_shows(cockpit, "Play now") ||
                           (cockpit_press(cockpit, SDL_SCANCODE_ESCAPE), false));
        push_wheel(-10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COCKPIT_TEST(the_first_screens_look_as_pinned),
        COCKPIT_TEST(rooms_and_a_leaderboard_look_as_pinned),
        COCKPIT_TEST(the_pause_menu_looks_as_pinned),
        COCKPIT_TEST(the_crown_and_one_button_spell_a_name_and_set_a_slider_which_are_kept),
        COCKPIT_TEST(a_gamepad_that_is_plugged_in_late_works_the_menus),
        COCKPIT_TEST(a_finger_works_the_menus),
        COCKPIT_TEST(a_key_is_bound_by_pressing_it_and_swaps_with_its_old_use),
        COCKPIT_TEST(a_servers_error_is_shown_and_can_be_tried_again),
        COCKPIT_TEST(no_answer_from_a_server_breaks_a_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
