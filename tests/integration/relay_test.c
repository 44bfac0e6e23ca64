/* Browsers that reach a fleet's rooms through a server which does not have them. */
#include "server/ops/relay_header.h"
#include "tests/support/fleet_fixture.h"
#include "tests/support/large_level.h"
#include "tests/support/raw_websocket.h"
#include "tests/support/web.h"
#include "tests/support/websocket_player.h"

#include <signal.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { FRONT, BACK };

/* The back one starts first, so that the front one knows of it from its own start. */
static void start_both(FleetFixture *fleet, const char *const *front_flags,
                       const char *const *back_flags)
{
    fleet_start(fleet, BACK, back_flags);
    fleet_join(fleet, BACK, (JoinDef){.name = "Ann", .room = "den"});
    fleet_start(fleet, FRONT, front_flags);
    AWAIT(fleet->base, web_metric(fleet->base, "crownfire_directory_servers") == 2);
}

static Player *join_den_from_front(FleetFixture *fleet)
{
    return websocket_join(fleet_use(fleet, FRONT), (JoinDef){.name = "Bob", .room = "den"});
}

static double relays(FleetFixture *fleet)
{
    return web_metric(fleet_use(fleet, FRONT), "crownfire_relays");
}

static int open_through_front(FleetFixture *fleet, int version, const char *server,
                              const char *headers)
{
    ServerFixture *fixture = fleet_use(fleet, FRONT);
    const char *target =
        server_fixture_format(fixture, "/ws?version=%d&server=%s", version, server);

    return raw_websocket_open(fixture, web_public_port(fixture), target, headers);
}

TEST(a_browser_plays_in_a_room_elsewhere_and_goodbyes_pass_both_ways)
{
    FleetFixture *fleet = *state;
    ServerFixture *fixture = fleet->base;
    const char *const *flags = WORDS("--level", "large.json", "--relay-address", "localhost");

    large_level_write(server_fixture_path(fixture, "large.json"), 3600);
    start_both(fleet, flags, flags);
    Player *browser = join_den_from_front(fleet);
    server_fixture_assert_undisturbed(fixture, browser);
    assert_int_equal(session_redirects(browser->session), 1);
    assert_int_equal(relays(fleet), 1);
    assert_int_equal(fleet_players(fleet, BACK), 2);

    player_leave(browser);
    AWAIT(fixture, relays(fleet) == 0);
    fleet_use(fleet, BACK);
    AWAIT(fixture, server_fixture_log_count(fixture, "reason=left") == 1);

    browser = join_den_from_front(fleet);
    web_admin_output(fleet_use(fleet, BACK),
                     WORDS("--data", fleet_data_folder(fleet, BACK), "close", "den"));
    AWAIT(fixture, !player_is_playing(browser));
    assert_int_equal(session_disconnect_reason(browser->session), DISCONNECT_ROOM_CLOSED);
    AWAIT(fixture, relays(fleet) == 0);
}

