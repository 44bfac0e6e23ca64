#include "proto/control.h"
#include "proto/websocket.h"
#include "server/ops/tcp_listener.h"
#include "tests/support/raw_peer.h"
#include "tests/support/raw_websocket.h"
#include "tests/support/web.h"
#include "tests/support/websocket_player.h"

#include <signal.h>
#include <unistd.h>

enum {
    FINAL = 0x80,
    FRAME_CONTINUATION = 0x80,
    FRAME_TEXT = 0x81,
    FRAME_BINARY = 0x82,
    FRAME_CLOSE = 0x88,
    FRAME_PING = 0x89
};

static const char *first_room(ServerFixture *fixture, const char *key)
{
    return json_at(fixture, web_get(fixture, "/api/v1/rooms"),
                   server_fixture_format(fixture, "0.%s", key));
}

/* In protocol 1, and in fragments with a ping between, as a proxy may pass it on. */
static int say_hello(ServerFixture *fixture, const char *headers, Hello hello)
{
    int stream = raw_websocket_open(fixture, web_public_port(fixture), "/ws?version=1", headers);
    uint8_t greeting[2 + 2 + 3 + KEY_BYTES]; /* a ping, then the challenge's frame */
    Key challenge, seed = key_random();
    Wire wire = wire_growing();

    assert_int_equal(recv(stream, greeting, sizeof greeting, MSG_WAITALL), sizeof greeting);
    memcpy(challenge.bytes, greeting + sizeof greeting - KEY_BYTES, KEY_BYTES);
    hello.identity = proof_make(&seed, &(Challenge){PROTOCOL_PLAIN, challenge});
    wire_message_kind(&wire, MESSAGE_HELLO);
    wire_hello(&wire, &hello);
    raw_websocket_send(stream, FRAME_BINARY & ~FINAL, (Bytes){&(uint8_t){CHANNEL_CONTROL}, 1});
    raw_websocket_send(stream, FRAME_PING, (Bytes){greeting, 3});
    raw_websocket_send(stream, FRAME_CONTINUATION, wire_written(&wire));
    wire_free(&wire);
    return stream;
}

static void one_room_mixes_websockets_and_enet_with_the_same_encryption(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *window = server_fixture_join(fixture, (JoinDef){.room = "den"});
    Player *browser = websocket_join(fixture, (JoinDef){.room = "den"});
    Player *plain = websocket_join(fixture, (JoinDef){.room = "den", .protocol = PROTOCOL_PLAIN});

    assert_int_equal(session_protocol(browser->session), session_protocol(window->session));
    assert_int_equal(session_protocol(plain->session), PROTOCOL_PLAIN);
    AWAIT(fixture,
          player_view(browser)->scene->seats[player_view(window)->seat].state == SEAT_FLYING);
    AWAIT(fixture, session_round_trip_ms(browser->session) > 0);
    server_fixture_assert_undisturbed(fixture, browser);
    server_fixture_assert_undisturbed(fixture, plain);
    assert_int_equal(web_metric(fixture, "crownfire_websockets"), 2);
    assert_int_equal(web_metric(fixture, "crownfire_rooms"), 1);
}

static void bots_play_from_the_pages_link(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);

    Process *bots =
        server_fixture_start(fixture, WORDS("crownfire-tool", "bot", websocket_link(fixture),
                                            "--players", "5", "--seconds", "30"));
    AWAIT(fixture, web_metric(fixture, "crownfire_websockets") == 5 &&
                       web_metric(fixture, "crownfire_input_packets_total") > 100);
    process_signal(bots, SIGTERM);
    AWAIT(fixture, process_has_ended(bots));
    assert_int_equal(json_line_number(process_output(bots), "joined"), 5);
    assert_int_equal(json_line_number(process_output(bots), "desyncs"), 0);

    Process *secure =
        server_fixture_run(fixture, WORDS("crownfire-tool", "bot", "https://127.0.0.1/"));
    assert_int_equal(secure->status, 2);
    assert_mentions(process_errors(secure), "TLS");
}

static void only_leaving_gives_a_seat_up(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    server_fixture_join(fixture, (JoinDef){.room = "den"});

    player_quit(websocket_join(fixture, (JoinDef){.room = "den"}));
    AWAIT(fixture, web_metric(fixture, "crownfire_websockets") == 0);
    assert_string_equal(first_room(fixture, "free_seats"), "6");

    player_leave(websocket_join(fixture, (JoinDef){.room = "den"}));
    AWAIT(fixture, web_metric(fixture, "crownfire_websockets") == 0);
    assert_string_equal(first_room(fixture, "free_seats"), "6");

    /* A browser closes with 1001 for a reload or a closed tab. */
    int stream = say_hello(fixture, "", (Hello){.capabilities = CAPABILITY_ALL, .room = "den"});
    AWAIT(fixture, web_metric(fixture, "crownfire_players") == 2);
    raw_websocket_send(stream, FRAME_CLOSE, (Bytes){(const uint8_t *)"\x03\xE9", 2});
    assert_int_equal(raw_websocket_await_close(fixture, stream), 1001);
    assert_int_equal(web_metric(fixture, "crownfire_players"), 1);
    assert_string_equal(first_room(fixture, "free_seats"), "5");
}

