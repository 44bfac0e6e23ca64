/* The real client's menus, on the test's own time. The test writes the server's answers. */
#include "server/rooms/lobby_admin.h"
#include "tests/support/client_fixture.h"

typedef struct ApiStub {
    ClientFixture *ui;
    int status;
    const char *answer; /* to any question */
    int asked;
} ApiStub;

static void answer(void *context, uint64_t ticket, const char *path, uint64_t capabilities)
{
    (void)capabilities;
    ApiStub *stub = context;

    (void)path;
    stub->asked++;
    lobby_answer(stub->ui->udp.lobby, ticket, stub->status,
                 (Bytes){(const uint8_t *)stub->answer, strlen(stub->answer)});
}

static void open_server_menu(ClientFixture *ui, ApiStub *stub)
{
    *stub = (ApiStub){ui, 200, "[]", 0};
    client_fixture_host(ui, EMPTY_SKY);
    lobby_set_query_handler(ui->udp.lobby, (QueryHandler){stub, answer});
    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_choose(ui, "Type an address");
    client_fixture_type(ui, ui->fixture->address_text);

    /* A thread looks the address up, in real time, for the first question. */
    client_fixture_choose(ui, "Rooms");
    AWAIT(ui->fixture, (client_fixture_step(ui), client_fixture_says(ui, "Nobody is playing")));
    client_fixture_choose(ui, "OK");
}

static void await_answer(ClientFixture *ui)
{
    UNTIL(ui, !client_fixture_shows(ui, "Cancel"));
    client_fixture_pass_ms(ui, 150);
}

static void pin(ClientFixture *ui, const char *name)
{
    client_fixture_pass_ms(ui, 200);
    frame_assert_pinned(client_fixture_frame(ui), name);
}

static void the_first_screens_look_as_pinned(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    pin(ui, "home");
    client_fixture_choose_on_title(ui, "Play here");
    pin(ui, "play-here");
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose_on_title(ui, "Join a game");
    pin(ui, "join");
    client_fixture_choose(ui, "Type an address");
    pin(ui, "keypad");
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose_on_title(ui, "Settings");
    pin(ui, "settings");
    client_fixture_choose(ui, "Picture");
    pin(ui, "picture");
}

static void rooms_and_a_leaderboard_look_as_pinned(void **state)
{
    ClientFixture *ui = *state;
    ApiStub stub;

    open_server_menu(ui, &stub);
    stub.answer = "[{\"name\":\"den\",\"free_seats\":6,\"password\":true,"
                  "\"players\":[{\"name\":\"\u3055\u304F\u3089\",\"score\":70},{}]},"
                  "{\"name\":\"public-1\",\"free_seats\":0,\"players\":[1,2,3,4,5,6,7,8]}]";
    client_fixture_choose(ui, "Rooms");
    await_answer(ui);
    pin(ui, "rooms");
    assert_true(client_fixture_says(ui, "\u3055\u304F\u3089"));

    /* As a list of boards it has one, which then opens by itself. */
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    stub.answer = "[{\"id\":\"7\",\"mode\":\"endless\",\"crew\":2,\"rank\":1,\"score\":98765,"
                  "\"players\":[{\"name\":\"Zo\u00EB\"},{\"name\":\"Ann\"}]}]";
    client_fixture_choose(ui, "Leaderboard");
    UNTIL(ui, client_fixture_shows(ui, "98765"));
    pin(ui, "leaderboard");
}

static void a_servers_daily_menu_lists_only_daily_boards_and_joins_todays_run(void **state)
{
    ClientFixture *ui = *state;
    ApiStub stub;

    open_server_menu(ui, &stub);
    stub.answer =
        "[{\"id\":\"1\",\"mode\":\"rhythm\",\"crew\":1,\"day\":\"\"},"
        "{\"id\":\"2\",\"mode\":\"endless\",\"crew\":1,\"day\":\"2028-03-01\",\"current\":true},"
        "{\"id\":\"3\",\"mode\":\"endless\",\"crew\":4,\"day\":\"2028-02-29\"}]";
    push_wheel(-10);
    client_fixture_choose(ui, "Daily");
    client_fixture_choose(ui, "Daily board");
    await_answer(ui);
    assert_true(client_fixture_says(ui, "2028-03-01"));
    assert_true(client_fixture_shows(ui, "02-29"));
    assert_false(client_fixture_shows(ui, "rhythm"));

    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    push_wheel(-10);
    client_fixture_choose(ui, "Play today's");
    AWAIT(ui->fixture, (client_fixture_step(ui), client_fixture_view(ui) != NULL));
    assert_true(client_fixture_view(ui)->is_daily);
}

