#include "tests/support/raw_peer.h"
#include "tests/support/web.h"

#include <cJSON.h>
#include <fcntl.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#define TIME_PATTERN "^20[0-9]{2}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\\.[0-9]{3}Z"

static void assert_matches(const char *text, const char *pattern)
{
    regex_t compiled;

    assert_int_equal(regcomp(&compiled, pattern, REG_EXTENDED), 0);
    int result = regexec(&compiled, text, 0, NULL, 0);
    regfree(&compiled);
    if (result != 0) {
        fail_msg("Expected %s to match: %s", pattern, text);
    }
}

static char *log_of_start_and_stop(ServerFixture *fixture, const char *const *flags)
{
    server_fixture_serve(fixture, flags);
    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, process_has_ended(fixture->server));
    assert_true(server_fixture_log_count(fixture, "stopping") > 0);
    return arena_copy_text(&fixture->arena, process_errors(fixture->server));
}

static void every_line_has_a_time_and_a_level(void **state)
{
    char *rest = log_of_start_and_stop(*state, NULL);

    for (const char *line; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        assert_matches(line, TIME_PATTERN " (info|warning): .");
    }
}

static void a_json_log_keeps_an_odd_file_name_as_text(void **state)
{
    ServerFixture *fixture = *state;
    Process *server =
        server_fixture_run(fixture, WORDS("crownfire-server", "--port", "0", "--log-format", "json",
                                          "--level", "é\"\\\n\xff%s.json"));
    char *rest = arena_copy_text(&fixture->arena, process_errors(server));
    int mentions = 0;

    for (const char *line; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        cJSON *entry = cJSON_ParseWithOpts(line, NULL, true);
        assert_non_null(entry);
        assert_matches(cJSON_GetObjectItem(entry, "time")->valuestring, TIME_PATTERN "$");
        if (strstr(cJSON_GetObjectItem(entry, "message")->valuestring, "é\"\\??%s.json") != NULL) {
            /* First among the settings. */
            assert_string_equal(cJSON_GetObjectItem(entry, "level")->valuestring,
                                mentions == 0 ? "info" : "error");
            mentions++;
        }
        cJSON_Delete(entry);
    }
    assert_int_equal(mentions, 2);
}

static void the_password_is_never_logged(void **state)
{
    assert_null(strstr(log_of_start_and_stop(*state, WORDS("--password", "48151623")), "48151623"));
}

static void a_fault_in_the_settings_file_does_not_quote_the_password(void **state)
{
    ServerFixture *fixture = *state;
    const char *const files[] = {"{\"password\": 48151623}", "{\"password\": x48151623}",
                                 "{\"password\": \"48151623}", "{\"pasword\": \"48151623\"}",
                                 "{\"password\": \"48151623\" \"port\": 0}"};

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        server_fixture_write(fixture, "server.json", files[i]);
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", "--config", "server.json"));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), "server.json");
        if (strstr(process_errors(server), "48151623") != NULL) {
            fail_msg("%s", process_errors(server));
        }
    }
}

/* The server's standard output and error both go to `near`, and the test reads `far`. */
typedef struct Outlet {
    int near, far;
} Outlet;

static Outlet open_terminal(void)
{
    int far = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);

    assert_true(far >= 0 && unlockpt(far) == 0);
    return (Outlet){open(ptsname(far), O_RDWR | O_NOCTTY | O_CLOEXEC), far};
}

static void close_outlet(Outlet outlet)
{
    assert_int_equal(close(outlet.near), 0);
    assert_int_equal(close(outlet.far), 0);
}

