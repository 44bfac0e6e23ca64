#include "server/net/transports.h"
#include "server/rooms/connection.h"
#include "server/rooms/lobby_admin.h"
#include "tests/support/rig_fixture.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS_MAX = 100000, LARGEST_ASSETS_BYTES = 16 << 20 };

/* A rig with the UDP transport added, and an ENet client that reads only when a test lets it. */
typedef struct Link {
    Rig *rig;
    Edge *edge;
    int64_t now_ms;
    TransportOps ops; /* the transport's, but for a `send` that notes the peer */
    ENetHost *far;
    Client *client; /* NULL to count packets and discard them */
    uint64_t query_id;
    uint32_t in_order[CHANNEL_COUNT]; /* packets read that began with their own number */
} Link;

static const TransportOps *udp_ops;
static Peer *peer;

static bool send_and_note_peer(Peer *to, Channel channel, Bytes packet)
{
    peer = to;
    return udp_ops->send(to, channel, packet);
}

static void send_up(void *context, Channel channel, Bytes bytes)
{
    uint32_t flags = channel == CHANNEL_CONTROL ? ENET_PACKET_FLAG_RELIABLE : 0;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flags);

    assert_int_equal(enet_peer_send(((Link *)context)->far->peers, (uint8_t)channel, packet), 0);
}

static void service_far(Link *link)
{
    for (ENetEvent event; enet_host_service(link->far, &event, 0) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) {
            continue;
        }
        Bytes bytes = {event.packet->data, event.packet->dataLength};
        uint32_t *count = &link->in_order[event.channelID];
        if (link->client != NULL) {
            assert_true(client_receive(link->client, event.channelID, bytes, link->now_ms * 1000));
        } else {
            *count += bytes.size == sizeof *count && memcmp(bytes.data, count, bytes.size) == 0;
        }
        enet_packet_destroy(event.packet);
    }
}

static void pass_ms(Link *link, int ms)
{
    link->now_ms += ms;
    edge_receive(link->edge, (uint64_t)link->now_ms * 1000000);
}

static void exchange(Link *link)
{
    service_far(link);
    pass_ms(link, 0);
}

static int open_link(void **state)
{
    Link *link = allocate(1, sizeof *link);
    Transport *udp = udp_transport_open(&(TransportDef){.bind = "127.0.0.1", .max_clients = 1});
    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK)};

    udp_ops = udp->ops;
    link->ops = *udp_ops;
    link->ops.send = send_and_note_peer;
    udp->ops = &link->ops;
    link->rig = shipped_rig(default_lobby());
    link->edge = rig_edge(link->rig);
    edge_add_transport(link->edge, udp);
    link->far = enet_host_create(&loopback, 1, 0, 0, 0);
    enet_host_connect(link->far, &(ENetAddress){loopback.host, udp->port}, CHANNEL_COUNT,
                      CONNECT_DATA_V1);
    *state = link;
    return 0;
}

static int close_link(void **state)
{
    Link *link = *state;

    rig_destroy(link->rig);
    enet_host_destroy(link->far);
    free(link);
    return 0;
}

static void note_query(void *link, uint64_t query_id, const char *path, uint64_t capabilities)
{
    (void)capabilities;
    (void)path;
    ((Link *)link)->query_id = query_id;
}

/* Connects with a question, so that the peer stays open while its backlog is filled. */
static Link *connect_with_query(void **state)
{
    Link *link = *state;

    lobby_set_query_handler(rig_lobby(link->rig), (QueryHandler){link, note_query});
    link->client = client_create(&(JoinDef){.question = "/"}, (Uplink){link, send_up});
    for (int i = 0; i < ROUNDS_MAX && (link->query_id == 0 || peer->backlog_bytes > 0); i++) {
        exchange(link);
    }
    assert_int_not_equal(link->query_id, 0);
    client_destroy(link->client);
    link->client = NULL;
    pass_ms(link, SWEEP_INTERVAL_MS);
    return link;
}

static void queue(size_t size)
{
    static const uint8_t part[SERVER_PACKET_MAX];

    for (size_t sent = 0; sent < size; sent += sizeof part) {
        connection_send(peer->connection, CHANNEL_CONTROL, (Bytes){part, sizeof part});
    }
}

