#include "tests/support/server_fixture.h"

#include <cJSON.h>
#include <regex.h>
#include <signal.h>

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
            assert_string_equal(cJSON_GetObjectItem(entry, "level")->valuestring, "error");
            mentions++;
        }
        cJSON_Delete(entry);
    }
    assert_int_equal(mentions, 1);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(every_line_has_a_time_and_a_level),
        SERVER_FIXTURE_TEST(a_json_log_keeps_an_odd_file_name_as_text),
        SERVER_FIXTURE_TEST(the_password_is_never_logged),
        SERVER_FIXTURE_TEST(a_fault_in_the_settings_file_does_not_quote_the_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
