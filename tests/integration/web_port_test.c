#include "server/ops/http.h"
#include "server/ops/tcp_listener.h"
#include "tests/support/raw_websocket.h"
#include "tests/support/web.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char *ask(ServerFixture *fixture, const char *method, const char *path,
                       const char *headers)
{
    return raw_http_exchange(
        fixture, web_public_port(fixture),
        server_fixture_format(fixture, "%s %s HTTP/1.0\r\n%s\r\n", method, path, headers));
}

static const char *get(ServerFixture *fixture, const char *path)
{
    return ask(fixture, "GET", path, "");
}

static const char *body_of(const char *response)
{
    assert_mentions(response, "\r\n\r\n");
    return strstr(response, "\r\n\r\n") + strlen("\r\n\r\n");
}

static const char *number(ServerFixture *fixture, unsigned value)
{
    return server_fixture_format(fixture, "%u", value);
}

/* A port that was free for UDP a moment ago, and is now held for TCP. */
static int hold_tcp_port(ServerFixture *fixture, uint16_t *port)
{
    int listener = -1;

    while (listener < 0) {
        server_fixture_serve(fixture, NULL);
        *port = fixture->address.port;
        assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
        listener = tcp_listener_open(ip_address_from_v4(INADDR_LOOPBACK), port);
    }
    return listener;
}

static void the_public_port_has_the_page_and_the_api_but_no_admin_or_metrics(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    server_fixture_join(fixture, (JoinDef){.room = "den"});
    char token[128] = "";
    FILE *file = fopen(server_fixture_path(fixture, "crownfire/admin-token"), "r");
    assert_int_equal(fscanf(file, "%127s", token), 1);
    (void)fclose(file);
    const char *bearer = server_fixture_format(fixture, "Authorization: Bearer %s\r\n", token);

    assert_mentions(get(fixture, "/"), "Content-Type: text/html");
    assert_string_equal(json_at(fixture, body_of(get(fixture, "/api/v1/rooms")), "0.name"), "den");
    assert_mentions(get(fixture, "/api/v1/boards"), " 200 ");
    assert_mentions(get(fixture, "/metrics"), " 404 ");
    assert_mentions(get(fixture, "/healthz"), " 404 ");
    assert_mentions(ask(fixture, "GET", "/api/v1/admin/players", bearer), " 404 ");
    assert_mentions(ask(fixture, "POST", "/api/v1/admin/reload", bearer), " 404 ");
}

static const char *ask_over_the_game(ServerFixture *fixture, const char *path, const char *password)
{
    Player *asker =
        server_fixture_try_to_join(fixture, (JoinDef){.question = path, .password = password});
    Bytes body = client_answer(session_client(asker->session)).body;
    return server_fixture_format(fixture, "%.*s", (int)body.size,
                                 body.size == 0 ? "" : (const char *)body.data);
}

static void with_a_password_the_public_port_shows_only_the_page(void **state)
{
    static const char *const paths[] = {"rooms", "levels", "boards", "scores", "runs", "replays/1"};
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--password", "sesame", "--public-address", "example.org"));

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_mentions(get(fixture, server_fixture_format(fixture, "/api/v1/%s", paths[i])),
                        " 401 ");
    }
    assert_mentions(get(fixture, "/"), " 200 ");
    const char *about = body_of(get(fixture, "/api/v1/server"));
    assert_string_equal(json_at(fixture, about, "password"), "true");
    assert_string_equal(json_at(fixture, about, "address"), "");
    assert_string_equal(ask_over_the_game(fixture, "/api/v1/server", "wrong"), "");
    assert_mentions(ask_over_the_game(fixture, "/api/v1/server", "sesame"),
                    server_fixture_format(fixture, "\"example.org:%u\"", fixture->address.port));
    assert_string_equal(web_get(fixture, "/api/v1/rooms"), "[]");
}

static void players_are_told_the_public_names_and_a_sub_path_may_stay_on(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--public-url", "HTTPS://example.org/a/game",
                                        "--public-address", "example.org:9000"));

    const char *told = ask_over_the_game(fixture, "/api/v1/server", NULL);
    assert_string_equal(json_at(fixture, told, "url"), "https://example.org/a/game/");
    assert_string_equal(json_at(fixture, told, "address"), "example.org:9000");
    assert_string_equal(json_at(fixture, told, "port"), number(fixture, fixture->address.port));
    assert_string_equal(json_at(fixture, told, "web_is_local"), "true");
    assert_string_equal(body_of(get(fixture, "/api/v1/server")), told);
    assert_string_equal(body_of(get(fixture, "/a/game/api/v1/server")), told);
    assert_mentions(get(fixture, "/a/game/"), "Content-Type: text/html");
    assert_mentions(get(fixture, "/a/game/metrics"), " 404 ");
    (void)close(raw_websocket_open(fixture, web_public_port(fixture), "/a/game/ws?version=1", ""));
    assert_int_equal(server_fixture_log_count(fixture, "join at https://example.org/a/game/"), 1);
}

