/* Play here, with its real server and the crown and one button. */
#include "tests/support/client_fixture.h"

#include <signal.h>
#include <stdlib.h>

static void open_menu(ClientFixture *ui, int game)
{
    ui->in_real_time = true;
    client_fixture_launch(ui, (Launch){0});
    client_fixture_click(ui);
    for (int i = 0; i < game; i++) {
        client_fixture_choose(ui, "Mode");
    }
}

static void start(ClientFixture *ui, const char *label)
{
    push_wheel(-10);
    client_fixture_choose(ui, label);
    UNTIL(ui, client_fixture_view(ui) != NULL);
}

static void wingmen_fly_and_pause_with_the_player_and_the_display_may_then_blank(void **state)
{
    ClientFixture *ui = *state;

    open_menu(ui, MODE_ENDLESS);
    assert_true(SDL_IsScreenSaverEnabled());
    client_fixture_choose(ui, "Wingmen");
    client_fixture_click(ui);
    start(ui, "Start");
    UNTIL(ui, client_fixture_says(ui, "Bot Ash") && client_fixture_says(ui, "Bot Flint"));
    assert_false(SDL_IsScreenSaverEnabled());
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    UNTIL(ui, client_fixture_view(ui)->paused);
    assert_true(SDL_IsScreenSaverEnabled());
}

static void the_campaign_continues_from_the_level_reached_and_bests_are_on_the_title(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_write(ui->fixture, "crownfire/player/bests.json",
                         "{\"version\": 1, \"campaign_level\": 3, \"rhythm\": {\"score\": 4321}}");
    open_menu(ui, MODE_CAMPAIGN);
    start(ui, "Continue");
    UNTIL(ui, client_fixture_view(ui)->scene->run.wave == 3);
    client_fixture_quit(ui);
    client_fixture_launch(ui, (Launch){0});
    UNTIL(ui, client_fixture_shows(ui, "Hi 4321"));
}

static pid_t only_child(void)
{
    char text[32] = "";
    FILE *file = fopen("/proc/thread-self/children", "r");

    assert_non_null(file);
    assert_non_null(fgets(text, sizeof text, file));
    (void)fclose(file);
    return (pid_t)strtol(text, NULL, 10);
}

static void the_window_lives_on_while_a_slow_server_stops_and_daily_then_starts(void **state)
{
    ClientFixture *ui = *state;

    open_menu(ui, MODE_CLASSIC);
    start(ui, "Start");
    assert_int_equal(run_mode(&client_fixture_view(ui)->scene->run), MODE_CLASSIC);
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose(ui, "Leave");
    client_fixture_choose(ui, "Mode");
    push_wheel(-1);
    pid_t server = only_child();
    assert_true(server > 0 && kill(server, SIGSTOP) == 0);
    client_fixture_click(ui);
    UNTIL(ui, client_fixture_shows(ui, "Connecting"));
    assert_int_equal(kill(server, SIGCONT), 0);
    UNTIL(ui, client_fixture_view(ui) != NULL && client_fixture_view(ui)->is_daily);
}

static void a_hidden_window_draws_nothing_until_it_is_shown(void **state)
{
    ClientFixture *ui = *state;
    SDL_Window *window = NULL;

    client_fixture_launch(ui, (Launch){0});
    for (Uint32 id = 1; window == NULL && id < 100; id++) {
        window = SDL_GetWindowFromID(id);
    }
    SDL_HideWindow(window);
    Frame before = *client_fixture_frame(ui);
    client_fixture_pass_ms(ui, 500);
    assert_memory_equal(client_fixture_frame(ui), &before, sizeof before);
    SDL_ShowWindow(window);
    client_fixture_step(ui);
    assert_memory_not_equal(client_fixture_frame(ui), &before, sizeof before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(wingmen_fly_and_pause_with_the_player_and_the_display_may_then_blank),
        CLIENT_FIXTURE_TEST(
            the_campaign_continues_from_the_level_reached_and_bests_are_on_the_title),
        CLIENT_FIXTURE_TEST(the_window_lives_on_while_a_slow_server_stops_and_daily_then_starts),
        CLIENT_FIXTURE_TEST(a_hidden_window_draws_nothing_until_it_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
