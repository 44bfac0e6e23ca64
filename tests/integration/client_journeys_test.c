/* The real client against a real server, in real time. */
#include "tests/support/client_fixture.h"
#include "tests/support/web.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

/* One enemy in the line of fire, and then it is won. */
#define SHORT_LEVEL                                                                           \
    "[{\"type\":\"SpawnEnemy\",\"timestamp\":0,\"enemyId\":\"basic\",\"position\":{\"x\":50," \
    "\"y\":23}}]"

static void open_server_menu(ClientFixture *ui)
{
    client_fixture_launch(ui, (Launch){0});
    client_fixture_choose_on_title(ui, "Join a game");
    client_fixture_choose(ui, "Type an address");
    client_fixture_type(ui, ui->fixture->address_text);
}

static void play_here_starts_a_server_that_ends_with_the_game(void **state)
{
    ClientFixture *ui = *state;

    ui->in_real_time = true;
    client_fixture_launch(ui, (Launch){0});
    client_fixture_click(ui);
    client_fixture_click(ui);
    UNTIL(ui, client_fixture_view(ui) != NULL);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), 0);

    /* Starting again is a new run, although the server still holds the old seat. */
    const char *room = server_fixture_format(ui->fixture, "%s", client_fixture_view(ui)->room);
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose(ui, "Leave");
    client_fixture_choose(ui, "Start");
    UNTIL(ui, client_fixture_view(ui) != NULL);
    assert_string_not_equal(client_fixture_view(ui)->room, room);

    client_fixture_quit(ui);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static void a_finished_run_gets_its_rank_its_entry_and_its_replay(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_write(ui->fixture, "crownfire/levels/short.json", SHORT_LEVEL);
    server_fixture_serve(ui->fixture, NULL);
    client_fixture_join(ui, (JoinDef){.name = "Ann", .level = "short"});
    UNTIL(ui, client_fixture_shows(ui, "Rank 1!"));
    client_fixture_press(ui, SDL_SCANCODE_ESCAPE);
    client_fixture_choose(ui, "Scores");
    UNTIL(ui, client_fixture_says(ui, "Verified"));
    client_fixture_choose(ui, "1 Ann");
    UNTIL(ui, client_fixture_says(ui, "Seek") && client_fixture_says(ui, "Ann"));
    client_fixture_quit(ui);

    /* The replay is kept, and so is the server's address. */
    client_fixture_launch(ui, (Launch){0});
    assert_string_equal(client_fixture_settings(ui)->recent[0], ui->fixture->address_text);
    client_fixture_choose_on_title(ui, "Replays");
    client_fixture_choose(ui, "short-");
    UNTIL(ui, client_fixture_says(ui, "Seek") && client_fixture_says(ui, "Ann"));
}

static void a_new_room_has_the_chosen_mode_and_password(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_serve(ui->fixture, NULL);
    open_server_menu(ui);
    client_fixture_choose(ui, "New room");
    client_fixture_choose(ui, "Play");
    UNTIL(ui, client_fixture_shows(ui, "Survival"));
    client_fixture_choose(ui, "Survival");
    client_fixture_choose(ui, "Password");
    client_fixture_type(ui, "sesame");
    push_wheel(-10);
    client_fixture_choose(ui, "Open it");
    UNTIL(ui, client_fixture_shows(ui, "0 of 1 ready"));
    assert_int_equal(client_fixture_view(ui)->scene->run.mode, MODE_SURVIVAL);

    JoinDef join = {.room =
                        server_fixture_format(ui->fixture, "%s", client_fixture_view(ui)->room)};
    Player *stranger = server_fixture_try_to_join(ui->fixture, join);
    assert_int_equal(session_disconnect_reason(stranger->session), DISCONNECT_ROOM_PASSWORD);
    client_fixture_click(ui);
    UNTIL(ui, client_fixture_view(ui)->scene->run.phase != PHASE_WAITING);
}

