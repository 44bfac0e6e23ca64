#include "tests/support/web.h"

#include <inttypes.h>

static const char *first_room(ServerFixture *fixture, const char *key)
{
    return json_at(fixture, web_get(fixture, "/api/v1/rooms"),
                   server_fixture_format(fixture, "0.%s", key));
}

static void a_name_takes_no_seat_and_the_first_to_have_it_keeps_it(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef zoe = {.name = "Zoe\u0308", .room = "den", .identity = key_random()};

    server_fixture_serve(fixture, NULL);
    player_quit(server_fixture_join(fixture, zoe));
    AWAIT(fixture, server_fixture_status(fixture, "players") == 0);
    Player *namesake = server_fixture_join(fixture, (JoinDef){.name = "ZO\u00cb", .room = "DEN"});
    Player *owner = server_fixture_join(fixture, zoe);

    assert_int_equal(player_view(owner)->seat, 0);
    assert_int_equal(player_view(namesake)->seat, 1);
    assert_string_equal(first_room(fixture, "players.0.name"), "Zo\u00eb");
    assert_string_equal(first_room(fixture, "players.1.name"), "ZO\u00cb 2");
}

static uint32_t refusal(ServerFixture *fixture, JoinDef join)
{
    Player *player = server_fixture_try_to_join(fixture, join);

    assert_false(player_is_playing(player));
    return session_disconnect_reason(player->session);
}

static void the_server_and_a_room_each_ask_for_their_own_password(void **state)
{
    ServerFixture *fixture = *state;
    JoinDef invited = {.room = "den", .password = "sesame", .room_password = "owl"};

    server_fixture_serve(fixture, WORDS("--password", "sesame"));
    server_fixture_join(fixture, invited);
    assert_int_equal(refusal(fixture, (JoinDef){.room = "den", .room_password = "owl"}),
                     DISCONNECT_PASSWORD);
    assert_int_equal(refusal(fixture, (JoinDef){.room = "den", .password = "sesame"}),
                     DISCONNECT_ROOM_PASSWORD);
    assert_int_equal(player_view(server_fixture_join(fixture, invited))->seat, 1);
}

static void wrong_passwords_are_slowed_but_a_seat_holder_there_still_returns(void **state)
{
    enum { TRIES_AT_ONCE = 10 };
    ServerFixture *fixture = *state;
    JoinDef holder = {.password = "sesame", .identity = key_random()};
    uint32_t reason = 0;
    int tries = 0;

    server_fixture_serve(fixture, WORDS("--password", "sesame"));
    player_quit(server_fixture_join(fixture, holder));
    while ((reason = refusal(fixture, (JoinDef){.password = "guess"})) == DISCONNECT_PASSWORD) {
        tries++;
    }
    assert_int_equal(reason, DISCONNECT_TOO_MANY_TRIES);
    assert_true(tries >= TRIES_AT_ONCE);
    server_fixture_join(fixture, holder);
}

static void leaving_frees_the_seat_at_once_and_quitting_holds_it(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--room-size", "1"));
    player_leave(server_fixture_join(fixture, (JoinDef){.room = "den"}));
    AWAIT(fixture, server_fixture_status(fixture, "players") == 0);
    player_quit(server_fixture_join(fixture, (JoinDef){.room = "den"}));
    AWAIT(fixture, server_fixture_status(fixture, "players") == 0);
    assert_int_equal(refusal(fixture, (JoinDef){.room = "den"}), DISCONNECT_ROOM_FULL);
}

static void a_spectator_watches_a_full_room(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, WORDS("--room-size", "1"));
    server_fixture_join(fixture, (JoinDef){.name = "Ann"});
    Player *spectator = server_fixture_join(fixture, (JoinDef){.spectate = true});

    server_fixture_assert_undisturbed(fixture, spectator);
    assert_true(player_view(spectator)->spectating);
    assert_string_equal(player_view(spectator)->ships[0].name, "Ann");
    assert_int_equal(server_fixture_status(fixture, "players"), 1);
}

static void a_room_pauses_while_all_its_players_ask(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    Player *first = server_fixture_join(fixture, (JoinDef){0});
    Player *second = server_fixture_join(fixture, (JoinDef){0});
    AWAIT(fixture, player_view(first)->scene->run.phase == PHASE_PLAYING);

    player_hold(first, BUTTON_PAUSE);
    server_fixture_pass_ms(fixture, 600);
    assert_string_equal(first_room(fixture, "paused"), "false");

    player_hold(second, BUTTON_PAUSE);
    AWAIT(fixture, player_view(first)->paused && player_view(second)->paused);
    Tick paused_at = player_view(first)->tick;
    server_fixture_assert_undisturbed(fixture, first);
    assert_int_equal(player_view(first)->tick, paused_at);
    assert_string_equal(first_room(fixture, "paused"), "true");

    player_hold(second, 0);
    AWAIT(fixture, player_view(first)->tick != paused_at);
}

static void a_visit_of_a_second_leaves_no_trace_in_a_ranked_run(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_serve(fixture, NULL);
    Player *ann = server_fixture_join(fixture, (JoinDef){.name = "Ann"});
    ann->autopilot = autopilot_make(SKILL_DODGE, 1);
    /* From the sixth wave on, an arrival closed the ranking under the first rules. */
    for (uint64_t wave = 1; wave <= 6; wave++) {
        AWAIT(fixture, player_view(ann)->scene->run.wave >= wave);
    }
    Player *visitor = server_fixture_join(fixture, (JoinDef){.name = "Visitor"});
    assert_string_equal(player_view(visitor)->room, player_view(ann)->room);
    server_fixture_pass_ms(fixture, 1000);
    player_leave(visitor);
    AWAIT(fixture, server_fixture_status(fixture, "players") == 1);
    uint64_t score = player_status(ann).score;
    AWAIT(fixture, player_status(ann).score > score);
    player_hold(ann, BUTTON_PAUSE);
    AWAIT(fixture, player_view(ann)->paused);
    server_fixture_assert_undisturbed(fixture, ann);

    const char *own = server_fixture_format(fixture, "%" PRIu64, player_status(ann).score);
    const char *runs = "";
    assert_int_equal(web_admin(fixture, WORDS("close", player_view(ann)->room))->status, 0);
    AWAIT(fixture, (runs = web_get(fixture, "/api/v1/runs"),
                    strcmp(json_at(fixture, runs, "0.verified"), "true") == 0));
    assert_string_not_equal(json_at(fixture, runs, "0.board"), "");
    assert_string_equal(json_at(fixture, runs, "0.score"), own);
    assert_string_equal(json_at(fixture, runs, "0.crew"), "1");
    assert_string_equal(json_at(fixture, runs, "0.players.0.name"), "Ann");
    assert_string_equal(json_at(fixture, runs, "0.players.1"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_visit_of_a_second_leaves_no_trace_in_a_ranked_run),
        SERVER_FIXTURE_TEST(a_name_takes_no_seat_and_the_first_to_have_it_keeps_it),
        SERVER_FIXTURE_TEST(the_server_and_a_room_each_ask_for_their_own_password),
        SERVER_FIXTURE_TEST(wrong_passwords_are_slowed_but_a_seat_holder_there_still_returns),
        SERVER_FIXTURE_TEST(leaving_frees_the_seat_at_once_and_quitting_holds_it),
        SERVER_FIXTURE_TEST(a_spectator_watches_a_full_room),
        SERVER_FIXTURE_TEST(a_room_pauses_while_all_its_players_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