TEST(only_members_are_relayed_to_and_they_see_the_players_own_address)
{
    FleetFixture *fleet = *state;
    ServerFixture *fixture = fleet->base;
    static const char refusal[] = "refusal: address=198.51.100.1 reason=wrong_version";
    static const char forwarded[] = "X-Forwarded-For: 198.51.100.1\r\n";

    start_both(fleet, WORDS("--trusted-proxy", "127.0.0.1"), NULL);
    const char *admin_port =
        server_fixture_format(fixture, "127.0.0.1:%u", web_port(fleet_use(fleet, BACK)));

    /* Whichever server takes one of these refuses its version, and logs that. */
    raw_websocket_await_close(fixture, open_through_front(fleet, 99, admin_port, forwarded));
    AWAIT(fixture, server_fixture_log_count(fleet_use(fleet, FRONT), refusal) == 1);
    raw_websocket_await_close(
        fixture, open_through_front(fleet, 99, fleet->servers[BACK].address_text, forwarded));
    AWAIT(fixture, server_fixture_log_count(fleet_use(fleet, BACK), refusal) == 1);
    assert_int_equal(server_fixture_log_count(fleet_use(fleet, FRONT), refusal), 1);

    char header[RELAY_HEADER_BYTES];
    relay_header_write(&(Key){{1}}, ip_address_from_v4(1), time(NULL), header);
    const char *forged = server_fixture_format(
        fixture,
        "GET /ws?version=2 HTTP/1.1\r\nUpgrade: websocket\r\nConnection: close\r\n" RELAY_HEADER
        ": %s\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        header);
    assert_mentions(raw_http_exchange(fixture, web_public_port(fixture), forged), " 403 ");
}

TEST(a_relays_header_holds_only_unchanged_and_for_some_minutes)
{
    const Key secret = {{1}};
    char header[RELAY_HEADER_BYTES];
    IpAddress written, read;

    assert_true(ip_address_parse("2001:db8::7", &written));
    relay_header_write(&secret, written, 1000, header);
    assert_true(relay_header_read(&secret, header, 1000 - RELAY_HEADER_SECONDS, &read));
    assert_true(ip_address_equal(read, written));
    assert_false(relay_header_read(&secret, header, 1001 + RELAY_HEADER_SECONDS, &read));
    for (size_t i = 0; header[i] != '\0'; i++) {
        header[i] ^= 1;
        assert_false(relay_header_read(&secret, header, 1000, &read));
        header[i] ^= 1;
    }
}

TEST(one_address_cannot_keep_all_relays_and_a_hung_server_keeps_none)
{
    FleetFixture *fleet = *state;
    ServerFixture *fixture = fleet->base;
    int streams[4];

    start_both(fleet, WORDS("--trusted-proxy", "127.0.0.1", "--max-clients", "2"), NULL);
    process_signal(fleet->servers[BACK].process, SIGSTOP);
    for (int i = 0; i < 4; i++) {
        streams[i] = open_through_front(fleet, 2, fleet->servers[BACK].address_text,
                                        i < 3 ? "" : "X-Forwarded-For: 198.51.100.1\r\n");
    }
    /* The third is refused, the second gives way to the fourth, and the rest get no answer. */
    for (int i = 0; i < 4; i++) {
        assert_int_equal(recv(streams[i], &(char){0}, 1, 0), 0);
        (void)close(streams[i]);
    }
    assert_int_equal(web_metric(fixture, "crownfire_relay_failures_total"), 2);
    AWAIT(fixture, server_fixture_log_count(fixture, "cannot relay a browser") == 1);
    assert_int_equal(relays(fleet), 0);
}

TEST(a_browser_keeps_its_seat_when_the_relay_stops_and_is_placed_anew_when_the_room_dies)
{
    FleetFixture *fleet = *state;
    ServerFixture *fixture = fleet->base;

    start_both(fleet, NULL, NULL);
    Player *browser = join_den_from_front(fleet);
    assert_int_equal(fleet_end(fleet, FRONT, SIGTERM), 0);
    fleet_start(fleet, FRONT, NULL);
    AWAIT(fixture, session_reconnects(browser->session) == 1);
    assert_int_equal(player_view(browser)->seat, 1);
    assert_int_equal(fleet_players(fleet, BACK), 2);

    fleet_end(fleet, BACK, SIGKILL);
    AWAIT(fixture, session_reconnects(browser->session) == 2);
    assert_string_equal(player_view(browser)->room, "den");
    assert_int_equal(fleet_holder(fleet, "den"), FRONT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(a_browser_plays_in_a_room_elsewhere_and_goodbyes_pass_both_ways),
        FLEET_TEST(only_members_are_relayed_to_and_they_see_the_players_own_address),
        cmocka_unit_test(a_relays_header_holds_only_unchanged_and_for_some_minutes),
        FLEET_TEST(one_address_cannot_keep_all_relays_and_a_hung_server_keeps_none),
        FLEET_TEST(
            a_browser_keeps_its_seat_when_the_relay_stops_and_is_placed_anew_when_the_room_dies),
    };
    return RUN_WITH_POSTGRES(tests);
}
