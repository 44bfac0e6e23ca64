/* Play here, with its real server and the crown and one button. */
#include "client/screens/screens.h"
#include "tests/support/client_fixture.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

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

static void wingmen_fly_pause_and_leave_with_the_player_and_the_display_may_blank(void **state)
{
    ClientFixture *ui = *state;

    open_menu(ui, MODE_ENDLESS);
    assert_true(SDL_IsScreenSaverEnabled());
    client_fixture_choose(ui, "Wingmen");
    client_fixture_click(ui);
    start(ui, "Start");
    UNTIL(ui, client_fixture_says(ui, "Bot Ash") && client_fixture_says(ui, "Bot Flint"));
    assert_false(SDL_IsScreenSaverEnabled());
    ui->fixture->address = app_shell(ui->app)->destination.address;
    ui->fixture->address_text =
        server_fixture_format(ui->fixture, "127.0.0.1:%u", ui->fixture->address.port);
    assert_int_equal(server_fixture_status(ui->fixture, "players"), 3);
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    UNTIL(ui, client_fixture_view(ui)->paused);
    assert_true(SDL_IsScreenSaverEnabled());

    client_fixture_choose(ui, "Leave");
    AWAIT(ui->fixture,
          (client_fixture_step(ui), server_fixture_status(ui->fixture, "players") == 0));
}

static void a_damaged_runs_database_does_not_keep_the_player_from_playing(void **state)
{
    ClientFixture *ui = *state;
    glob_t found;

    server_fixture_write(ui->fixture, "crownfire/player/server-1/runs.db", "what a crash left");
    open_menu(ui, MODE_ENDLESS);
    start(ui, "Start");
    assert_int_equal(
        glob(server_fixture_path(ui->fixture, "crownfire/player/server-1/*-damaged.db"), 0, NULL,
             &found),
        0);
    globfree(&found);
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

static const RunStatus *run_of(const ClientFixture *ui)
{
    static const RunStatus none = {.phase = PHASE_WAITING};
    return client_fixture_view(ui) != NULL ? &client_fixture_view(ui)->scene->run : &none;
}

/* The first level ends by itself, and nobody outlives the second. */
static void use_a_short_campaign(ServerFixture *fixture)
{
    const char *wall = ENEMY_AT(60, 84, 24);
    glob_t shipped;

    for (int y = 5; y < GRID_HEIGHT - 3; y += 3) {
        wall =
            server_fixture_format(fixture,
                                  "{\"type\":\"SpawnEnemy\",\"timestamp\":4,\"enemyId\":\"tank\","
                                  "\"speed\":60,\"position\":{\"x\":30,\"y\":%d}},%s",
                                  y, wall);
    }
    server_fixture_write(fixture, "short/campaign/second.json",
                         server_fixture_format(fixture, "[%s]", wall));
    server_fixture_write(fixture, "short/campaign/first.json", "[" ENEMY_AT(0, 30, 40) "]");
    server_fixture_write(fixture, "short/campaign.json",
                         "{\"version\": 1, \"levels\": [\"first.json\", \"second.json\"]}");
    assert_int_equal(glob(SOURCE_DIR "/levels/*.json", 0, NULL, &shipped), 0);
    for (char **path = shipped.gl_pathv; *path != NULL; path++) {
        const char *link = server_fixture_format(fixture, "short%s", strrchr(*path, '/'));
        assert_true(symlink(*path, server_fixture_path(fixture, link)) == 0 || errno == EEXIST);
    }
    globfree(&shipped);
    setenv("CROWNFIRE_LEVELS", server_fixture_path(fixture, "short"), 1);
    setenv("CROWNFIRE_LIVES", "1", 1);
}

static void a_level_reached_in_play_is_where_a_game_over_and_the_next_launch_go_on(void **state)
{
    ClientFixture *ui = *state;

    use_a_short_campaign(ui->fixture);
    open_menu(ui, MODE_CAMPAIGN);
    start(ui, "Start");
    unsetenv("CROWNFIRE_LEVELS");
    unsetenv("CROWNFIRE_LIVES");
    UNTIL(ui, run_of(ui)->phase == PHASE_DEFEAT);
    assert_int_equal(run_of(ui)->wave, 2);
    client_fixture_pass_ms(ui, 1000);
    client_fixture_click(ui);
    UNTIL(ui, run_of(ui)->phase == PHASE_PLAYING && run_of(ui)->wave != 0);
    assert_int_equal(run_of(ui)->wave, 2);

    client_fixture_quit(ui);
    open_menu(ui, MODE_CAMPAIGN);
    UNTIL(ui, client_fixture_shows(ui, "Continue") && client_fixture_shows(ui, "Level 2"));
}

/* Of the kinds and rows of the first enemies to be announced. */
static uint64_t hash_of_opening(ClientFixture *ui)
{
    enum { ENEMY_COUNT = 6 };
    Tick appearances[ENEMY_MAX] = {0};
    uint64_t sum = 0;

    for (int count = 0; count < ENEMY_COUNT; client_fixture_step(ui)) {
        UNTIL(ui, run_of(ui)->phase == PHASE_PLAYING);
        const View *view = client_fixture_view(ui);
        FOR_EACH_BODY (id, view->scene, BODY_ENEMY) {
            const Body *body = &view->scene->bodies[id];
            if (appearances[id] != body->appears && count++ < ENEMY_COUNT) {
                appearances[id] = body->appears;
                sum +=
                    hash_add(body->sprite, (uint64_t)body_box(body, view->assets, body->appears).y);
            }
        }
    }
    return sum;
}

static void each_endless_run_has_new_waves_and_is_ranked_all_the_same(void **state)
{
    ClientFixture *ui = *state;

    open_menu(ui, MODE_ENDLESS);
    start(ui, "Start");
    uint64_t first = hash_of_opening(ui);
    for (int second = 0; run_of(ui)->phase != PHASE_DEFEAT; second++) {
        assert_true(second < 180);
        push_wheel(second % 2 == 0 ? 4 : -4);
        client_fixture_pass_ms(ui, 1000);
    }
    UNTIL(ui, client_fixture_shows(ui, "Rank 1!"));
    client_fixture_press(ui, SDL_SCANCODE_4);
    assert_int_not_equal(hash_of_opening(ui), first);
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
        CLIENT_FIXTURE_TEST(wingmen_fly_pause_and_leave_with_the_player_and_the_display_may_blank),
        CLIENT_FIXTURE_TEST(
            the_campaign_continues_from_the_level_reached_and_bests_are_on_the_title),
        CLIENT_FIXTURE_TEST(the_window_lives_on_while_a_slow_server_stops_and_daily_then_starts),
        CLIENT_FIXTURE_TEST(a_level_reached_in_play_is_where_a_game_over_and_the_next_launch_go_on),
        CLIENT_FIXTURE_TEST(each_endless_run_has_new_waves_and_is_ranked_all_the_same),
        CLIENT_FIXTURE_TEST(a_damaged_runs_database_does_not_keep_the_player_from_playing),
        CLIENT_FIXTURE_TEST(a_hidden_window_draws_nothing_until_it_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
