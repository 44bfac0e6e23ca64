#include "proto/status_query.h"
#include "tests/support/raw_peer.h"

static Bytes noise(ServerFixture *fixture, size_t size, uint64_t seed)
{
    uint8_t *bytes = arena_allocate(&fixture->arena, size, 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)splitmix(seed, i + 1);
    }
    return (Bytes){bytes, size};
}

static void assert_costs_the_session(ServerFixture *fixture, Channel channel, Bytes packet,
                                     uint32_t flags)
{
    ENetPeer *sender = raw_peer_connect(fixture, CONNECT_DATA_V1);
    raw_peer_send(sender, channel, packet, flags);
    assert_int_equal(raw_peer_await_disconnect_reason(fixture, sender), DISCONNECT_BAD_PACKET);
}

static void a_malformed_packet_costs_only_its_sender_the_connection(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});

    const size_t sizes[] = {0, 1, 7, CLIENT_PACKET_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_costs_the_session(fixture, CHANNEL_CONTROL, noise(fixture, sizes[i], i),
                                 ENET_PACKET_FLAG_RELIABLE);
    }
    server_fixture_assert_undisturbed(fixture, bystander);
    assert_int_equal(server_fixture_status(fixture, "players"), 1);
}

static void an_oversized_packet_costs_only_its_sender_the_connection(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});

    const size_t sizes[] = {CLIENT_PACKET_MAX + 1, 2000, SERVER_PACKET_MAX + 1, 1 << 20};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Bytes packet = noise(fixture, sizes[i], i);
        assert_costs_the_session(fixture, CHANNEL_CONTROL, packet, ENET_PACKET_FLAG_RELIABLE);
        assert_costs_the_session(fixture, CHANNEL_PLAY, packet, 0);
    }
    assert_costs_the_session(fixture, CHANNEL_PLAY, noise(fixture, SERVER_PACKET_MAX + 1, 0),
                             ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    server_fixture_assert_undisturbed(fixture, bystander);
}

static void stray_datagrams_of_any_size_disturb_nobody(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});
    ENetSocket socket = raw_socket_open();

    const size_t sizes[] = {0, 1, 2, 5, 52, 600, 1400, 5000};
    for (size_t i = 0; i < 800; i++) {
        raw_socket_send(socket, fixture, noise(fixture, sizes[i % COUNT_OF(sizes)], i));
        if (i % 32 == 0) {
            server_fixture_step(fixture);
        }
    }
    enet_socket_destroy(socket);
    server_fixture_assert_undisturbed(fixture, bystander);
    server_fixture_join(fixture, (JoinDef){0});
}

static void no_status_reply_is_larger_than_its_request(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    ENetSocket socket = raw_socket_open();
    uint8_t request[STATUS_DATAGRAM_BYTES];
    uint8_t reply[2 * STATUS_DATAGRAM_BYTES];
    ENetBuffer buffer = {.data = reply, .dataLength = sizeof reply};
    char json[STATUS_DATAGRAM_BYTES];
    int size = 0;

    status_request_write(request, 1);
    raw_socket_send(socket, fixture, (Bytes){request, 8});
    raw_socket_send(socket, fixture, (Bytes){request, sizeof request - 1});
    status_request_write(request, 2);
    raw_socket_send(socket, fixture, (Bytes){request, sizeof request});

    /* The first reply is to the last request, so the short ones got none. */
    AWAIT(fixture, (size = enet_socket_receive(socket, NULL, &buffer, 1)) > 0);
    assert_in_range(size, 1, sizeof request);
    assert_true(status_reply_read((Bytes){reply, (size_t)size}, 2, json));
    enet_socket_destroy(socket);
}

static void a_half_open_connection_is_swept_within_seconds(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    ENetPeer *silent = raw_peer_dial(fixture, CONNECT_DATA_V1);

    AWAIT(fixture, server_fixture_status(fixture, "ticks") > 0);
    server_fixture_await_sleep(fixture);
    /* Left to ENet, it would have kept the server awake for over 30 s. */
    assert_true(server_fixture_status(fixture, "ticks") < 5 * TICKS_PER_SECOND);
    enet_host_destroy(silent->host);
}

static void connects_from_one_address_are_limited_but_all_get_their_turn(void **state)
{
    enum { PEERS = 800, PER_STEP = 25, BURST = 400, PER_SECOND = 400 };
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, WORDS("--max-clients", "1000"));
    ENetAddress server = {fixture->address.ip, fixture->address.port};
    ENetHost *host = enet_host_create(&(ENetAddress){server.host, 0}, PEERS, CHANNEL_COUNT, 0, 0);
    Microseconds start = clock_now();
    ENetEvent event;

    for (int dialled = 0, connected = 0; connected < PEERS; server_fixture_step(fixture)) {
        for (int i = 0; i < PER_STEP && dialled < PEERS; i++, dialled++) {
            assert_non_null(enet_host_connect(host, &server, CHANNEL_COUNT, CONNECT_DATA_V1));
        }
        while (enet_host_service(host, &event, 0) > 0) {
            connected += event.type == ENET_EVENT_TYPE_CONNECT;
            enet_packet_destroy(event.packet);
        }
        assert_true(connected <= BURST + 1 + PER_SECOND * (clock_now() - start) / US_PER_SECOND);
        server_fixture_check_patience(fixture, start, "every peer to connect");
    }
    enet_host_destroy(host);
}

static void a_client_that_stops_reading_is_dropped(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_serve(fixture, NULL);
    Player *bystander = server_fixture_join(fixture, (JoinDef){0});
    Player *frozen = server_fixture_join(fixture, (JoinDef){0});
    Session *unread = frozen->session;

    frozen->session = NULL;
    double ticks = server_fixture_status(fixture, "ticks");
    AWAIT(fixture, server_fixture_status(fixture, "players") == 1);
    assert_true(server_fixture_status(fixture, "ticks") - ticks < 15 * TICKS_PER_SECOND);
    server_fixture_assert_undisturbed(fixture, bystander);
    session_close(unread);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_malformed_packet_costs_only_its_sender_the_connection),
        SERVER_FIXTURE_TEST(an_oversized_packet_costs_only_its_sender_the_connection),
        SERVER_FIXTURE_TEST(stray_datagrams_of_any_size_disturb_nobody),
        SERVER_FIXTURE_TEST(no_status_reply_is_larger_than_its_request),
        SERVER_FIXTURE_TEST(a_half_open_connection_is_swept_within_seconds),
        SERVER_FIXTURE_TEST(connects_from_one_address_are_limited_but_all_get_their_turn),
        SERVER_FIXTURE_TEST(a_client_that_stops_reading_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