/* On a port that is chosen beforehand, since the line that names it may never come. */
static void serve_into(ServerFixture *fixture, Outlet outlet)
{
    ENetSocket spare = raw_socket_open();
    const char *port = server_fixture_format(fixture, "%u", raw_socket_port(spare));
    char problem[SENTENCE_BYTES];

    enet_socket_destroy(spare);
    assert_int_equal(fcntl(outlet.far, F_SETFL, O_NONBLOCK), 0);
    fixture->server = &fixture->processes[fixture->process_count++];
    process_start_writing_to(fixture->server, fixture->folder,
                             WORDS("crownfire-server", "--bind", "127.0.0.1", "--port", port,
                                   "--http-port", "0", "--data", "crownfire"),
                             WORDS(NULL), outlet.near);
    fixture->address_text = server_fixture_format(fixture, "127.0.0.1:%s", port);
    assert_true(address_parse(&fixture->address, fixture->address_text, problem));
    assert_true(address_resolve(&fixture->address, problem));
    assert_int_equal(server_fixture_status(fixture, "players"), 0);
}

/* Moves what has come to where the fixture looks for the log. */
static bool has_read(ServerFixture *fixture, Outlet outlet, const char *text)
{
    char bytes[BUFSIZ];

    for (ssize_t size = 0; (size = read(outlet.far, bytes, sizeof bytes)) > 0;) {
        assert_int_equal(write(fileno(fixture->server->errors.file), bytes, (size_t)size), size);
    }
    return server_fixture_log_count(fixture, text) > 0;
}

/* Each reading of it logs over 100 kB. */
static void save_a_level_full_of_errors(ServerFixture *fixture)
{
    FILE *level = fopen(server_fixture_path(fixture, "crownfire/levels/broken.json"), "w");

    assert_non_null(level);
    for (int i = 0; i < 26 * 26; i++) {
        (void)fprintf(level, "%c\"%c%c%050d\": 0", i == 0 ? '{' : ',', 'a' + i / 26, 'a' + i % 26,
                      0);
    }
    (void)fputs("}", level);
    assert_int_equal(fclose(level), 0);
}

static bool saving_drops_lines(ServerFixture *fixture)
{
    save_a_level_full_of_errors(fixture);
    server_fixture_pass_ms(fixture, 400);
    return web_metric(fixture, "crownfire_dropped_log_lines_total") > 0;
}

static void a_log_that_is_not_read_holds_up_no_player_and_counts_what_it_drops(void **state)
{
    ServerFixture *fixture = *state;
    int ends[2];

    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    Outlet outlet = {ends[1], ends[0]};
    serve_into(fixture, outlet);
    AWAIT(fixture, has_read(fixture, outlet, "the page is at"));
    Player *player = server_fixture_join(fixture, (JoinDef){0});

    AWAIT(fixture, saving_drops_lines(fixture));
    server_fixture_assert_undisturbed(fixture, player);
    AWAIT(fixture, has_read(fixture, outlet, "so lines were dropped: "));

    assert_int_equal(server_fixture_end_server(fixture, SIGINT), 0);
    assert_true(has_read(fixture, outlet, "info: stopping"));
    close_outlet(outlet);
}

static void a_terminal_held_by_ctrl_s_holds_up_neither_start_nor_play_nor_stop(void **state)
{
    ServerFixture *fixture = *state;
    Outlet terminal = open_terminal();

    assert_int_equal(tcflow(terminal.near, TCOOFF), 0);
    serve_into(fixture, terminal);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    save_a_level_full_of_errors(fixture);
    server_fixture_assert_undisturbed(fixture, player);

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    assert_false(has_read(fixture, terminal, "Listening"));
    close_outlet(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(every_line_has_a_time_and_a_level),
        SERVER_FIXTURE_TEST(a_json_log_keeps_an_odd_file_name_as_text),
        SERVER_FIXTURE_TEST(the_password_is_never_logged),
        SERVER_FIXTURE_TEST(a_fault_in_the_settings_file_does_not_quote_the_password),
        SERVER_FIXTURE_TEST(a_log_that_is_not_read_holds_up_no_player_and_counts_what_it_drops),
        SERVER_FIXTURE_TEST(a_terminal_held_by_ctrl_s_holds_up_neither_start_nor_play_nor_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