static void a_listed_room_is_watched_once_its_passwords_are_typed(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_serve(ui->fixture, WORDS("--password", "outer"));
    server_fixture_join(ui->fixture, (JoinDef){.name = "\u3055\u304F\u3089",
                                               .room = "den",
                                               .password = "outer",
                                               .room_password = "inner"});
    open_server_menu(ui);
    client_fixture_choose(ui, "Rooms");
    UNTIL(ui, client_fixture_shows(ui, "Enter password"));
    client_fixture_click(ui);
    client_fixture_type(ui, "outer");
    UNTIL(ui, client_fixture_shows(ui, "den"));
    client_fixture_click(ui);
    client_fixture_choose(ui, "Watch");
    UNTIL(ui, client_fixture_says(ui, "Room password"));
    client_fixture_type(ui, "inner");
    UNTIL(ui, client_fixture_view(ui) != NULL && client_fixture_says(ui, "\u3055\u304F\u3089"));
    assert_true(client_fixture_view(ui)->spectating);
    assert_int_equal(server_fixture_status(ui->fixture, "players"), 1);
}

static Process *start_client(ServerFixture *fixture, const char *flag)
{
    fixture->variables[0] = "SDL_VIDEODRIVER=dummy";
    fixture->variables[1] = "SDL_AUDIODRIVER=dummy";
    fixture->variables[2] = "SDL_FRAMEBUFFER_ACCELERATION=0";
    fixture->variables[3] = "SDL_RENDER_DRIVER=software";
    return server_fixture_start(fixture,
                                WORDS("crownfire", fixture->address_text, "--name", "Ann", flag));
}

static void two_clients_on_one_machine_are_two_players_and_a_third_may_watch(void **state)
{
    ServerFixture *fixture = ((ClientFixture *)*state)->fixture;

    server_fixture_serve(fixture, NULL);
    Process *clients[3] = {start_client(fixture, NULL), start_client(fixture, NULL)};
    AWAIT(fixture, server_fixture_status(fixture, "players") == 2);
    clients[2] = start_client(fixture, "--spectate");
    AWAIT(fixture, web_metric(fixture, "crownfire_spectators") == 1);
    assert_int_equal(server_fixture_status(fixture, "players"), 2);
    assert_int_equal(server_fixture_status(fixture, "rooms"), 1);

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        process_signal(clients[i], SIGTERM);
        AWAIT(fixture, process_has_ended(clients[i]));
        assert_int_equal(clients[i]->status, 0);
    }
}

static void a_client_says_that_it_is_reconnecting_and_comes_back_by_itself(void **state)
{
    ClientFixture *ui = *state;
    ServerFixture *fixture = ui->fixture;

    server_fixture_serve(fixture, NULL);
    client_fixture_join(ui, (JoinDef){.name = "Ann"});
    client_fixture_pass_ms(ui, 500);
    const char *port = server_fixture_format(fixture, "%u", fixture->address.port);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    UNTIL(ui, client_fixture_says(ui, "Reconnecting"));
    server_fixture_serve(fixture, WORDS("--port", port));
    UNTIL(ui, client_fixture_view(ui) != NULL && client_fixture_view(ui)->resume_ticks > 0);
    assert_false(client_fixture_says(ui, "Reconnecting"));
}

static void the_servers_name_and_message_show_in_its_menu_and_on_joining(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_serve(ui->fixture, WORDS("--name", "Friday", "--motd", "Be kind."));
    open_server_menu(ui);
    UNTIL(ui, client_fixture_shows(ui, "Friday") && client_fixture_says(ui, "Be kind."));
    client_fixture_choose(ui, "Play now");
    UNTIL(ui, client_fixture_says(ui, "Friday: Be kind."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(play_here_starts_a_server_that_ends_with_the_game),
        CLIENT_FIXTURE_TEST(a_finished_run_gets_its_rank_its_entry_and_its_replay),
        CLIENT_FIXTURE_TEST(the_servers_name_and_message_show_in_its_menu_and_on_joining),
        CLIENT_FIXTURE_TEST(a_new_room_has_the_chosen_mode_and_password),
        CLIENT_FIXTURE_TEST(a_listed_room_is_watched_once_its_passwords_are_typed),
        CLIENT_FIXTURE_TEST(two_clients_on_one_machine_are_two_players_and_a_third_may_watch),
        CLIENT_FIXTURE_TEST(a_client_says_that_it_is_reconnecting_and_comes_back_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
