#include "shared/options.h"
#include "tests/support/server_fixture.h"

#define BALANCE(fixture, ...) \
    server_fixture_run(fixture, WORDS("crownfire-tool", "balance", __VA_ARGS__))

static void balance_reports_four_crews_and_keeps_its_progress_apart(void **state)
{
    Process *tool = BALANCE(*state, "--mode", "rhythm", "--runs", "2", "--minutes", "0.2");
    const char *rest = process_output(tool);

    assert_int_equal(tool->status, 0);
    for (int crew = 1; crew <= SEAT_MAX; crew *= 2) {
        const char *line = server_fixture_format(*state, "%.*s\n", (int)strcspn(rest, "\n"), rest);
        assert_int_equal(json_line_number(line, "crew"), crew);
        assert_int_equal(json_line_number(line, "runs"), 2);
        assert_int_equal(json_line_number(line, "lost"), 0);
        assert_mentions(line, "\"minutes\":{\"least\":0.2,\"median\":0.2,");
        rest += strlen(line);
    }
    assert_string_equal(rest, "");
    assert_mentions(process_errors(tool), "#---------------] 4/8 runs");
    assert_mentions(process_errors(tool), "#] 8/8 runs\n");
}

static void a_lost_run_ends_there_and_the_same_command_gives_the_same_figures(void **state)
{
    const char *lines[2];

    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        lines[i] = process_output(BALANCE(*state, "--mode", "survival", "--crew", "1", "--runs",
                                          "2", "--skill", "random", "--only", "magnet"));
        assert_int_equal(json_line_number(lines[i], "lost"), 2);
    }
    assert_string_equal(lines[0], lines[1]);
}

static void balance_explains_wrong_usage(void **state)
{
    Process *tool = BALANCE(*state, "--mode", "survival", "--prefer", "hats");
    assert_int_equal(tool->status, EXIT_USAGE);
    assert_mentions(process_errors(tool), "magnet");

    assert_int_equal(BALANCE(*state, "--mode", "endless", "--shun", "rate")->status, EXIT_USAGE);
    assert_int_equal(BALANCE(*state, "--runs", "0")->status, EXIT_USAGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(balance_reports_four_crews_and_keeps_its_progress_apart),
        SERVER_FIXTURE_TEST(a_lost_run_ends_there_and_the_same_command_gives_the_same_figures),
        SERVER_FIXTURE_TEST(balance_explains_wrong_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
