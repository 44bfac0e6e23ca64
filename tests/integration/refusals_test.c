#include "tests/support/raw_peer.h"

static void assert_refused(ServerFixture *fixture, JoinDef join, const char *sentence)
{
    Player *player = server_fixture_try_to_join(fixture, join);
    assert_false(player_is_playing(player));
    assert_mentions(session_sentence(player->session), sentence);
}

static void silence_ends_within_five_seconds_in_a_sentence_about_udp(void **state)
{
    ServerFixture *fixture = *state;
    ENetSocket deaf = raw_socket_open();
    Autopilot autopilot = autopilot_make(SKILL_RANDOM, 1);
    Address address;
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(
        &address, server_fixture_format(fixture, "127.0.0.1:%u", raw_socket_port(deaf)), problem));
    assert_true(address_resolve(&address, problem));
    Session *session = session_open(&enet_client_transport, &address, &(JoinDef){0}, 0);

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
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--max-clients", "2"));
    Player *leaver = server_fixture_join(fixture, (JoinDef){0});
    Player *stayer = server_fixture_join(fixture, (JoinDef){0});

    assert_refused(fixture, (JoinDef){0}, "The server is full");
    server_fixture_assert_undisturbed(fixture, stayer);

    player_leave(leaver);
    AWAIT(fixture, server_fixture_status(fixture, "players") == 1);
    server_fixture_join(fixture, (JoinDef){0});
}

static void a_full_room_says_so_while_public_players_get_another(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--room-size", "1"));
    server_fixture_join(fixture, (JoinDef){.room = "den"});

    assert_refused(fixture, (JoinDef){.room = "den"}, "room is full");
    server_fixture_join(fixture, (JoinDef){0});
    server_fixture_join(fixture, (JoinDef){0});
    assert_int_equal(server_fixture_status(fixture, "rooms"), 3);
}

static void a_wrong_protocol_version_is_named_as_the_reason(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    const uint32_t greetings[] = {CONNECT_DATA_V2 + 1, 0};
    for (size_t i = 0; i < COUNT_OF(greetings); i++) {
        uint32_t reason =
            raw_peer_await_disconnect_reason(fixture, raw_peer_connect(fixture, greetings[i]));
        assert_mentions(disconnect_sentence(reason), "protocol version");
    }
}

static void an_unknown_level_or_a_bad_name_is_named_as_the_reason(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    assert_refused(fixture, (JoinDef){.level = "nowhere"}, "no such level");
    assert_refused(fixture, (JoinDef){.name = "seventeen-letters"}, "16 characters");
}

static void a_connection_that_never_says_hello_is_ended(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    ENetPeer *mute = raw_peer_connect(fixture, CONNECT_DATA_V1);
    assert_int_equal(raw_peer_await_disconnect_reason(fixture, mute), DISCONNECT_NO_HELLO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(silence_ends_within_five_seconds_in_a_sentence_about_udp),
        SERVER_FIXTURE_TEST(a_full_server_says_so_until_somebody_leaves),
        SERVER_FIXTURE_TEST(a_full_room_says_so_while_public_players_get_another),
        SERVER_FIXTURE_TEST(a_wrong_protocol_version_is_named_as_the_reason),
        SERVER_FIXTURE_TEST(an_unknown_level_or_a_bad_name_is_named_as_the_reason),
        SERVER_FIXTURE_TEST(a_connection_that_never_says_hello_is_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
