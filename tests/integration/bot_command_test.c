#include "tests/support/web.h"

#include <signal.h>

static void bots_play_and_report_on_one_line(void **state)
{
    ServerFixture *fixture = *state;
    /* Early enemies die of a shot or two, so these few seconds hold many kills. */
    server_fixture_serve(fixture, WORDS("--start-wave", "7", "--lives", "0"));

    Process *tool = server_fixture_run(
        fixture, WORDS("crownfire-tool", "bot", fixture->address_text, "--players", "6",
                       "--seconds", "8", "--skill", "dodge", "--room", "den"));
    const char *line = process_output(tool);
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(line, "joined"), 6);
    assert_int_equal(json_line_number(line, "refused"), 0);
    assert_int_equal(json_line_number(line, "desyncs"), 0);
    assert_int_equal(json_line_number(line, "reconnects"), 0);
    assert_in_range(json_line_number(line, "snapshots_per_player_second"), 1, 31);
    assert_true(json_line_number(line, "kills") > 0);
    assert_true(json_line_number(line, "score_mean") > 0);
    assert_true(json_line_number(line, "predicted_kills") > 0);
    assert_true(json_line_number(line, "strikes") > json_line_number(line, "void_strikes"));
}

static void bots_without_a_view_play_and_count_no_fairness(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--lives", "0"));

    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "bot", fixture->address_text,
                                          "--players", "8", "--seconds", "8", "--no-view"));
    const char *line = process_output(tool);
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(line, "desyncs"), 0);
    assert_true(json_line_number(line, "score_mean") > 0);
    assert_int_equal(json_line_number(line, "kills") + json_line_number(line, "hits"), 0);

    tool = server_fixture_run(fixture, WORDS("crownfire-tool", "bot", fixture->address_text,
                                             "--skill", "dodge", "--no-view"));
    assert_int_equal(tool->status, 2);
    assert_mentions(process_errors(tool), "steers by what it sees");
}

static void bots_beyond_the_limit_count_as_refused(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--max-clients", "40"));

    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "bot", fixture->address_text,
                                          "--players", "150", "--seconds", "0.2"));
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(process_output(tool), "joined"), 40);
    assert_int_equal(json_line_number(process_output(tool), "refused"), 110);
    assert_mentions(process_errors(tool), "The server is full");
}

static void bots_may_ask_for_the_daily_run(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    Process *tool =
        server_fixture_run(fixture, WORDS("crownfire-tool", "bot", fixture->address_text, "--mode",
                                          "daily", "--seconds", "0.2"));
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(process_output(tool), "joined"), 1);
}

static void bots_that_cannot_join_still_report(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    Process *tool = server_fixture_run(
        fixture, WORDS("crownfire-tool", "bot", fixture->address_text, "--level", "nowhere"));
    assert_int_equal(tool->status, 1);
    assert_int_equal(json_line_number(process_output(tool), "refused"), 1);
    assert_mentions(process_errors(tool), "no such level");
}

/* Returns once the bot is measuring, which it is before it has sent its first inputs. */
static Process *start_one_bot(ServerFixture *fixture, const char *seconds)
{
    Process *tool = server_fixture_start(
        fixture, WORDS("crownfire-tool", "bot", fixture->address_text, "--seconds", seconds));
    AWAIT(fixture, web_metric(fixture, "crownfire_received_packets_total") > 20);
    return tool;
}

static void a_bot_whose_server_stays_away_is_reported_as_dropped(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Process *tool = start_one_bot(fixture, "4");

    process_signal(fixture->server, SIGTERM);
    AWAIT(fixture, process_has_ended(tool));
    assert_int_equal(tool->status, 1);
    assert_int_equal(json_line_number(process_output(tool), "dropped"), 1);
    assert_mentions(process_errors(tool), "shutting down");
}

static void a_bot_counts_its_reconnects_and_reports_at_once_on_a_signal(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Process *tool = start_one_bot(fixture, "600");
    const char *port = server_fixture_format(fixture, "%u", fixture->address.port);

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    server_fixture_serve(fixture, WORDS("--port", port));
    AWAIT(fixture, web_metric(fixture, "crownfire_received_packets_total") > 20);
    process_signal(tool, SIGINT);
    AWAIT(fixture, process_has_ended(tool));
    assert_int_equal(json_line_number(process_output(tool), "reconnects"), 1);
    assert_int_equal(json_line_number(process_output(tool), "dropped"), 0);
    assert_true(json_line_number(process_output(tool), "seconds") < 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(bots_play_and_report_on_one_line),
        SERVER_FIXTURE_TEST(bots_without_a_view_play_and_count_no_fairness),
        SERVER_FIXTURE_TEST(bots_beyond_the_limit_count_as_refused),
        SERVER_FIXTURE_TEST(bots_may_ask_for_the_daily_run),
        SERVER_FIXTURE_TEST(bots_that_cannot_join_still_report),
        SERVER_FIXTURE_TEST(a_bot_whose_server_stays_away_is_reported_as_dropped),
        SERVER_FIXTURE_TEST(a_bot_counts_its_reconnects_and_reports_at_once_on_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