static void the_default_follows_the_game_and_gives_way_but_a_chosen_port_does_not(void **state)
{
    ServerFixture *fixture = *state;
    uint16_t port = 0;
    int holder = hold_tcp_port(fixture, &port);
    const char *digits = number(fixture, port);

    Process *chosen =
        server_fixture_run(fixture, WORDS("crownfire-server", "--port", "0", "--web-port", digits));
    assert_int_equal(chosen->status, 1);
    assert_mentions(process_errors(chosen), "already in use");

    server_fixture_serve(fixture, WORDS("--port", digits));
    assert_int_equal(server_fixture_log_count(fixture, "warning: browsers cannot join"), 1);
    assert_int_equal(web_public_port(fixture), 0);
    server_fixture_join(fixture, (JoinDef){0});
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    (void)close(holder);

    server_fixture_serve(fixture, WORDS("--port", digits, "--http-port", digits));
    assert_int_equal(server_fixture_log_count(fixture, "that is the --http-port"), 1);
    assert_mentions(web_get(fixture, "/healthz"), "ok");
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);

    server_fixture_serve(fixture, WORDS("--port", digits, "--web-port", "off"));
    assert_int_equal(web_public_port(fixture), 0);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);

    server_fixture_serve(fixture, WORDS("--port", digits));
    assert_int_equal(web_public_port(fixture), port);
    assert_int_equal(server_fixture_log_count(
                         fixture, server_fixture_format(fixture, "on TCP 127.0.0.1:%u", port)),
                     1);
}

static void a_wrong_web_setting_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"--web-bind", "[::]"},
        {"--web-port", "65536"},
        {"--trusted-proxy", "caddy"},
        {"--public-url", "example.org"},
        {"--public-url", "https://example.org/?room=a"},
        {"--public-url", "javascript://example.org/"},
        {"--public-url", "https://"},
        {"--public-url", "https://example.org/\"><b>"},
        {"--public-address", "http://example.org"},
        {"--public-address", "example.org:0"},
        {"--public-address", "0.0.0.0"},
        {"--relay-address", "0.0.0.0:8448"},
    };
    ServerFixture *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Process *server = server_fixture_run(
            fixture, WORDS("crownfire-server", "--port", "0", cases[i][0], cases[i][1]));
        assert_int_equal(server->status, 2);
        assert_mentions(process_errors(server), cases[i][0]);
    }
}

/* Each asks for more than its socket holds, and reads none of it. */
static void stall(int *streams, int count, uint16_t port)
{
    static const char request[] = "GET /page.css HTTP/1.1\r\nHost: x\r\n\r\n";

    for (int i = 0; i < count; i++) {
        streams[i] = raw_tcp_connect(port);
        for (int repeat = 0; repeat < 8; repeat++) {
            (void)send(streams[i], request, strlen(request), MSG_NOSIGNAL);
        }
    }
}

static void stalled_readers_on_both_ports_keep_nobody_out(void **state)
{
    enum {
        ON_HTTP = HTTP_CONNECTIONS_MAX + HTTP_CLOSING_MAX + 1,
        ON_WEB = WEB_CONNECTIONS_MAX + HTTP_CLOSING_MAX + 1
    };
    ServerFixture *fixture = *state;
    int streams[ON_HTTP + ON_WEB];
    server_fixture_serve(fixture, NULL);
    uint16_t public_port = web_public_port(fixture);

    Microseconds start = clock_now();
    stall(streams, ON_HTTP, web_port(fixture));
    stall(streams + ON_HTTP, ON_WEB, public_port);
    assert_mentions(web_get(fixture, "/healthz"), "ok");
    assert_mentions(get(fixture, "/api/v1/rooms"), " 200 ");
    (void)close(raw_websocket_open(fixture, public_port, "/ws?version=1", ""));

    /* Sooner than their silence would have made room. */
    assert_true(clock_now() - start < (Microseconds)HTTP_SILENCE_SECONDS * US_PER_SECOND);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        (void)close(streams[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(the_public_port_has_the_page_and_the_api_but_no_admin_or_metrics),
        SERVER_FIXTURE_TEST(with_a_password_the_public_port_shows_only_the_page),
        SERVER_FIXTURE_TEST(players_are_told_the_public_names_and_a_sub_path_may_stay_on),
        SERVER_FIXTURE_TEST(the_default_follows_the_game_and_gives_way_but_a_chosen_port_does_not),
        SERVER_FIXTURE_TEST(a_wrong_web_setting_is_named),
        SERVER_FIXTURE_TEST(stalled_readers_on_both_ports_keep_nobody_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