static void the_pause_menu_looks_as_pinned(void **state)
{
    ClientFixture *ui = *state;
    Frame menu = {0};

    client_fixture_host(ui, EMPTY_SKY);
    client_fixture_join(ui, (JoinDef){0});
    client_fixture_press(ui, SDL_SCANCODE_P);
    UNTIL(ui, client_fixture_view(ui)->paused);
    client_fixture_pass_ms(ui, 200);
    frame_copy(&menu, client_fixture_frame(ui), (Box){36, 0, GRID_WIDTH, GRID_HEIGHT});
    frame_assert_pinned(&menu, "pause");
}

static void the_crown_and_one_button_spell_a_name_and_set_a_slider_which_are_kept(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Settings");
    client_fixture_choose(ui, "Name");
    /* The keys go round from the tick: B, O, and back to the tick. */
    for (const float *turn = (float[]){2, 13, -15, 0}; *turn != 0; turn++) {
        push_wheel(*turn);
        client_fixture_click(ui);
    }
    client_fixture_choose(ui, "Volume");
    push_wheel(2);
    client_fixture_click(ui);
    push_wheel(-10);
    client_fixture_click(ui);
    client_fixture_choose_on_title(ui, "Quit");
    assert_null(ui->app);
    assert_int_equal(ui->exit_status, 0);

    client_fixture_launch(ui, (Launch){0});
    assert_string_equal(client_fixture_settings(ui)->name, "bo");
    assert_int_equal(client_fixture_settings(ui)->volume, settings_defaults().volume - 2);
}

