/* The real client against a real server, in real time. */
#include "tests/support/cockpit.h"
#include "tests/support/web.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

/* One enemy in the line of fire, and then it is won. */
#define SHORT_LEVEL                                                                           \
    "[{\"type\":\"SpawnEnemy\",\"timestamp\":0,\"enemyId\":\"basic\",\"position\":{\"x\":50," \
    "\"y\":23}}]"

static void open_server_menu(Cockpit *cockpit)
{
    cockpit_launch(cockpit, (Launch){0});
    cockpit_choose_on_title(cockpit, "Join a game");
    cockpit_choose(cockpit, "Type an address");
    cockpit_type(cockpit, cockpit->venue->address_text);
}

static void play_here_starts_a_server_that_ends_with_the_game(void **state)
{
    Cockpit *cockpit = *state;

    cockpit->in_real_time = true;
    cockpit_launch(cockpit, (Launch){0});
    cockpit_click(cockpit);
    cockpit_click(cockpit);
    UNTIL(cockpit, cockpit_view(cockpit) != NULL);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), 0);

    /* Starting again is a new run, although the server still holds the old seat. */
    const char *room = venue_format(cockpit->venue, "%s", cockpit_view(cockpit)->room);
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_choose(cockpit, "Leave");
    cockpit_choose(cockpit, "Start");
    UNTIL(cockpit, cockpit_view(cockpit) != NULL);
    assert_string_not_equal(cockpit_view(cockpit)->room, room);

    cockpit_quit(cockpit);
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static void a_finished_run_gets_its_rank_its_entry_and_its_replay(void **state)
{
    Cockpit *cockpit = *state;

    venue_write(cockpit->venue, "crownfire/levels/short.json", SHORT_LEVEL);
    venue_serve(cockpit->venue, NULL);
    cockpit_join(cockpit, (JoinDef){.name = "Ann", .level = "short"});
    UNTIL(cockpit, cockpit_shows(cockpit, "Rank 1!"));
    cockpit_press(cockpit, SDL_SCANCODE_ESCAPE);
    cockpit_choose(cockpit, "Scores");
    UNTIL(cockpit, cockpit_says(cockpit, "Verified"));
    cockpit_choose(cockpit, "1 Ann");
    UNTIL(cockpit, cockpit_says(cockpit, "Seek") && cockpit_says(cockpit, "Ann"));
    cockpit_quit(cockpit);

    /* The replay is kept, and so is the server's address. */
    cockpit_launch(cockpit, (Launch){0});
    assert_string_equal(cockpit_settings(cockpit)->recent[0], cockpit->venue->address_text);
    cockpit_choose_on_title(cockpit, "Replays");
    cockpit_choose(cockpit, "short-");
    UNTIL(cockpit, cockpit_says(cockpit, "Seek") && cockpit_says(cockpit, "Ann"));
}

static void a_new_room_has_the_chosen_mode_and_password(void **state)
{
    Cockpit *cockpit = *state;

    venue_serve(cockpit->venue, NULL);
    open_server_menu(cockpit);
    cockpit_choose(cockpit, "New room");
    cockpit_choose(cockpit, "Play");
    UNTIL(cockpit, cockpit_shows(cockpit, "Survival"));
    cockpit_choose(cockpit, "Survival");
    cockpit_choose(cockpit, "Password");
    cockpit_type(cockpit, "sesame");
    push_wheel(-10);
    cockpit_choose(cockpit, "Open it");
    UNTIL(cockpit, cockpit_shows(cockpit, "0 of 1 ready"));
    assert_int_equal(cockpit_view(cockpit)->scene->run.mode, MODE_SURVIVAL);

    JoinDef join = {.room = venue_format(cockpit->venue, "%s", cockpit_view(cockpit)->room)};
    Player *stranger = venue_try_to_join(cockpit->venue, join);
    assert_int_equal(session_disconnect_reason(stranger->session), DISCONNECT_ROOM_PASSWORD);
    cockpit_click(cockpit);
    UNTIL(cockpit, cockpit_view(cockpit)->scene->run.phase != PHASE_WAITING);
}