static void refusals_and_a_stop_come_with_their_reasons(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--password", "sesame", "--max-clients", "1"));
    uint16_t port = web_public_port(fixture);

    Player *guesser =
        websocket_try_to_join(fixture, websocket_link(fixture), (JoinDef){.password = "barley"});
    assert_int_equal(session_disconnect_reason(guesser->session), DISCONNECT_PASSWORD);
    Player *player = websocket_join(fixture, (JoinDef){.password = "sesame"});
    Player *late =
        websocket_try_to_join(fixture, websocket_link(fixture), (JoinDef){.password = "sesame"});
    assert_int_equal(session_disconnect_reason(late->session), DISCONNECT_SERVER_FULL);
    assert_int_equal(
        raw_websocket_await_close(fixture, raw_websocket_open(fixture, port, "/ws?version=99", "")),
        WEBSOCKET_CLOSE_BASE + DISCONNECT_WRONG_VERSION);
    assert_mentions(raw_http_exchange(fixture, port, "GET /ws HTTP/1.0\r\n\r\n"), "Upgrade");

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    AWAIT(fixture, !player_is_playing(player));
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_SERVER_STOPPING);
}

static void a_stop_is_clean_while_peers_of_both_transports_do_not_answer(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    int stream = say_hello(fixture, "", (Hello){.name = "Ann"});
    ENetPeer *peer = raw_peer_connect(fixture, CONNECT_DATA_V1);

    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);
    (void)close(stream);
    enet_host_destroy(peer->host);
}

static void a_bad_frame_ends_its_sender_and_disturbs_nobody(void **state)
{
    static const uint8_t zeros[4 * CLIENT_PACKET_MAX];
    enum { BAD_PACKET = WEBSOCKET_CLOSE_BASE + DISCONNECT_BAD_PACKET };
    const struct {
        uint8_t first_byte;
        Bytes payload;
        int code;
    } cases[] = {
        {FRAME_TEXT, {(const uint8_t *)"hello", 5}, BAD_PACKET},
        {FRAME_BINARY, {zeros, 0}, BAD_PACKET},
        {FRAME_BINARY, {zeros, 9}, BAD_PACKET},
        {FRAME_BINARY, {(const uint8_t *)"\7x", 2}, BAD_PACKET},
        {FRAME_BINARY, {zeros, CLIENT_PACKET_MAX + 2}, BAD_PACKET},
        {FRAME_BINARY, {zeros, sizeof zeros}, BAD_PACKET},
        {FRAME_BINARY | 0x40, {zeros, 1}, BAD_PACKET},
        {FRAME_CONTINUATION, {zeros, 1}, BAD_PACKET},
        {FRAME_PING, {zeros, 126}, BAD_PACKET},
        {FRAME_CLOSE, {(const uint8_t *)"\x03\xE9", 2}, 1001},
    };
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *player = websocket_join(fixture, (JoinDef){0});

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int stream = raw_websocket_open(fixture, web_public_port(fixture), "/ws?version=1", "");
        raw_websocket_send(stream, cases[i].first_byte, cases[i].payload);
        assert_int_equal(raw_websocket_await_close(fixture, stream), cases[i].code);
    }
    server_fixture_assert_undisturbed(fixture, player);
    AWAIT(fixture, web_metric(fixture, "crownfire_websockets") == 1);
}

static void a_reader_that_stops_has_snapshots_skipped_and_catches_up(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--lives", "0"));
    server_fixture_join(fixture, (JoinDef){.room = "den"});
    Player *player = websocket_join(fixture, (JoinDef){.room = "den"});
    Session *frozen = player->session;

    player->session = NULL; /* so that the fixture does not read for it */
    AWAIT(fixture, web_metric(fixture, "crownfire_skipped_snapshots_total") >= 10);
    player->session = frozen;
    server_fixture_step(fixture);
    server_fixture_assert_undisturbed(fixture, player);
    assert_int_equal(session_reconnects(frozen), 0);
}

