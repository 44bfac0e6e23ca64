#include "server/net/udp_peer.h"
#include "server/net/udp_port.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS_MAX = 100000, LARGEST_ASSETS_BYTES = 16 << 20 };

/* Two ENet hosts on loopback. The far one reads only when a test lets it. */
typedef struct Link {
    ENetHost *near, *far;
    UdpPeer udp_peer;
    uint32_t in_order[CHANNEL_COUNT]; /* packets read that began with their own number */
} Link;

static void exchange(Link *link)
{
    ENetEvent event;

    while (enet_host_service(link->far, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            uint32_t *count = &link->in_order[event.channelID];
            *count += memcmp(event.packet->data, count, sizeof *count) == 0;
            enet_packet_destroy(event.packet);
        }
    }
    (void)enet_host_service(link->near, &event, 0);
}

static int open_link(void **state)
{
    Link *link = allocate(1, sizeof *link);

    link->near = udp_port_open("127.0.0.1", 0, 1);
    link->far = enet_host_create(&(ENetAddress){link->near->address.host, 0}, 1, 0, 0, 0);
    link->udp_peer.peer = link->near->peers;
    enet_host_connect(link->far, &link->near->address, CHANNEL_COUNT, 0);
    for (int i = 0; i < ROUNDS_MAX && link->udp_peer.peer->state != ENET_PEER_STATE_CONNECTED;
         i++) {
        exchange(link);
    }
    *state = link;
    return udp_peer_begin(&link->udp_peer) == SNAPSHOT_BYTES_MAX ? 0 : -1;
}

static int close_link(void **state)
{
    Link *link = *state;
    enet_host_destroy(link->near);
    enet_host_destroy(link->far);
    free(link);
    return 0;
}

static void queue(Link *link, size_t bytes)
{
    static const uint8_t chunk[SERVER_PACKET_MAX];
    for (size_t queued = 0; queued < bytes; queued += sizeof chunk) {
        udp_peer_send(&link->udp_peer, CHANNEL_CONTROL, (Bytes){chunk, sizeof chunk});
    }
}

static void a_slow_download_of_the_largest_level_is_left_to_finish(void **state)
{
    Link *link = *state;
    uint64_t now_ms = 0;

    queue(link, LARGEST_ASSETS_BYTES);
    for (size_t before = link->udp_peer.backlog_bytes; before > 0;
         before = link->udp_peer.backlog_bytes) {
        for (int i = 0; i < ROUNDS_MAX && link->udp_peer.backlog_bytes == before; i++) {
            exchange(link);
        }
        assert_false(udp_peer_is_stuck(&link->udp_peer, now_ms += BACKLOG_STALL_MS));
    }
    assert_false(udp_peer_is_stuck(&link->udp_peer, 2 * now_ms));
}

static void a_client_that_stops_reading_is_given_up(void **state)
{
    Link *link = *state;

    queue(link, SERVER_PACKET_MAX);
    assert_false(udp_peer_is_stuck(&link->udp_peer, 0));
    assert_false(udp_peer_is_stuck(&link->udp_peer, BACKLOG_STALL_MS - 1));
    assert_true(udp_peer_is_stuck(&link->udp_peer, BACKLOG_STALL_MS));
}

static void a_backlog_stops_growing_at_its_limit_and_ends_with_the_connection(void **state)
{
    Link *link = *state;

    queue(link, 2 * (size_t)BACKLOG_BYTES_MAX);
    assert_int_equal(link->udp_peer.backlog_bytes, BACKLOG_BYTES_MAX);
    assert_true(udp_peer_is_stuck(&link->udp_peer, 0));

    udp_peer_end(&link->udp_peer, DISCONNECT_TOO_SLOW);
    assert_int_equal(link->udp_peer.backlog_bytes, 0);
}

static void a_disconnect_reason_that_nobody_acknowledges_frees_the_slot_soon(void **state)
{
    Link *link = *state;

    udp_peer_end(&link->udp_peer, DISCONNECT_SERVER_FULL);
    assert_false(udp_peer_is_stuck(&link->udp_peer, 0));
    assert_true(udp_peer_is_stuck(&link->udp_peer, HANDSHAKE_MS));
}

static void packets_keep_coming_in_order_as_enets_sequence_numbers_wrap(void **state)
{
    enum { BURST = 40, PACKETS = 2 * UINT16_MAX };
    Link *link = *state;

    for (uint32_t number = 0; number < PACKETS;) {
        for (int i = 0; i < BURST; i++, number++) {
            udp_peer_send(&link->udp_peer, CHANNEL_PLAY,
                          (Bytes){(uint8_t *)&number, sizeof number});
            udp_peer_send(&link->udp_peer, CHANNEL_CONTROL,
                          (Bytes){(uint8_t *)&number, sizeof number});
        }
        for (int i = 0; i < ROUNDS_MAX && (link->in_order[CHANNEL_PLAY] < number ||
                                           link->in_order[CHANNEL_CONTROL] < number);
             i++) {
            exchange(link);
        }
        assert_int_equal(link->in_order[CHANNEL_PLAY], number);
        assert_int_equal(link->in_order[CHANNEL_CONTROL], number);
    }
}

#define LINK_TEST(name) cmocka_unit_test_setup_teardown(name, open_link, close_link)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LINK_TEST(a_slow_download_of_the_largest_level_is_left_to_finish),
        LINK_TEST(a_client_that_stops_reading_is_given_up),
        LINK_TEST(a_backlog_stops_growing_at_its_limit_and_ends_with_the_connection),
        LINK_TEST(a_disconnect_reason_that_nobody_acknowledges_frees_the_slot_soon),
        LINK_TEST(packets_keep_coming_in_order_as_enets_sequence_numbers_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