static void a_gamepad_that_is_plugged_in_late_works_the_menus(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    client_fixture_plug_in_pad(ui);
    client_fixture_press_pad(ui, SDL_CONTROLLER_BUTTON_A);
    client_fixture_press_pad(ui, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    client_fixture_press_pad(ui, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_true(client_fixture_shows(ui, "Rhythm"));
    client_fixture_press_pad(ui, SDL_CONTROLLER_BUTTON_B);
    assert_true(client_fixture_says(ui, "Stick, D-pad"));
}

static void tap(ClientFixture *ui, Point at)
{
    push_finger(SDL_FINGERDOWN, at);
    push_finger(SDL_FINGERUP, at);
    client_fixture_pass_ms(ui, 200);
}

static void a_finger_works_the_menus(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    tap(ui, (Point){10, 31});
    tap(ui, (Point){40, 20});
    assert_true(client_fixture_shows(ui, "Rhythm"));
    tap(ui, (Point){40, 3});
    assert_true(client_fixture_says(ui, "Tap the title"));
}

static void a_key_is_bound_by_pressing_it_and_swaps_with_its_old_use(void **state)
{
    ClientFixture *ui = *state;

    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Settings");
    client_fixture_choose(ui, "Controls");
    client_fixture_choose(ui, "Keys");
    client_fixture_choose(ui, "Special");
    client_fixture_press(ui, SDL_SCANCODE_W);
    assert_int_equal(client_fixture_settings(ui)->keys[ACTION_SPECIAL], SDL_SCANCODE_W);
    assert_int_equal(client_fixture_settings(ui)->keys[ACTION_UP], SDL_SCANCODE_SPACE);
}

static void a_servers_error_is_shown_and_can_be_tried_again(void **state)
{
    ClientFixture *ui = *state;
    ApiStub stub;

    open_server_menu(ui, &stub);
    stub = (ApiStub){ui, 503, "{\"error\":\"The database is away.\"}", 0};
    client_fixture_choose(ui, "Leaderboard");
    UNTIL(ui, client_fixture_says(ui, "The database is away."));
    stub = (ApiStub){ui, 200, "[]", 0};
    client_fixture_choose(ui, "Try again");
    UNTIL(ui, client_fixture_says(ui, "No scores yet"));
}

/* A list of objects in which every key that a menu reads has this value. */
static const char *fill_in(ServerFixture *fixture, const char *value, int count)
{
    static const char *const keys[] = {"id",    "name", "mode",  "level", "wave", "board",  "room",
                                       "score", "rank", "ticks", "crew",  "seed", "players"};
    const char *object = "\"replay\":true";
    const char *list = "null";

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        object = server_fixture_format(fixture, "%s,\"%s\":%s", object, keys[i], value);
    }
    for (int i = 0; i < count; i++) {
        list = server_fixture_format(fixture, "{%s},%s", object, list);
    }
    return server_fixture_format(fixture, "[%s]", list);
}

static void no_answer_from_a_server_breaks_a_menu(void **state)
{
    ClientFixture *ui = *state;
    ServerFixture *fixture = ui->fixture;
    const char *long_text = server_fixture_format(fixture, "\"%%n%%s\\u001b\xFF\xC3%02000d\"", 7);
    const char *const answers[] = {
        "",
        "{\"modes\":[1,null,{}],\"levels\":7",
        server_fixture_format(fixture, "{\"modes\":[%s,1],\"levels\":[%s]}", long_text, long_text),
        fill_in(fixture, long_text, 2),
        fill_in(fixture, "\"../../x\"", 2),
        fill_in(fixture, "\"7\"", 2),
        fill_in(fixture, "-1e308", 300),
        fill_in(fixture, "1e999", 2),
        fill_in(fixture,
                server_fixture_format(fixture, "[{\"name\":%s,\"score\":1e30},[]]", long_text), 2),
    };
    const char *const *const ways[] = {WORDS("Rooms"), WORDS("New room", "Play"),
                                       WORDS("Leaderboard")};
    ApiStub stub;

    open_server_menu(ui, &stub);
    ui->frames_per_second = 30;
    for (size_t i = 0; i < COUNT_OF(answers) * COUNT_OF(ways); i++) {
        const char *const *way = ways[i % COUNT_OF(ways)];
        stub = (ApiStub){ui, 200, answers[i / COUNT_OF(ways)], 0};
        for (const char *const *label = way; *label != NULL; label++) {
            client_fixture_choose(ui, *label);
        }
        /* The leaderboard leads on to a board, a run and its replay. */
        for (int depth = way == ways[2] ? 3 : 1; depth > 0; depth--) {
            await_answer(ui);
            client_fixture_click(ui);
        }
        assert_true(stub.asked > 0);
        UNTIL(ui, (client_fixture_shows(ui, "Rooms") && client_fixture_shows(ui, "New room")) ||
                      (client_fixture_press(ui, SDL_SCANCODE_ESCAPE), false));
        push_wheel(-10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(the_first_screens_look_as_pinned),
        CLIENT_FIXTURE_TEST(rooms_and_a_leaderboard_look_as_pinned),
        CLIENT_FIXTURE_TEST(a_servers_daily_menu_lists_only_daily_boards_and_joins_todays_run),
        CLIENT_FIXTURE_TEST(the_pause_menu_looks_as_pinned),
        CLIENT_FIXTURE_TEST(the_crown_and_one_button_spell_a_name_and_set_a_slider_which_are_kept),
        CLIENT_FIXTURE_TEST(a_gamepad_that_is_plugged_in_late_works_the_menus),
        CLIENT_FIXTURE_TEST(a_finger_works_the_menus),
        CLIENT_FIXTURE_TEST(a_key_is_bound_by_pressing_it_and_swaps_with_its_old_use),
        CLIENT_FIXTURE_TEST(a_servers_error_is_shown_and_can_be_tried_again),
        CLIENT_FIXTURE_TEST(no_answer_from_a_server_breaks_a_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
