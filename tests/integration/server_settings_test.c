#include "tests/support/server_fixture.h"

#include <signal.h>

static void a_flag_beats_the_environment_which_beats_the_file(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "server.json",
                         "{\"max-clients\": 10, \"room-size\": 2, \"lives\": 7}");
    fixture->variables[0] = "CROWNFIRE_CONFIG=server.json";
    fixture->variables[1] = "CROWNFIRE_MAX_CLIENTS=20";
    fixture->variables[2] = "CROWNFIRE_ROOM_SIZE=5";
    fixture->variables[3] = "CROWNFIRE_LIVES=";
    server_fixture_serve(fixture, WORDS("--max-clients", "30"));

    assert_int_equal(server_fixture_status(fixture, "max_clients"), 30);
    assert_int_equal(server_fixture_status(fixture, "room_size"), 5);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    server_fixture_assert_undisturbed(fixture, player);
    assert_int_equal(player_view(player)->scene->seats[player_view(player)->seat].lives, 7);
}

static void a_file_as_an_editor_on_windows_saves_it_reads_the_same(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(
        fixture, "server.json",
        "\xEF\xBB\xBF{\r\n\"version\": 1,\r\n\"comment\": \"ours\",\r\n\"room-size\": 3.0,\r\n"
        "\"max-clients\": 1.2e1,\r\n\"seed\": \"18446744073709551615\", \"watch\": true}\r\n");
    server_fixture_serve(fixture, WORDS("--config", "server.json"));

    assert_int_equal(server_fixture_status(fixture, "room_size"), 3);
    assert_int_equal(server_fixture_status(fixture, "max_clients"), 12);
}

static void a_path_in_the_file_starts_from_the_files_folder(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "etc/server.json", "{\"level\": \"ours.json\"}");
    server_fixture_write(
        fixture, "etc/ours.json",
        "{\"name\": \"Ours\", \"commands\": [{\"type\": \"SpawnEnemy\", \"timestamp\": 9, "
        "\"enemyId\": \"basic\", \"position\": {\"x\": 84, \"y\": 20}}]}");
    server_fixture_serve(fixture, WORDS("--config", "etc/server.json"));

    assert_string_equal(player_view(server_fixture_join(fixture, (JoinDef){0}))->assets->title,
                        "Ours");
}

static void a_fault_in_the_file_stops_the_server_and_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"{\"room-size\": 9}", "from 1 to 8"},
        {"{\"max-clients\": 2.5}", "whole number"},
        {"{\"room_size\": 4}", "room-size"},
        {"{\"lives\": 1, \"lives\": 2}", "lives"},
        {"{\"lives\": 1,}", "line 1"},
        {"{\"mode\": [\"endless\"]}", "$.mode"},
        {"{\"seed\": 9007199254740993}", "quotes"},
        {"{\"port\": \"http\"}", "$.port"}, /* although a flag overrules it */
        {"{\"config\": \"other.json\"}", "$.config"},
        {"{\"version\": 2}", "version"},
        {"[]", "object"},
        {"", "empty"},
    };
    ServerFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_write(fixture, "server.json", cases[i][0]);
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", "--config", "server.json"));
        assert_int_equal(server->status, 1);
        assert_mentions(process_errors(server), "server.json");
        assert_mentions(process_errors(server), cases[i][1]);
    }
}

static void assert_wrong_usage(ServerFixture *fixture, const char *const *command,
                               const char *cause)
{
    Process *program = server_fixture_run(fixture, command);
    assert_int_equal(program->status, 2);
    assert_string_equal(process_output(program), "");
    assert_mentions(process_errors(program), cause);
}

static void a_bad_flag_or_variable_stops_the_server_with_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"--colour", "unknown option --colour"},
        {"--port", "--port needs a value"},
        {"--port=65536", "from 0 to 65535"},
        {"--lives=-1", "--lives must be a whole number"},
        {"--lives=3x", "not \"3x\""},
        {"--room-size=0", "from 1 to 8"},
        {"--max-clients=4001", "from 1 to 4000"},
        {"--seed=18446744073709551616", "or random"},
        {"--start-at=nan", "--start-at must be a number"},
        {"--mode=endles", "endless, rhythm, survival, campaign or classic"},
        {"--bind=::1", "IPv4"},
        {"--watch=maybe", "--watch must be on or off"},
        {"stray", "unexpected argument \"stray\""},
    };
    ServerFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_wrong_usage(fixture, WORDS("crownfire-server", cases[i][0]), cases[i][1]);
    }
    fixture->variables[0] = "CROWNFIRE_START_WAVE=0";
    assert_wrong_usage(fixture, WORDS("crownfire-server"), "CROWNFIRE_START_WAVE must be");
}

/* Starts and stops a server, and gives its log. */
static const char *log_with(ServerFixture *fixture, const char *const *flags)
{
    server_fixture_serve(fixture, flags);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    return arena_copy_text(&fixture->arena, process_errors(fixture->server));
}