static void a_level_far_larger_than_the_buffers_arrives_whole(void **state)
{
    enum { MESSAGE_COUNT = 20000, TEXT_BYTES = 100 };
    ServerFixture *fixture = *state;
    FILE *level = fopen(server_fixture_path(fixture, "long.json"), "w");

    (void)fputs("{\"version\":1,\"commands\":[", level);
    for (int i = 0; i < MESSAGE_COUNT; i++) {
        (void)fprintf(level, "%s{\"type\":\"ShowMessage\",\"timestamp\":%d,\"text\":\"%0*d\"}",
                      i == 0 ? "" : ",", i, TEXT_BYTES, i);
    }
    (void)fputs("]}", level);
    assert_int_equal(fclose(level), 0);
    server_fixture_serve(fixture, WORDS("--level", "long.json"));

    server_fixture_assert_undisturbed(fixture, websocket_join(fixture, (JoinDef){0}));
    assert_true(web_metric(fixture, "crownfire_sent_bytes_total") > MESSAGE_COUNT * TEXT_BYTES);
}

/* Asks to watch an empty server, and gives the DisconnectReason. */
static int refusal_through(ServerFixture *fixture, const char *headers)
{
    int stream = say_hello(fixture, headers, (Hello){.intent = INTENT_WATCH});
    return raw_websocket_await_close(fixture, stream) - WEBSOCKET_CLOSE_BASE;
}

static void bans_follow_the_forwarded_address_only_from_a_trusted_proxy(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    assert_int_equal(web_admin(fixture, WORDS("ban", "198.51.100.1"))->status, 0);
    assert_int_equal(web_admin(fixture, WORDS("ban", "2001:db8:0:7::5"))->status, 0);
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 198.51.100.1\r\n"),
                     DISCONNECT_NO_SUCH_ROOM);
    assert_int_equal(server_fixture_end_server(fixture, SIGTERM), 0);

    server_fixture_serve(fixture, WORDS("--trusted-proxy", "127.0.0.1"));
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 198.51.100.1\r\n"),
                     DISCONNECT_BANNED);
    assert_int_equal(
        refusal_through(fixture, "X-Forwarded-For: 192.0.2.1\r\nx-forwarded-for: 198.51.100.1\r\n"),
        DISCONNECT_BANNED);
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 198.51.100.1, 192.0.2.1\r\n"),
                     DISCONNECT_NO_SUCH_ROOM);
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 2001:db8:0:7:ffff::1\r\n"),
                     DISCONNECT_BANNED);
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 2001:db8:0:8::5\r\n"),
                     DISCONNECT_NO_SUCH_ROOM);
    assert_mentions(process_output(web_admin(fixture, WORDS("bans"))), "\"2001:db8:0:7::\"");
    assert_int_equal(web_admin(fixture, WORDS("unban", "2001:db8:0:7::9"))->status, 0);
    assert_int_equal(refusal_through(fixture, "X-Forwarded-For: 2001:db8:0:7::5\r\n"),
                     DISCONNECT_NO_SUCH_ROOM);
}

static void a_player_can_come_by_ipv6(void **state)
{
    ServerFixture *fixture = *state;
    int probe = tcp_listener_open((IpAddress){{[15] = 1}}, &(uint16_t){0});

    if (probe < 0) {
        skip();
    }
    (void)close(probe);
    server_fixture_serve(fixture, WORDS("--web-bind", "::1"));
    Player *player = websocket_try_to_join(
        fixture, server_fixture_format(fixture, "ws://[::1]:%u", web_public_port(fixture)),
        (JoinDef){0});
    server_fixture_assert_undisturbed(fixture, player);
    assert_mentions(process_output(web_admin(fixture, WORDS("list"))), "\"::1\"");
    assert_int_equal(web_admin(fixture, WORDS("kick", "::1"))->status, 0);
    AWAIT(fixture, !player_is_playing(player));
    assert_int_equal(session_disconnect_reason(player->session), DISCONNECT_KICKED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(one_room_mixes_websockets_and_enet_with_the_same_encryption),
        SERVER_FIXTURE_TEST(bots_play_from_the_pages_link),
        SERVER_FIXTURE_TEST(only_leaving_gives_a_seat_up),
        SERVER_FIXTURE_TEST(refusals_and_a_stop_come_with_their_reasons),
        SERVER_FIXTURE_TEST(a_stop_is_clean_while_peers_of_both_transports_do_not_answer),
        SERVER_FIXTURE_TEST(a_bad_frame_ends_its_sender_and_disturbs_nobody),
        SERVER_FIXTURE_TEST(a_reader_that_stops_has_snapshots_skipped_and_catches_up),
        SERVER_FIXTURE_TEST(a_level_far_larger_than_the_buffers_arrives_whole),
        SERVER_FIXTURE_TEST(bans_follow_the_forwarded_address_only_from_a_trusted_proxy),
        SERVER_FIXTURE_TEST(a_player_can_come_by_ipv6),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
