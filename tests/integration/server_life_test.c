#include "tests/support/raw_peer.h"

#include <signal.h>
#include <stdlib.h>

static void assert_stops_cleanly_on(Venue *venue, int signal_number)
{
    venue_serve(venue, NULL);
    Player *players[] = {venue_join(venue, (JoinDef){0}),
                         venue_join(venue, (JoinDef){.room = "den"})};

    process_signal(venue->server, signal_number);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        AWAIT(venue, !player_is_playing(players[i]));
        assert_mentions(session_sentence(players[i]->session), "shutting down");
    }
    AWAIT(venue, process_has_ended(venue->server));
    assert_int_equal(venue->server->status, 0);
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
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){0});

    process_signal(venue->server, SIGPIPE);
    venue_assert_undisturbed(venue, player);
}

static void status_prints_one_json_line_about_the_server(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--max-clients", "9", "--mode", "rhythm"));
    venue_join(venue, (JoinDef){0});
    venue_join(venue, (JoinDef){0});

    Process *tool = venue_run(venue, WORDS("crownfire-tool", "status", venue->address_text));
    const char *line = process_output(tool);
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(line, "players"), 2);
    assert_int_equal(json_line_number(line, "rooms"), 1);
    assert_int_equal(json_line_number(line, "max_clients"), 9);
    assert_mentions(line, "\"mode\":\"rhythm\"");
}

static void status_fails_when_nothing_answers(void **state)
{
    Venue *venue = *state;
    ENetSocket deaf = raw_socket_open();
    const char *address = venue_format(venue, "127.0.0.1:%u", raw_socket_port(deaf));

    Process *tool = venue_run(venue, WORDS("crownfire-tool", "status", address));
    assert_int_equal(tool->status, 1);
    assert_string_equal(process_output(tool), "");
    assert_mentions(process_errors(tool), "UDP");
    enet_socket_destroy(deaf);
}

/* Times that the server's main thread has waited for something. */
static long count_waits(Venue *venue)
{
    static const char key[] = "\nvoluntary_ctxt_switches:";
    char text[8192] = "";
    FILE *file = fopen(venue_format(venue, "/proc/%d/status", venue->server->pid), "r");

    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    assert_int_equal(fclose(file), 0);
    assert_mentions(text, key);
    return strtol(strstr(text, key) + strlen(key), NULL, 10);
}

static bool sleeps_for_half_a_second(Venue *venue)
{
    long waits = count_waits(venue);
    venue_pass_ms(venue, 500);
    return count_waits(venue) == waits;
}

static void an_empty_server_sleeps_until_a_player_comes(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    AWAIT(venue, sleeps_for_half_a_second(venue));
    assert_int_equal(venue_status(venue, "ticks"), 0);

    Player *player = venue_join(venue, (JoinDef){0});
    venue_assert_undisturbed(venue, player);
    assert_true(venue_status(venue, "ticks") > 0);

    player_leave(player);
    AWAIT(venue, sleeps_for_half_a_second(venue));
    venue_assert_undisturbed(venue, venue_join(venue, (JoinDef){0}));
}

static void a_port_in_use_stops_the_server_with_the_cause(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    const char *port = venue_format(venue, "%u", venue->address.port);
    Process *second =
        venue_run(venue, WORDS("crownfire-server", "--port", port, "--data", "other"));
    assert_int_equal(second->status, 1);
    assert_mentions(process_errors(second), venue->address_text);
    assert_mentions(process_errors(second), "already in use");
}

static void missing_or_broken_content_stops_the_server_with_the_cause(void **state)
{
    Venue *venue = *state;
    venue_write(venue, "broken.json", "[{");

    const char *const cases[][2] = {
        {"--levels", "nowhere"}, {"--level", "absent.json"}, {"--level", "broken.json"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process *server =
            venue_run(venue, WORDS("crownfire-server", "--port", "0", cases[i][0], cases[i][1]));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(sigterm_stops_the_server_and_tells_its_players),
        VENUE_TEST(sigint_stops_the_server_and_tells_its_players),
        VENUE_TEST(sigpipe_changes_nothing),
        VENUE_TEST(status_prints_one_json_line_about_the_server),
        VENUE_TEST(status_fails_when_nothing_answers),
        VENUE_TEST(an_empty_server_sleeps_until_a_player_comes),
        VENUE_TEST(a_port_in_use_stops_the_server_with_the_cause),
        VENUE_TEST(missing_or_broken_content_stops_the_server_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
