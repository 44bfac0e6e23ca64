#include "tests/support/raw_peer.h"

static void assert_refused(Venue *venue, JoinDef join, const char *sentence)
{
    Player *player = venue_try_to_join(venue, join);
    assert_false(player_is_playing(player));
    assert_mentions(session_sentence(player->session), sentence);
}

static void silence_ends_within_five_seconds_in_a_sentence_about_udp(void **state)
{
    Venue *venue = *state;
    ENetSocket deaf = raw_socket_open();
    Autopilot autopilot = autopilot_make(SKILL_RANDOM, 1);
    Address address;
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(&address, venue_format(venue, "127.0.0.1:%u", raw_socket_port(deaf)),
                              problem));
    assert_true(address_resolve(&address, problem));
    Session *session = session_open(&address, &(JoinDef){0}, 0);

    session_update(session, autopilot_pilot(&autopilot), 3 * US_PER_SECOND);
    assert_int_equal(session_state(session), SESSION_CONNECTING);
    session_update(session, autopilot_pilot(&autopilot), 9 * US_PER_SECOND / 2);
    assert_int_equal(session_state(session), SESSION_ENDED);
    assert_mentions(session_sentence(session), "No answer");
    assert_mentions(session_sentence(session), "UDP");

    session_close(session);
    enet_socket_destroy(deaf);
}

static void a_full_server_says_so_until_somebody_leaves(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--max-clients", "2"));
    Player *leaver = venue_join(venue, (JoinDef){0});
    Player *stayer = venue_join(venue, (JoinDef){0});

    assert_refused(venue, (JoinDef){0}, "The server is full");
    venue_assert_undisturbed(venue, stayer);

    player_leave(leaver);
    AWAIT(venue, venue_status(venue, "players") == 1);
    venue_join(venue, (JoinDef){0});
}

static void a_full_room_says_so_while_public_players_get_another(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--room-size", "1"));
    venue_join(venue, (JoinDef){.room = "den"});

    assert_refused(venue, (JoinDef){.room = "den"}, "room is full");
    venue_join(venue, (JoinDef){0});
    venue_join(venue, (JoinDef){0});
    assert_int_equal(venue_status(venue, "rooms"), 3);
}

static void a_wrong_protocol_version_is_named_as_the_reason(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    const uint32_t greetings[] = {CONNECT_DATA + 1, 0};
    for (size_t i = 0; i < COUNT_OF(greetings); i++) {
        uint32_t reason =
            raw_peer_await_disconnect_reason(venue, raw_peer_connect(venue, greetings[i]));
        assert_mentions(disconnect_sentence(reason), "protocol version");
    }
}

static void an_unknown_level_or_a_bad_name_is_named_as_the_reason(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    assert_refused(venue, (JoinDef){.level = "nowhere"}, "no such level");
    assert_refused(venue, (JoinDef){.name = "seventeen-letters"}, "16 characters");
}

static void a_connection_that_never_says_hello_is_ended(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    ENetPeer *mute = raw_peer_connect(venue, CONNECT_DATA);
    assert_int_equal(raw_peer_await_disconnect_reason(venue, mute), DISCONNECT_NO_HELLO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(silence_ends_within_five_seconds_in_a_sentence_about_udp),
        VENUE_TEST(a_full_server_says_so_until_somebody_leaves),
        VENUE_TEST(a_full_room_says_so_while_public_players_get_another),
        VENUE_TEST(a_wrong_protocol_version_is_named_as_the_reason),
        VENUE_TEST(an_unknown_level_or_a_bad_name_is_named_as_the_reason),
        VENUE_TEST(a_connection_that_never_says_hello_is_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