static void a_switch_takes_the_usual_spellings_from_every_source(void **state)
{
    static const char *const spellings[][3] = {
        {"yes", "false", "on"}, {"Off", "true", "off"},   {"1", "\"no\"", "on"},
        {"n", "1", "off"},      {"\"TRUE\" ", "0", "on"}, {"disabled", "\"ON\"", "off"},
    };
    ServerFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *meaning = spellings[i][2];
        const char *opposite = strcmp(meaning, "on") == 0 ? "off" : "on";

        fixture->variables[0] =
            server_fixture_format(fixture, "CROWNFIRE_WATCH=%s", spellings[i][0]);
        server_fixture_write(fixture, "server.json",
                             server_fixture_format(fixture, "{\"admin\": %s, \"web-port\": false}",
                                                   spellings[i][1]));
        const char *log = log_with(
            fixture, WORDS("--config", "server.json",
                           server_fixture_format(fixture, "--continue-campaign=%s", meaning)));
        assert_mentions(log, server_fixture_format(fixture, " watch=%s", meaning));
        assert_mentions(log, server_fixture_format(fixture, " continue-campaign=%s", meaning));
        assert_mentions(
            log, server_fixture_format(fixture, "from the file: web-port=off admin=%s", opposite));
    }
}

static void assert_password_is(ServerFixture *fixture, const char *password)
{
    assert_false(player_is_playing(server_fixture_try_to_join(fixture, (JoinDef){0})));
    server_fixture_join(fixture, (JoinDef){.password = password});
    assert_int_equal(server_fixture_log_count(fixture, password), 0);
    assert_int_equal(server_fixture_log_count(fixture, " password=(hidden)"), 1);
}

static void line_ends_from_windows_change_no_value(void **state)
{
    ServerFixture *fixture = *state;

    fixture->variables[0] = "\xEF\xBB\xBF"
                            "CROWNFIRE_PASSWORD=open sesame\r";
    fixture->variables[1] = "CROWNFIRE_MODE=survival\r";
    fixture->variables[2] = "CROWNFIRE_LIVES=\r";
    server_fixture_serve(fixture, WORDS("--room-size", "3\r"));
    assert_password_is(fixture, "open sesame");
    assert_int_equal(server_fixture_log_count(fixture, " mode=survival "), 1);
    assert_int_equal(server_fixture_status(fixture, "room_size"), 3);
}

static void quotes_and_spaces_are_no_part_of_an_address_and_backups_can_be_off(void **state)
{
    ServerFixture *fixture = *state;

    fixture->variables[0] = "CROWNFIRE_PUBLIC_ADDRESS=\"example.org:9000\"";
    fixture->variables[1] = "CROWNFIRE_PUBLIC_URL='https://example.org/'";
    fixture->variables[2] = "CROWNFIRE_WEB_BIND= 127.0.0.1 ";
    fixture->variables[3] = "CROWNFIRE_BACKUP_HOURS=off";
    const char *log = log_with(fixture, NULL);
    assert_mentions(log, " public-address=\"example.org:9000\"");
    assert_mentions(log, " public-url=\"https://example.org/\"");
    assert_mentions(log, " web-bind=\"127.0.0.1\"");
    assert_mentions(log, " backup-hours=0");
    assert_null(strstr(log, "taken as part of it"));
}

static void what_kubernetes_says_of_a_service_is_ignored(void **state)
{
    ServerFixture *fixture = *state;

    fixture->variables[0] = "CROWNFIRE_WEB_PORT=tcp://127.0.0.1:80";
    fixture->variables[1] = "CROWNFIRE_PORT=udp://127.0.0.1:8448";
    fixture->variables[2] = "CROWNFIRE_PORT_8448_UDP_ADDR=127.0.0.1";
    fixture->variables[3] = "CROWNFIRE_SERVICE_HOST=127.0.0.1";
    fixture->variables[4] = "CROWNFIRE_SERVICE_PORT_GAME=8448";
    fixture->variables[5] = "CROWNFIRE_DB_PORT=tcp://127.0.0.1:5432";
    const char *log = log_with(fixture, NULL);
    assert_mentions(log, "warning: CROWNFIRE_PORT=udp://127.0.0.1:8448 is ignored");
    assert_mentions(log, "warning: CROWNFIRE_WEB_PORT=tcp://127.0.0.1:80 is ignored");
    assert_int_equal(server_fixture_log_count(fixture, "is ignored"), 2);
}

static void a_mistaken_variable_is_named_with_the_nearest_and_without_its_value(void **state)
{
    ServerFixture *fixture = *state;

    fixture->variables[0] = "CROWNFIRE_PASWORD=sesame";
    fixture->variables[1] = "crownfire_mode=survival";
    fixture->variables[2] = "CROWFIRE_DATABASE=sesame";
    fixture->variables[3] = "CROWNFIRE_PASSWORD='sesame'";
    fixture->variables[4] = "DATABASE_PASSWORD=sesame";
    fixture->variables[5] = "CROWNFIRE_NAME=Ours ";
    fixture->variables[6] = "CROWNFIRE_MOTD=Hello # for now";
    const char *log = log_with(fixture, NULL);
    assert_mentions(
        log,
        "CROWNFIRE_PASWORD is no setting, and is ignored; the nearest is CROWNFIRE_PASSWORD\n");
    assert_mentions(log, "the nearest is CROWNFIRE_MODE\n");
    assert_mentions(log, "the nearest is CROWNFIRE_DATABASE\n");
    assert_mentions(log, "CROWNFIRE_PASSWORD begins and ends with a quote");
    assert_mentions(log, "CROWNFIRE_NAME begins or ends with a space");
    assert_mentions(log, "CROWNFIRE_MOTD has what looks like a comment");
    assert_int_equal(server_fixture_log_count(fixture, "is ignored"), 3);
    assert_null(strstr(log, "sesame"));
}