static void one_room_mixes_udp_and_in_memory_players(void **state)
{
    Link *link = *state;
    JoinDef join = {.room = "den"};
    RigPlayer *in_memory = rig_join(link->rig, &join, SKILL_DODGE, PERFECT_LINK);
    Autopilot autopilot = autopilot_make(SKILL_DODGE, 1);
    RoomReport room;

    link->client = client_create(&join, (Uplink){link, send_up});
    for (int tick = 1; tick < MINUTES(1) && (client_stats(link->client).kills == 0 ||
                                             client_stats(in_memory->client).kills == 0);
         tick++) {
        rig_run(link->rig, 1);
        link->now_ms = tick * 1000 / TICKS_PER_SECOND;
        service_far(link);
        client_update(link->client, autopilot_pilot(&autopilot), link->now_ms * 1000);
        enet_host_flush(link->far);
    }
    lobby_report_room(rig_lobby(link->rig), 0, &room);
    assert_int_equal(room.person_count, 2);
    assert_int_equal(ip_address_to_v4(room.people[1].address), INADDR_LOOPBACK);
    assert_true(client_stats(link->client).kills > 0 && client_stats(in_memory->client).kills > 0);
    assert_int_equal(client_stats(link->client).desyncs, 0);
    assert_int_equal(client_stats(in_memory->client).desyncs, 0);

    assert_int_equal(lobby_kick(rig_lobby(link->rig), (Ban){.address = room.people[1].address}), 1);
    assert_int_equal(peer->state, PEER_CLOSING);
    assert_true(in_memory->connected);
    client_destroy(link->client);
}

static void a_slow_download_of_the_largest_level_is_left_to_finish(void **state)
{
    Link *link = connect_with_query(state);

    queue(LARGEST_ASSETS_BYTES);
    for (size_t before = peer->backlog_bytes; before > 0; before = peer->backlog_bytes) {
        for (int i = 0; i < ROUNDS_MAX && peer->backlog_bytes == before; i++) {
            exchange(link);
        }
        pass_ms(link, BACKLOG_STALL_MS);
        assert_int_equal(peer->state, PEER_OPEN);
    }
    pass_ms(link, 2 * BACKLOG_STALL_MS);
    assert_int_equal(peer->state, PEER_OPEN);
}

static void a_client_that_stops_reading_is_given_up(void **state)
{
    Link *link = connect_with_query(state);

    queue(SERVER_PACKET_MAX);
    pass_ms(link, BACKLOG_STALL_MS - SWEEP_INTERVAL_MS);
    assert_int_equal(peer->state, PEER_OPEN);
    pass_ms(link, SWEEP_INTERVAL_MS);
    assert_int_equal(peer->state, PEER_CLOSING);
}

static void a_backlog_stops_growing_at_its_limit_and_ends_with_the_connection(void **state)
{
    Link *link = connect_with_query(state);

    for (int i = 0; i <= BACKLOG_BYTES_MAX / LARGEST_ASSETS_BYTES; i++) {
        queue(LARGEST_ASSETS_BYTES);
    }
    assert_in_range(peer->backlog_bytes, BACKLOG_BYTES_MAX - SERVER_PACKET_MAX, BACKLOG_BYTES_MAX);
    pass_ms(link, SWEEP_INTERVAL_MS);
    assert_int_equal(peer->state, PEER_CLOSING);
    assert_int_equal(peer->backlog_bytes, 0);
}

static void assert_freed_after_the_handshake_limit(Link *link)
{
    pass_ms(link, SWEEP_INTERVAL_MS);
    pass_ms(link, HANDSHAKE_MS - SWEEP_INTERVAL_MS);
    assert_false(edge_is_idle(link->edge));
    pass_ms(link, SWEEP_INTERVAL_MS);
    assert_true(edge_is_idle(link->edge));
}

static void a_disconnect_reason_that_nobody_acknowledges_frees_the_slot_soon(void **state)
{
    Link *link = connect_with_query(state);

    edge_peer_drop(peer, DISCONNECT_SERVER_FULL);
    assert_freed_after_the_handshake_limit(link);
}

static void a_handshake_that_is_never_finished_frees_the_slot_soon(void **state)
{
    Link *link = *state;

    enet_host_flush(link->far);
    for (int i = 0; i < ROUNDS_MAX && edge_is_idle(link->edge); i++) {
        pass_ms(link, 0);
    }
    assert_freed_after_the_handshake_limit(link);
}

static void packets_keep_coming_in_order_as_enets_sequence_numbers_wrap(void **state)
{
    enum { BURST = 40, PACKETS = 2 * UINT16_MAX };
    Link *link = connect_with_query(state);

    for (uint32_t number = 0; number < PACKETS;) {
        for (int i = 0; i < BURST; i++, number++) {
            Bytes bytes = {(uint8_t *)&number, sizeof number};
            assert_true(udp_ops->send(peer, CHANNEL_PLAY, bytes));
            assert_true(udp_ops->send(peer, CHANNEL_CONTROL, bytes));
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
        LINK_TEST(one_room_mixes_udp_and_in_memory_players),
        LINK_TEST(a_slow_download_of_the_largest_level_is_left_to_finish),
        LINK_TEST(a_client_that_stops_reading_is_given_up),
        LINK_TEST(a_backlog_stops_growing_at_its_limit_and_ends_with_the_connection),
        LINK_TEST(a_disconnect_reason_that_nobody_acknowledges_frees_the_slot_soon),
        LINK_TEST(a_handshake_that_is_never_finished_frees_the_slot_soon),
        LINK_TEST(packets_keep_coming_in_order_as_enets_sequence_numbers_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
