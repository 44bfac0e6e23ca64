#include "tests/support/venue.h"

#include <signal.h>

static void bots_play_and_report_on_one_line(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--start-wave", "121", "--lives", "0"));

    Process *tool =
        venue_run(venue, WORDS("crownfire-tool", "bot", venue->address_text, "--players", "6",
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
    assert_true(json_line_number(line, "unseen_hits") <= json_line_number(line, "hits"));
}

static void bots_beyond_the_limit_count_as_refused(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--max-clients", "40"));

    Process *tool = venue_run(venue, WORDS("crownfire-tool", "bot", venue->address_text,
                                           "--players", "150", "--seconds", "0.2"));
    assert_int_equal(tool->status, 0);
    assert_int_equal(json_line_number(process_output(tool), "joined"), 40);
    assert_int_equal(json_line_number(process_output(tool), "refused"), 110);
    assert_mentions(process_errors(tool), "The server is full");
}

static void bots_that_cannot_join_still_report(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    Process *tool =
        venue_run(venue, WORDS("crownfire-tool", "bot", venue->address_text, "--level", "nowhere"));
    assert_int_equal(tool->status, 1);
    assert_int_equal(json_line_number(process_output(tool), "refused"), 1);
    assert_mentions(process_errors(tool), "no such level");
}

static void bots_report_at_once_when_the_server_stops(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Process *tool =
        venue_start(venue, WORDS("crownfire-tool", "bot", venue->address_text, "--seconds", "600"));
    AWAIT(venue, venue_status(venue, "players") == 1);

    process_signal(venue->server, SIGTERM);
    AWAIT(venue, process_has_ended(tool));
    assert_int_equal(tool->status, 1);
    assert_true(json_line_number(process_output(tool), "seconds") < 600);
    assert_mentions(process_errors(tool), "shutting down");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(bots_play_and_report_on_one_line),
        VENUE_TEST(bots_beyond_the_limit_count_as_refused),
        VENUE_TEST(bots_that_cannot_join_still_report),
        VENUE_TEST(bots_report_at_once_when_the_server_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
