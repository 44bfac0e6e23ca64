#include "server/ops/http.h"
#include "tests/support/raw_websocket.h"
#include "tests/support/web.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char *exchange(ServerFixture *fixture, const char *request)
{
    return raw_http_exchange(fixture, web_port(fixture), request);
}

static void health_answers_without_waking_the_game(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    assert_string_equal(json_at(fixture, web_get(fixture, "/healthz"), "status"), "ok");
    assert_int_equal(web_metric(fixture, "crownfire_tick_seconds_count"), 0);
}

static void metrics_count_players_ticks_and_traffic(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    server_fixture_join(fixture, (JoinDef){.room = "den"});
    server_fixture_join(fixture, (JoinDef){.room = "den"});
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    server_fixture_assert_undisturbed(fixture, player);

    assert_int_equal(web_metric(fixture, "crownfire_players"), 3);
    assert_int_equal(web_metric(fixture, "crownfire_rooms"), 2);
    double snapshots = (double)player_stats(player).snapshots;
    double quickest = web_metric(fixture, "crownfire_tick_seconds_bucket{le=\"5e-05\"}");
    double timely = web_metric(fixture, "crownfire_tick_seconds_bucket{le=\"0.1\"}");
    assert_true(timely > quickest && timely >= snapshots);
    assert_true(timely <= web_metric(fixture, "crownfire_tick_seconds_bucket{le=\"+Inf\"}"));
    assert_true(web_metric(fixture, "crownfire_tick_seconds_sum") > 0);

    double sent = web_metric(fixture, "crownfire_sent_packets_total");
    double received = web_metric(fixture, "crownfire_received_packets_total");
    assert_true(sent >= snapshots && received > 0);
    assert_true(web_metric(fixture, "crownfire_sent_bytes_total") > sent);
    assert_true(web_metric(fixture, "crownfire_received_bytes_total") > received);
}

static void a_server_that_was_held_up_counts_late_ticks(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    double before = web_metric(fixture, "crownfire_late_ticks_total");

    process_signal(fixture->server, SIGSTOP);
    server_fixture_pass_ms(fixture, 200);
    process_signal(fixture->server, SIGCONT);
    server_fixture_assert_undisturbed(fixture, player);
    double late = web_metric(fixture, "crownfire_late_ticks_total");
    assert_true(late > before && late < web_metric(fixture, "crownfire_tick_seconds_count"));
}

static void a_wrong_request_gets_a_status_and_a_sentence(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const struct {
        Fetch request;
        int status;
    } cases[] = {
        {{.url = "/nothing"}, 404},
        {{.url = "/page.js/"}, 404},
        {{"POST", "/healthz", .json = "{}"}, 405},
        {{"DELETE", .url = "/"}, 405},
        {{.url = server_fixture_format(fixture, "/%0*d", TARGET_BYTES_MAX, 0)}, 414},
        {{"POST", "/healthz", .json = server_fixture_format(fixture, "%*d", BODY_BYTES_MAX + 1, 0)},
         413},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fetched fetched = web_ask(fixture, cases[i].request);
        assert_int_equal(fetched.status, cases[i].status);
        assert_mentions(json_at(fixture, fetched.body, "error"), ".");
    }
}

static void the_page_may_load_nothing_from_elsewhere(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    const char *head = exchange(fixture, "HEAD /?from=a-link HTTP/1.0\r\n\r\n");
    assert_mentions(head, " 200 ");
    assert_mentions(head, "Content-Type: text/html");
    assert_mentions(head, "Content-Security-Policy: default-src 'self'");
}

static void broken_and_unfinished_requests_disturb_nobody(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = server_fixture_join(fixture, (JoinDef){0});
    const char *const requests[] = {
        "GET / HT",
        "GET \r\n\r\n",
        "GET / HTTP/1.1\r\nHost: x",
        "GET / HTTP/1.1\r\nno colon\r\n\r\n",
        "GET / HTTP/9.9\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nno colon\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
        server_fixture_format(fixture,
                              "POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
                              "2000\r\n%8192d\r\n0\r\n\r\n",
                              0),
    };

    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        int stream = raw_tcp_connect(web_port(fixture));
        raw_tcp_send(stream, requests[i]);
        web_get(fixture, "/healthz");
        (void)close(stream);
    }
    server_fixture_assert_undisturbed(fixture, player);
}

static void a_taken_http_port_stops_the_start_unless_http_is_off(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    const char *port = server_fixture_format(fixture, "%u", web_port(fixture));

    Process *second = server_fixture_run(
        fixture, WORDS("crownfire-server", "--port", "0", "--data", "b", "--http-port", port));
    assert_int_equal(second->status, 1);
    assert_mentions(process_errors(second), "already in use");
    assert_mentions(process_errors(second), "--http-port off");

    Process *third = server_fixture_start(
        fixture, WORDS("crownfire-server", "--port", "0", "--data", "c", "--http-port", "off"));
    AWAIT(fixture, strstr(process_output(third), "Listening") != NULL);
    assert_null(strstr(process_errors(third), "the page is at"));
}

static void a_closed_standard_input_changes_nothing(void **state)
{
    ServerFixture *fixture = *state;

    /* Open here, so that nothing takes its number, and closed in the server. */
    (void)fcntl(STDIN_FILENO, F_SETFD, FD_CLOEXEC);
    server_fixture_serve(fixture, NULL);
    (void)fcntl(STDIN_FILENO, F_SETFD, 0);

    server_fixture_assert_undisturbed(fixture, server_fixture_join(fixture, (JoinDef){0}));
    assert_int_equal(web_metric(fixture, "crownfire_players"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(health_answers_without_waking_the_game),
        SERVER_FIXTURE_TEST(metrics_count_players_ticks_and_traffic),
        SERVER_FIXTURE_TEST(a_server_that_was_held_up_counts_late_ticks),
        SERVER_FIXTURE_TEST(a_wrong_request_gets_a_status_and_a_sentence),
        SERVER_FIXTURE_TEST(the_page_may_load_nothing_from_elsewhere),
        SERVER_FIXTURE_TEST(broken_and_unfinished_requests_disturb_nobody),

        SERVER_FIXTURE_TEST(a_taken_http_port_stops_the_start_unless_http_is_off),
        SERVER_FIXTURE_TEST(a_closed_standard_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
