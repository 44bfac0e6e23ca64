/* One address fills a real transport's slots with connections that never say hello. */
#include "tests/support/raw_peer.h"
#include "tests/support/raw_websocket.h"
#include "tests/support/two_addresses.h"
#include "tools/bots/websocket_client.h"

enum { SLOTS = 4 + 64 }; /* --max-clients, and a transport's spare ones */

static Player *start_joining(ServerFixture *fixture, const ClientTransport *transport,
                             const Address *address)
{
    Player *player = &fixture->players[fixture->player_count++];

    player->autopilot = autopilot_make(SKILL_RANDOM, 1);
    player->session = session_open(transport, address, &(JoinDef){0}, clock_now());
    return player;
}

/* Dials again for each that the server ends, so that waiting for a timeout frees no slot. */
static int keep_slots_full(ENetHost *crowd, const ServerFixture *fixture)
{
    ENetAddress server = {fixture->address.ip, fixture->address.port};

    while (enet_host_connect(crowd, &server, CHANNEL_COUNT, CONNECT_DATA_V2) != NULL) {
    }
    for (ENetEvent event; enet_host_service(crowd, &event, 0) > 0;) {
    }
    return (int)crowd->connectedPeers;
}

static void silent_udp_peers_give_way_to_another_address(void **state)
{
    ServerFixture *fixture = *state;

    if (!UDP_BATCHING) {
        skip(); /* replies would come from one address */
    }
    two_addresses_serve(fixture, "4");
    Player *neighbour = server_fixture_join(fixture, (JoinDef){0});
    ENetHost *crowd = enet_host_create(NULL, SLOTS - 1, CHANNEL_COUNT, 0, 0);
    Address second = second_address();

    AWAIT(fixture, keep_slots_full(crowd, fixture) == SLOTS - 1);
    ENetHost *newcomer = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    ENetAddress server = {second.ip, second.port};
    enet_host_connect(newcomer, &server, CHANNEL_COUNT, CONNECT_DATA_V2);
    enet_host_flush(newcomer);
    /* Its host is not serviced, so that one datagram is all that it sends. */
    AWAIT(fixture, recv(newcomer->socket, (char[1]){0}, 1, MSG_DONTWAIT) > 0);

    Player *player = start_joining(fixture, &enet_client_transport, &second);
    AWAIT(fixture, (keep_slots_full(crowd, fixture), player_is_playing(player)));
    server_fixture_assert_undisturbed(fixture, neighbour);
    assert_int_equal(session_reconnects(neighbour->session), 0);
    enet_host_destroy(newcomer);
    enet_host_destroy(crowd);
}

static void silent_websockets_give_way_to_another_address(void **state)
{
    ServerFixture *fixture = *state;
    static WebSocketClient browser;
    char problem[SENTENCE_BYTES];
    int crowd[SLOTS];

    two_addresses_serve(fixture, "4");
    for (int i = 0; i < SLOTS; i++) {
        crowd[i] = raw_websocket_open(fixture, DEFAULT_PORT, "/ws?version=2", "");
    }
    assert_true(websocket_client_parse(&browser, "http://" SECOND_IP ":8448/", problem));
    assert_true(websocket_client_resolve(&browser, problem));
    Player *player = start_joining(fixture, &browser.transport, &browser.address);
    AWAIT(fixture, session_state(player->session) >= SESSION_PLAYING);
    assert_true(player_is_playing(player));
    for (int i = 0; i < SLOTS; i++) {
        (void)close(crowd[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(silent_udp_peers_give_way_to_another_address),
        SERVER_FIXTURE_TEST(silent_websockets_give_way_to_another_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
