/* Both protocols against a real server, and the key that it keeps. */
#include "tests/support/server_fixture.h"

#include <signal.h>
#include <sys/stat.h>

static void one_room_serves_both_protocols(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *modern = server_fixture_join(fixture, (JoinDef){0});
    Player *old = server_fixture_join(fixture, (JoinDef){.protocol = PROTOCOL_PLAIN});

    assert_int_equal(session_protocol(modern->session), PROTOCOL_ENCRYPTED);
    assert_string_equal(player_view(modern)->room, player_view(old)->room);
    server_fixture_assert_undisturbed(fixture, modern);
    server_fixture_assert_undisturbed(fixture, old);
    assert_int_equal((int)server_fixture_status(fixture, "protocol"), PROTOCOL_PLAIN);
}

static void a_refusal_of_protocol_1_names_both_versions_and_the_side_to_update(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--min-protocol", "2"));
    Player *old = server_fixture_try_to_join(fixture, (JoinDef){.protocol = PROTOCOL_PLAIN});

    assert_mentions(session_sentence(old->session),
                    "version 2, and this client speaks 1. Update the client");
    AWAIT(fixture, server_fixture_log_count(fixture, "protocol 2: update the client") == 1);
    assert_int_equal((int)server_fixture_status(fixture, "protocol"), PROTOCOL_ENCRYPTED);
    server_fixture_join(fixture, (JoinDef){0});
}

static Key serve_once(ServerFixture *fixture)
{
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    Key key = session_server_key(player->session);

    player_leave(player);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    return key;
}

static void a_server_keeps_its_key_to_itself_and_across_restarts(void **state)
{
    ServerFixture *fixture = *state;
    Key first = serve_once(fixture), second = serve_once(fixture);
    struct stat status;

    assert_true(key_is_set(&first) && key_equal(&first, &second));
    assert_int_equal(stat(server_fixture_path(fixture, "crownfire/server.key"), &status), 0);
    assert_int_equal(status.st_mode & (S_IRWXG | S_IRWXO), 0);

    server_fixture_write(
        fixture, "crownfire/server.key",
        "\xEF\xBB\xBF"
        "crownfire-server-key 1\r\n"
        "4A3ACBFDB163DEC651DFA3194DECE676D437029C62A408B4C5EA9114246E4893 \r\n\r\n");
    second = serve_once(fixture);
    assert_int_equal(second.bytes[0], 0x31);
    assert_int_equal(second.bytes[1], 0xE0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(one_room_serves_both_protocols),
        SERVER_FIXTURE_TEST(a_refusal_of_protocol_1_names_both_versions_and_the_side_to_update),
        SERVER_FIXTURE_TEST(a_server_keeps_its_key_to_itself_and_across_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
