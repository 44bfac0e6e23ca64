/* The pause menu's Room, in the real window on a real server, by the crown and one button. */
#include "tests/support/client_fixture.h"

static Input keep_still(void *context, const View *view)
{
    (void)context, (void)view;
    return (Input){0};
}

static void open_room_menu(ClientFixture *ui)
{
    UNTIL(ui, client_fixture_view(ui)->has_room_news);
    SDL_PushEvent(&(SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    UNTIL(ui, client_fixture_shows(ui, "Resume"));
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    client_fixture_choose(ui, "Room");
}

static void an_owner_locks_kicks_and_starts(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_serve(ui->fixture, NULL);
    client_fixture_join(ui, (JoinDef){.name = "Ann", .room = "den"});
    Player *bob = server_fixture_join(ui->fixture, (JoinDef){.name = "Bob", .room = "den"});
    server_fixture_join(ui->fixture, (JoinDef){.name = "Cy", .room = "den"})->pilot =
        (Pilot){NULL, keep_still};
    UNTIL(ui, client_fixture_says(ui, "Owner: you") && client_fixture_says(ui, "Cy"));

    open_room_menu(ui);
    client_fixture_choose(ui, "Lock room");
    UNTIL(ui, client_fixture_view(ui)->room_news.is_locked);
    client_fixture_choose(ui, "Bob");
    client_fixture_choose(ui, "Yes, kick");
    UNTIL(ui, session_state(bob->session) == SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(bob->session), DISCONNECT_KICKED_BY_OWNER);

    push_wheel(-10);
    client_fixture_choose(ui, "Start now");
    UNTIL(ui, client_fixture_view(ui)->scene->run.phase == PHASE_PLAYING);
    UNTIL(ui, client_fixture_says(ui, "benched") && !client_fixture_shows(ui, "Resume"));
}

static void a_player_sees_a_vote_and_decides_it(void **state)
{
    ClientFixture *ui = *state;

    server_fixture_serve(ui->fixture, WORDS("--lives", "0"));
    client_fixture_join(ui, (JoinDef){.name = "Ann"});
    Player *bob = server_fixture_join(ui->fixture, (JoinDef){.name = "Bob"});
    Player *cy = server_fixture_join(ui->fixture, (JoinDef){.name = "Cy"});
    UNTIL(ui, player_view(cy)->has_room_news &&
                  client_stats(session_client(cy->session)).snapshots > 0);
    session_command(cy->session, (RoomCommand){ROOM_COMMAND_VOTE, "Bob"});
    UNTIL(ui, client_fixture_says(ui, "Remove Bob?"));

    open_room_menu(ui);
    client_fixture_choose(ui, "Bob");
    UNTIL(ui, session_state(bob->session) == SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(bob->session), DISCONNECT_VOTED_OUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(an_owner_locks_kicks_and_starts),
        CLIENT_FIXTURE_TEST(a_player_sees_a_vote_and_decides_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
