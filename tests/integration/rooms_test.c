#include "tests/support/web.h"

static const char *first_room(Venue *venue, const char *key)
{
    return json_at(venue, web_get(venue, "/api/v1/rooms"), venue_format(venue, "0.%s", key));
}

static void a_name_takes_no_seat_and_the_first_to_have_it_keeps_it(void **state)
{
    Venue *venue = *state;
    JoinDef zoe = {.name = "Zoe\u0308", .room = "den", .identity = key_random()};

    venue_serve(venue, NULL);
    player_leave(venue_join(venue, zoe));
    AWAIT(venue, venue_status(venue, "players") == 0);
    Player *namesake = venue_join(venue, (JoinDef){.name = "ZO\u00cb", .room = "DEN"});
    Player *owner = venue_join(venue, zoe);

    assert_int_equal(player_view(owner)->seat, 0);
    assert_int_equal(player_view(namesake)->seat, 1);
    assert_string_equal(first_room(venue, "players.0.name"), "Zo\u00eb");
    assert_string_equal(first_room(venue, "players.1.name"), "ZO\u00cb 2");
}

static uint32_t refusal(Venue *venue, JoinDef join)
{
    Player *player = venue_try_to_join(venue, join);

    assert_false(player_is_playing(player));
    return session_disconnect_reason(player->session);
}

static void the_server_and_a_room_each_ask_for_their_own_password(void **state)
{
    Venue *venue = *state;
    JoinDef invited = {.room = "den", .password = "sesame", .room_password = "owl"};

    venue_serve(venue, WORDS("--password", "sesame"));
    venue_join(venue, invited);
    assert_int_equal(refusal(venue, (JoinDef){.room = "den", .room_password = "owl"}),
                     DISCONNECT_PASSWORD);
    assert_int_equal(refusal(venue, (JoinDef){.room = "den", .password = "sesame"}),
                     DISCONNECT_ROOM_PASSWORD);
    assert_int_equal(player_view(venue_join(venue, invited))->seat, 1);
}

static void wrong_passwords_are_slowed_but_a_seat_holder_there_still_returns(void **state)
{
    enum { TRIES_AT_ONCE = 10 };
    Venue *venue = *state;
    JoinDef holder = {.password = "sesame", .identity = key_random()};
    uint32_t reason = 0;
    int tries = 0;

    venue_serve(venue, WORDS("--password", "sesame"));
    player_leave(venue_join(venue, holder));
    while ((reason = refusal(venue, (JoinDef){.password = "guess"})) == DISCONNECT_PASSWORD) {
        tries++;
    }
    assert_int_equal(reason, DISCONNECT_TOO_MANY_TRIES);
    assert_true(tries >= TRIES_AT_ONCE);
    venue_join(venue, holder);
}

static void a_spectator_watches_a_full_room(void **state)
{
    Venue *venue = *state;

    venue_serve(venue, WORDS("--room-size", "1"));
    venue_join(venue, (JoinDef){.name = "Ann"});
    Player *spectator = venue_join(venue, (JoinDef){.spectate = true});

    venue_assert_undisturbed(venue, spectator);
    assert_true(player_view(spectator)->spectating);
    assert_string_equal(player_view(spectator)->ships[0].name, "Ann");
    assert_int_equal(venue_status(venue, "players"), 1);
}

static void a_room_pauses_while_all_its_players_ask(void **state)
{
    Venue *venue = *state;

    venue_serve(venue, NULL);
    Player *first = venue_join(venue, (JoinDef){0});
    Player *second = venue_join(venue, (JoinDef){0});
    AWAIT(venue, player_view(first)->scene->run.phase == PHASE_PLAYING);

    player_hold(first, BUTTON_PAUSE);
    venue_pass_ms(venue, 600);
    assert_string_equal(first_room(venue, "paused"), "false");

    player_hold(second, BUTTON_PAUSE);
    AWAIT(venue, player_view(first)->paused && player_view(second)->paused);
    Tick paused_at = player_view(first)->tick;
    venue_assert_undisturbed(venue, first);
    assert_int_equal(player_view(first)->tick, paused_at);
    assert_string_equal(first_room(venue, "paused"), "true");

    player_hold(second, 0);
    AWAIT(venue, player_view(first)->tick != paused_at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_name_takes_no_seat_and_the_first_to_have_it_keeps_it),
        VENUE_TEST(the_server_and_a_room_each_ask_for_their_own_password),
        VENUE_TEST(wrong_passwords_are_slowed_but_a_seat_holder_there_still_returns),
        VENUE_TEST(a_spectator_watches_a_full_room),
        VENUE_TEST(a_room_pauses_while_all_its_players_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
