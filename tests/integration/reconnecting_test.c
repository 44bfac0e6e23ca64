#include "tests/support/raw_peer.h"

/* Stands between a client and the server like a home router, and can forget its mapping. */
typedef struct Router {
    ENetSocket inside, outside;
    ENetAddress client;
} Router;

static void forward(Router *router, const Venue *venue)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer whole = {.data = data, .dataLength = sizeof data};

    for (int size; (size = enet_socket_receive(router->inside, &router->client, &whole, 1)) > 0;) {
        raw_socket_send(router->outside, venue, (Bytes){data, (size_t)size});
    }
    for (int size; (size = enet_socket_receive(router->outside, NULL, &whole, 1)) > 0;) {
        ENetBuffer part = {.data = data, .dataLength = (size_t)size};
        enet_socket_send(router->inside, &router->client, &part, 1);
    }
}

static bool has_scored(const Player *player)
{
    return player_is_playing(player) && player_status(player).score > 0;
}

static void a_client_whose_port_changes_gets_its_seat_back_by_itself(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--lives", "0", "--mode", "survival"));
    Router router = {.inside = raw_socket_open(), .outside = raw_socket_open()};
    Address door = venue->address;
    Player *player = &venue->players[venue->player_count++];

    door.port = raw_socket_port(router.inside);
    player->autopilot = autopilot_make(SKILL_DODGE, 1);
    player->connection = connection_open(&door, &(JoinDef){0}, clock_now());
    AWAIT(venue, (forward(&router, venue), has_scored(player)));
    uint64_t score = player_status(player).score;

    ENetSocket forgotten = router.outside;
    router.outside = raw_socket_open();
    AWAIT(venue, (forward(&router, venue), connection_reconnects(player->connection) > 0));
    assert_true(player_status(player).score >= score);
    assert_int_equal(player_view(player)->seat, 0);
    assert_int_equal(venue_status(venue, "players"), 1);
    assert_int_equal(venue_status(venue, "rooms"), 1);

    enet_socket_destroy(forgotten);
    enet_socket_destroy(router.outside);
    enet_socket_destroy(router.inside);
}

static void a_restarted_client_returns_and_one_that_was_displaced_stays_out(void **state)
{
    Venue *venue = *state;
    venue_serve(venue, WORDS("--password", "sesame"));
    JoinDef join = {.identity = key_random(), .password = "sesame"};

    venue_join(venue, (JoinDef){.room = "den", .password = "sesame"});
    join.room = "den";
    Player *first = venue_join(venue, join);
    join.room = NULL;
    Player *second = venue_join(venue, join);

    assert_string_equal(player_view(second)->room, "den");
    assert_int_equal(player_view(second)->seat, 1);
    AWAIT(venue, connection_state(first->connection) == CONNECTION_ENDED);
    assert_mentions(connection_sentence(first->connection), "somewhere else");
}

static void half_open_connections_in_every_slot_keep_nobody_out(void **state)
{
    Venue *venue = *state;
    ENetPeer *silent[100];

    venue_serve(venue, WORDS("--max-clients", "2"));
    Player *bystander = venue_join(venue, (JoinDef){0});
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        silent[i] = raw_peer_dial(venue, CONNECT_DATA);
    }
    venue_join(venue, (JoinDef){0});
    venue_assert_undisturbed(venue, bystander);
    for (size_t i = 0; i < COUNT_OF(silent); i++) {
        enet_host_destroy(silent[i]->host);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_client_whose_port_changes_gets_its_seat_back_by_itself),
        VENUE_TEST(a_restarted_client_returns_and_one_that_was_displaced_stays_out),
        VENUE_TEST(half_open_connections_in_every_slot_keep_nobody_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
