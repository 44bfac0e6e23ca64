#include "server/ops/http.h"
#include "tests/support/web.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int connect_to_page(Venue *venue)
{
    struct sockaddr_in address = {AF_INET, htons(web_port(venue)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = PATIENCE_US / US_PER_SECOND};
    int stream = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    assert_int_equal(setsockopt(stream, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(stream, (struct sockaddr *)&address, sizeof address), 0);
    return stream;
}

static void say(int stream, const char *text)
{
    assert_int_equal(send(stream, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

/* The start of whatever comes before the server hangs up. */
static const char *hear(Venue *venue, int stream)
{
    char text[1024] = "";

    (void)recv(stream, text, sizeof text - 1, MSG_WAITALL);
    (void)close(stream);
    return arena_copy_text(&venue->arena, text);
}

static const char *exchange(Venue *venue, const char *request)
{
    int stream = connect_to_page(venue);
    say(stream, request);
    return hear(venue, stream);
}

static void health_answers_without_waking_the_game(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    assert_string_equal(json_at(venue, web_get(venue, "/healthz"), "status"), "ok");
    assert_int_equal(web_metric(venue, "crownfire_tick_seconds_count"), 0);
}

static void metrics_count_players_ticks_and_traffic(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    venue_join(venue, (JoinDef){.room = "den"});
    venue_join(venue, (JoinDef){.room = "den"});
    Player *player = venue_join(venue, (JoinDef){0});
    venue_assert_undisturbed(venue, player);

    assert_int_equal(web_metric(venue, "crownfire_players"), 3);
    assert_int_equal(web_metric(venue, "crownfire_rooms"), 2);
    double snapshots = (double)player_stats(player).snapshots;
    double quickest = web_metric(venue, "crownfire_tick_seconds_bucket{le=\"5e-05\"}");
    double timely = web_metric(venue, "crownfire_tick_seconds_bucket{le=\"0.1\"}");
    assert_true(timely > quickest && timely >= snapshots);
    assert_true(timely <= web_metric(venue, "crownfire_tick_seconds_bucket{le=\"+Inf\"}"));
    assert_true(web_metric(venue, "crownfire_tick_seconds_sum") > 0);

    double sent = web_metric(venue, "crownfire_sent_packets_total");
    double received = web_metric(venue, "crownfire_received_packets_total");
    assert_true(sent >= snapshots && received > 0);
    assert_true(web_metric(venue, "crownfire_sent_bytes_total") > sent);
    assert_true(web_metric(venue, "crownfire_received_bytes_total") > received);
}

static void a_server_that_was_held_up_counts_late_ticks(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){0});
    double before = web_metric(venue, "crownfire_late_ticks_total");

    process_signal(venue->server, SIGSTOP);
    venue_pass_ms(venue, 200);
    process_signal(venue->server, SIGCONT);
    venue_assert_undisturbed(venue, player);
    double late = web_metric(venue, "crownfire_late_ticks_total");
    assert_true(late > before && late < web_metric(venue, "crownfire_tick_seconds_count"));
}

static void a_wrong_request_gets_a_status_and_a_sentence(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const struct {
        Fetch request;
        int status;
    } cases[] = {
        {{.url = "/nothing"}, 404},
        {{.url = "/page.js/"}, 404},
        {{"POST", "/healthz", .json = "{}"}, 405},
        {{"DELETE", .url = "/"}, 405},
        {{.url = venue_format(venue, "/%0*d", TARGET_BYTES_MAX, 0)}, 414},
        {{"POST", "/healthz", .json = venue_format(venue, "%*d", BODY_BYTES_MAX + 1, 0)}, 413},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fetched fetched = web_ask(venue, cases[i].request);
        assert_int_equal(fetched.status, cases[i].status);
        assert_mentions(json_at(venue, fetched.body, "error"), ".");
    }
}

static void the_page_may_load_nothing_from_elsewhere(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);

    const char *head = exchange(venue, "HEAD /?from=a-link HTTP/1.0\r\n\r\n");
    assert_mentions(head, " 200 ");
    assert_mentions(head, "Content-Type: text/html");
    assert_mentions(head, "Content-Security-Policy: default-src 'self'");
}

static void broken_and_unfinished_requests_disturb_nobody(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    Player *player = venue_join(venue, (JoinDef){0});
    const char *const requests[] = {
        "GET / HT",
        "GET \r\n\r\n",
        "GET / HTTP/1.1\r\nHost: x",
        "GET / HTTP/1.1\r\nno colon\r\n\r\n",
        "GET / HTTP/9.9\r\n\r\n",
        "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nno colon\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
        venue_format(venue,
                     "POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
                     "2000\r\n%8192d\r\n0\r\n\r\n",
                     0),
    };

    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        int stream = connect_to_page(venue);
        say(stream, requests[i]);
        web_get(venue, "/healthz");
        (void)close(stream);
    }
    venue_assert_undisturbed(venue, player);
}

static void a_visitor_past_the_limit_is_served_when_another_leaves(void **state)
{
    Venue *venue = *state;
    int idlers[HTTP_CONNECTIONS_MAX];
    venue_serve(venue, NULL);

    for (size_t i = 0; i < COUNT_OF(idlers); i++) {
        idlers[i] = connect_to_page(venue);
    }
    int visitor = connect_to_page(venue);
    say(visitor, "GET /healthz HTTP/1.0\r\n\r\n");
    venue_assert_undisturbed(venue, venue_join(venue, (JoinDef){0}));
    for (size_t i = 0; i < COUNT_OF(idlers); i++) {
        (void)close(idlers[i]);
    }
    assert_mentions(hear(venue, visitor), " 200 ");
}

static void a_taken_http_port_stops_the_start_unless_http_is_off(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, NULL);
    const char *port = venue_format(venue, "%u", web_port(venue));

    Process *second = venue_run(
        venue, WORDS("crownfire-server", "--port", "0", "--data", "b", "--http-port", port));
    assert_int_equal(second->status, 1);
    assert_mentions(process_errors(second), "already in use");
    assert_mentions(process_errors(second), "--http-port off");

    Process *third = venue_start(
        venue, WORDS("crownfire-server", "--port", "0", "--data", "c", "--http-port", "off"));
    AWAIT(venue, strstr(process_output(third), "Listening") != NULL);
    assert_null(strstr(process_errors(third), "http://"));
}

static void a_closed_standard_input_changes_nothing(void **state)
{
    Venue *venue = *state;

    /* Open here, so that nothing takes its number, and closed in the server. */
    (void)fcntl(STDIN_FILENO, F_SETFD, FD_CLOEXEC);
    venue_serve(venue, NULL);
    (void)fcntl(STDIN_FILENO, F_SETFD, 0);

    venue_assert_undisturbed(venue, venue_join(venue, (JoinDef){0}));
    assert_int_equal(web_metric(venue, "crownfire_players"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(health_answers_without_waking_the_game),
        VENUE_TEST(metrics_count_players_ticks_and_traffic),
        VENUE_TEST(a_server_that_was_held_up_counts_late_ticks),
        VENUE_TEST(a_wrong_request_gets_a_status_and_a_sentence),
        VENUE_TEST(the_page_may_load_nothing_from_elsewhere),
        VENUE_TEST(broken_and_unfinished_requests_disturb_nobody),
        VENUE_TEST(a_visitor_past_the_limit_is_served_when_another_leaves),
        VENUE_TEST(a_taken_http_port_stops_the_start_unless_http_is_off),
        VENUE_TEST(a_closed_standard_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