static void a_listed_room_is_watched_once_its_passwords_are_typed(void **state)
{
    Cockpit *cockpit = *state;

    venue_serve(cockpit->venue, WORDS("--password", "outer"));
    venue_join(cockpit->venue, (JoinDef){.name = "\u3055\u304F\u3089",
                                         .room = "den",
                                         .password = "outer",
                                         .room_password = "inner"});
    open_server_menu(cockpit);
    cockpit_choose(cockpit, "Rooms");
    UNTIL(cockpit, cockpit_shows(cockpit, "Enter password"));
    cockpit_click(cockpit);
    cockpit_type(cockpit, "outer");
    UNTIL(cockpit, cockpit_shows(cockpit, "den"));
    cockpit_click(cockpit);
    cockpit_choose(cockpit, "Watch");
    UNTIL(cockpit, cockpit_says(cockpit, "Room password"));
    cockpit_type(cockpit, "inner");
    UNTIL(cockpit, cockpit_view(cockpit) != NULL && cockpit_says(cockpit, "\u3055\u304F\u3089"));
    assert_true(cockpit_view(cockpit)->spectating);
    assert_int_equal(venue_status(cockpit->venue, "players"), 1);
}

static Process *start_client(Venue *venue, const char *flag)
{
    venue->variables[0] = "SDL_VIDEODRIVER=dummy";
    venue->variables[1] = "SDL_AUDIODRIVER=dummy";
    venue->variables[2] = "SDL_FRAMEBUFFER_ACCELERATION=0";
    venue->variables[3] = "SDL_RENDER_DRIVER=software";
    return venue_start(venue, WORDS("crownfire", venue->address_text, "--name", "Ann", flag));
}

static void two_clients_on_one_machine_are_two_players_and_a_third_may_watch(void **state)
{
    Venue *venue = ((Cockpit *)*state)->venue;

    venue_serve(venue, NULL);
    Process *clients[3] = {start_client(venue, NULL), start_client(venue, NULL)};
    AWAIT(venue, venue_status(venue, "players") == 2);
    clients[2] = start_client(venue, "--spectate");
    AWAIT(venue, web_metric(venue, "crownfire_spectators") == 1);
    assert_int_equal(venue_status(venue, "players"), 2);
    assert_int_equal(venue_status(venue, "rooms"), 1);

    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        process_signal(clients[i], SIGTERM);
        AWAIT(venue, process_has_ended(clients[i]));
        assert_int_equal(clients[i]->status, 0);
    }
}

static void a_client_says_that_it_is_reconnecting_and_comes_back_by_itself(void **state)
{
    Cockpit *cockpit = *state;
    Venue *venue = cockpit->venue;

    venue_serve(venue, NULL);
    cockpit_join(cockpit, (JoinDef){.name = "Ann"});
    cockpit_pass_ms(cockpit, 500);
    const char *port = venue_format(venue, "%u", venue->address.port);
    assert_int_equal(venue_end_server(venue, SIGTERM), 0);
    UNTIL(cockpit, cockpit_says(cockpit, "Reconnecting"));
    venue_serve(venue, WORDS("--port", port));
    UNTIL(cockpit, cockpit_view(cockpit) != NULL && cockpit_view(cockpit)->resume_ticks > 0);
    assert_false(cockpit_says(cockpit, "Reconnecting"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COCKPIT_TEST(play_here_starts_a_server_that_ends_with_the_game),
        COCKPIT_TEST(a_finished_run_gets_its_rank_its_entry_and_its_replay),
        COCKPIT_TEST(a_new_room_has_the_chosen_mode_and_password),
        COCKPIT_TEST(a_listed_room_is_watched_once_its_passwords_are_typed),
        COCKPIT_TEST(two_clients_on_one_machine_are_two_players_and_a_third_may_watch),
        COCKPIT_TEST(a_client_says_that_it_is_reconnecting_and_comes_back_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