static void a_secret_in_a_file_ranks_as_the_setting_that_names_the_file(void **state)
{
    ServerFixture *fixture = *state;

    server_fixture_write(fixture, "secret", "\xEF\xBB\xBFopen sesame \r\n\r\n");
    server_fixture_write(fixture, "server.json", "{\"password\": \"overruled\"}");
    fixture->variables[0] = "CROWNFIRE_PASSWORD_FILE=secret";
    server_fixture_serve(fixture, WORDS("--config", "server.json"));
    assert_password_is(fixture, "open sesame");
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);

    server_fixture_serve(fixture, WORDS("--password", "stronger"));
    assert_password_is(fixture, "stronger");
}

static void assert_start_fails(ServerFixture *fixture, const char *cause)
{
    Process *server = server_fixture_run(fixture, WORDS("crownfire-server", "--port", "0"));

    assert_int_equal(server->status, 1);
    assert_mentions(process_errors(server), cause);
    assert_null(strstr(process_errors(server), "sesame"));
}

static void a_secret_file_that_cannot_be_used_never_leaves_the_server_open(void **state)
{
    static const char *const cases[][2] = {
        {"\n", "empty"}, {"sesame\nsesame", "one line"}, {"sesame\xE9", "UTF-8"}};
    ServerFixture *fixture = *state;

    fixture->variables[0] = "CROWNFIRE_PASSWORD_FILE=sesame";
    assert_start_fails(fixture, "No such file");
    fixture->variables[0] = "CROWNFIRE_PASSWORD_FILE=secret";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_write(fixture, "secret", cases[i][0]);
        assert_start_fails(fixture, cases[i][1]);
    }
    fixture->variables[1] = "CROWNFIRE_PASSWORD=sesame";
    assert_start_fails(fixture, "both password and password-file");
}

static void the_tool_explains_wrong_usage(void **state)
{
    ServerFixture *fixture = *state;

    assert_wrong_usage(fixture, WORDS("crownfire-tool"), "missing COMMAND");
    assert_wrong_usage(fixture, WORDS("crownfire-tool", "fly"), "unknown command");
    assert_wrong_usage(fixture, WORDS("crownfire-tool", "status"), "missing HOST");
    assert_wrong_usage(fixture, WORDS("crownfire-tool", "bot", "127.0.0.1:0"), "port from 1");
    assert_wrong_usage(fixture, WORDS("crownfire-tool", "bot", "--skill", "ace"),
                       "random, dodge, idle, novice or survive");
}

static void help_and_version_go_to_standard_output(void **state)
{
    static const char *const cases[][3] = {
        {"crownfire-server", "--help", "--max-clients N"},
        {"crownfire-server", "--version", "crownfire-server " CROWNFIRE_VERSION "\n"},
        {"crownfire-tool", "--help", "status"},
        {"crownfire-tool", "--version", "crownfire-tool " CROWNFIRE_VERSION "\n"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process *program = server_fixture_run(*state, WORDS(cases[i][0], cases[i][1]));
        assert_int_equal(program->status, 0);
        assert_mentions(process_output(program), cases[i][2]);
        assert_string_equal(process_errors(program), "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_flag_beats_the_environment_which_beats_the_file),
        SERVER_FIXTURE_TEST(a_file_as_an_editor_on_windows_saves_it_reads_the_same),
        SERVER_FIXTURE_TEST(a_path_in_the_file_starts_from_the_files_folder),
        SERVER_FIXTURE_TEST(a_fault_in_the_file_stops_the_server_and_is_named),
        SERVER_FIXTURE_TEST(a_bad_flag_or_variable_stops_the_server_with_the_cause),
        SERVER_FIXTURE_TEST(a_switch_takes_the_usual_spellings_from_every_source),
        SERVER_FIXTURE_TEST(line_ends_from_windows_change_no_value),
        SERVER_FIXTURE_TEST(quotes_and_spaces_are_no_part_of_an_address_and_backups_can_be_off),
        SERVER_FIXTURE_TEST(what_kubernetes_says_of_a_service_is_ignored),
        SERVER_FIXTURE_TEST(a_mistaken_variable_is_named_with_the_nearest_and_without_its_value),
        SERVER_FIXTURE_TEST(a_secret_in_a_file_ranks_as_the_setting_that_names_the_file),
        SERVER_FIXTURE_TEST(a_secret_file_that_cannot_be_used_never_leaves_the_server_open),
        SERVER_FIXTURE_TEST(the_tool_explains_wrong_usage),
        SERVER_FIXTURE_TEST(help_and_version_go_to_standard_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
