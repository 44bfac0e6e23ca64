#include "tests/support/raw_peer.h"

#include <signal.h>
#include <stdlib.h>

static void assert_stops_cleanly_on(ServerFixture *fixture, int signal_number)
{
    server_fixture_serve(fixture, NULL);
    Player *players[] = {server_fixture_join(fixture, (JoinDef){0}),
                         server_fixture_join(fixture, (JoinDef){.room = "den"})};

    process_signal(fixture->server, signal_number);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        AWAIT(fixture, !player_is_playing(players[i]));
        assert_mentions(session_sentence(players[i]->session), "shutting down");
    }
    AWAIT(fixture, process_has_ended(fixture->server));
    assert_int_equal(fixture->server->status, 0);
}

static void sigterm_stops_the_server_and_tells_its_players(void **state)
{
    assert_stops_cleanly_on(*state, SIGTERM);
}

static void sigint_stops_the_server_and_tells_its_players(void **state)
{
    assert_stops_cleanly_on(*state, SIGINT);
}

static void sigpipe_changes_nothing(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    process_signal(fixture->server, SIGPIPE);
    server_fixture_assert_undisturbed(fixture, player);
}

static void status_prints_one_json_line_about_the_server(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--max-clients", "9", "--mode", "rhythm"));
    server_fixture_join(fixture, (JoinDef){0});
    server_fixture_join(fixture, (JoinDef){0});

    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "status", fixture->address_text));
    const char *line = process_output(tool);
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(line, "players"), 2);
    assert_int_equal(json_line_number(line, "rooms"), 1);
    assert_int_equal(json_line_number(line, "max_clients"), 9);
    assert_mentions(line, "\"mode\":\"rhythm\"");
}

static void status_fails_when_nothing_answers(void **state)
{
    ServerFixture *fixture = *state;
    ENetSocket deaf = raw_socket_open();
    const char *address = server_fixture_format(fixture, "127.0.0.1:%u", raw_socket_port(deaf));

    Process *tool = server_fixture_run(fixture, WORDS("crownfire-tool", "status", address));
    assert_int_equal(tool->status, 1);
    assert_string_equal(process_output(tool), "");
    assert_mentions(process_errors(tool), "UDP");
    enet_socket_destroy(deaf);
}

/* Times that the server's main thread has waited for something. */
static long count_waits(ServerFixture *fixture)
{
    static const char key[] = "\nvoluntary_ctxt_switches:";
    char text[8192] = "";
    FILE *file =
        fopen(server_fixture_format(fixture, "/proc/%d/status", fixture->server->pid), "r");

    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    assert_int_equal(fclose(file), 0);
    assert_mentions(text, key);
    return strtol(strstr(text, key) + strlen(key), NULL, 10);
}

static bool sleeps_for_half_a_second(ServerFixture *fixture)
{
    long waits = count_waits(fixture);
    server_fixture_pass_ms(fixture, 500);
    return count_waits(fixture) == waits;
}

static void an_empty_server_sleeps_until_a_player_comes(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    AWAIT(fixture, sleeps_for_half_a_second(fixture));
    assert_int_equal(server_fixture_status(fixture, "ticks"), 0);

    Player *player = server_fixture_join(fixture, (JoinDef){0});
    server_fixture_assert_undisturbed(fixture, player);
    assert_true(server_fixture_status(fixture, "ticks") > 0);

    player_leave(player);
    AWAIT(fixture, sleeps_for_half_a_second(fixture));
    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, (JoinDef){0}));
}

static void a_port_in_use_stops_the_server_with_the_cause(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    const char *port = server_fixture_format(fixture, "%u", fixture->address.port);
    Process *second =
        server_fixture_run(fixture, WORDS("crownfire-server", "--port", port, "--data", "other"));
    assert_int_equal(second->status, 1);
    assert_mentions(process_errors(second), fixture->address_text);
    assert_mentions(process_errors(second), "already in use");
}

static void missing_or_broken_content_stops_the_server_with_the_cause(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "broken.json", "[{");

    const char *const cases[][2] = {
        {"--levels", "nowhere"}, {"--level", "absent.json"}, {"--level", "broken.json"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", cases[i][0], cases[i][1]));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(sigterm_stops_the_server_and_tells_its_players),
        SERVER_FIXTURE_TEST(sigint_stops_the_server_and_tells_its_players),
        SERVER_FIXTURE_TEST(sigpipe_changes_nothing),
        SERVER_FIXTURE_TEST(status_prints_one_json_line_about_the_server),
        SERVER_FIXTURE_TEST(status_fails_when_nothing_answers),
        SERVER_FIXTURE_TEST(an_empty_server_sleeps_until_a_player_comes),
        SERVER_FIXTURE_TEST(a_port_in_use_stops_the_server_with_the_cause),
        SERVER_FIXTURE_TEST(missing_or_broken_content_stops_the_server_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
