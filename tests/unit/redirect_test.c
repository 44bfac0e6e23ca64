/* A session that one real lobby sends on to another, with no socket and no real clock. */
#include "client/session/dial_plan.h"
#include "client/session/session.h"
#include "proto/redirect.h"
#include "server/rooms/lobby_internal.h"
#include "shared/memory.h"
#include "tests/support/memory_network.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>
#include <string.h>

typedef struct Server {
    MemoryNetwork network;
    const char *sends_to; /* whoever is in a room, before they get a snapshot; NULL to keep them */
} Server;

typedef struct Fixture {
    Server first, second;
    Content *content;
    KnownServers known;
    char known_name[SERVER_NAME_SIZE];
    Key known_key;
    Session *player;
    Microseconds now;
} Fixture;

static bool find_key(void *context, const char *name, Key *key)
{
    const Fixture *fixture = context;

    *key = fixture->known_key;
    return strcmp(name, fixture->known_name) == 0;
}

static void remember_key(void *context, const char *name, const Key *key)
{
    Fixture *fixture = context;

    (void)snprintf(fixture->known_name, sizeof fixture->known_name, "%s", name);
    fixture->known_key = *key;
}

static void start_server(Fixture *fixture, Server *server)
{
    LobbyDef def = default_lobby();

    def.content = fixture->content;
    memory_network_stop_server(&server->network);
    memory_network_start_server(&server->network, def);
}

static int set_up(void **state)
{
    Fixture *fixture = *state = allocate(1, sizeof *fixture);
    MemoryNetwork *first = &fixture->first.network, *second = &fixture->second.network;

    fixture->content = load_shipped(NULL);
    fixture->known = (KnownServers){fixture, find_key, remember_key};
    memory_network_init(first);
    memory_network_init(second);
    first->redirected = second;
    first->transport.known_servers = &fixture->known;
    second->edge_def = first->edge_def;
    start_server(fixture, &fixture->first);
    start_server(fixture, &fixture->second);
    fixture->first.sends_to = "second:2";
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;

    session_close(fixture->player);
    int leaked = fixture->first.network.open_connections + fixture->second.network.open_connections;
    memory_network_stop_server(&fixture->first.network);
    memory_network_stop_server(&fixture->second.network);
    content_release(fixture->content);
    free(fixture);
    return leaked;
}

/* NULL if nobody is in a room there. */
static Connection *connection_on(const Server *server)
{
    const Lobby *lobby = server->network.lobby;

    for (int i = 0; lobby != NULL && i < lobby->table.count; i++) {
        if (!LIST_EMPTY(&lobby->table.rooms[i]->connections)) {
            return LIST_FIRST(&lobby->table.rooms[i]->connections);
        }
    }
    return NULL;
}

static void tick_server(Server *server)
{
    Connection *connection = connection_on(server);

    if (connection != NULL && server->sends_to != NULL) {
        room_table_drop(&server->network.lobby->table, connection,
                        connection_redirect(connection, server->sends_to));
    }
    memory_network_tick(&server->network);
}

static void run(Fixture *fixture, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        fixture->now += 1000000 / TICKS_PER_SECOND;
        tick_server(&fixture->first);
        tick_server(&fixture->second);
        session_update(fixture->player, (Pilot){&(Input){0}, hold_input}, fixture->now);
    }
}

static void join(Fixture *fixture, JoinDef join)
{
    session_close(fixture->player);
    fixture->player = session_open(&fixture->first.network.transport,
                                   &(Address){.host = "first", .port = 1}, &join, fixture->now);
    run(fixture, 6);
}

static void assert_plays_on(const Fixture *fixture, const Server *server, const char *room)
{
    assert_int_equal(session_state(fixture->player), SESSION_PLAYING);
    assert_non_null(connection_on(server));
    assert_string_equal(connection_on(server)->room->config.name, room);
}

static void assert_ended(const Fixture *fixture, const char *words)
{
    assert_int_equal(session_state(fixture->player), SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(fixture->player), DISCONNECT_REDIRECTED);
    assert_non_null(strstr(session_sentence(fixture->player), words));
}

static void a_join_is_sent_on_at_once_and_only_the_chosen_address_is_pinned(void **state)
{
    Fixture *fixture = *state;

    join(fixture, (JoinDef){.room = "den"});
    assert_plays_on(fixture, &fixture->second, "den");
    assert_true(connection_on(&fixture->second)->capabilities & CAPABILITY_WAS_REDIRECTED);
    assert_int_equal(session_redirects(fixture->player), 1);
    assert_int_equal(lobby_counters(fixture->first.network.lobby).redirects, 1);
    assert_string_equal(fixture->known_name, "first:1");
}

static void a_move_in_mid_game_is_followed_at_once_and_is_no_reconnect(void **state)
{
    Fixture *fixture = *state;

    fixture->first.sends_to = NULL;
    join(fixture, (JoinDef){.room = "den"});
    run(fixture, MINUTES(1) / 2);
    fixture->first.sends_to = "second:2";
    run(fixture, 1);
    assert_true(session_is_moving(fixture->player));
    run(fixture, 4);
    assert_plays_on(fixture, &fixture->second, "den");
    assert_int_equal(session_reconnects(fixture->player), 0);
}

static void a_server_with_another_key_gets_no_hello_and_cannot_be_trusted(void **state)
{
    Fixture *fixture = *state;

    fixture->second.network.edge_def.secret_key = key_random();
    start_server(fixture, &fixture->second);
    join(fixture, (JoinDef){0});
    assert_ended(fixture, "second:2, which has another key");
    assert_int_equal(lobby_counters(fixture->second.network.lobby).joins, 0);

    Key pinned = fixture->known_key;
    session_trust_server(fixture->player);
    assert_true(key_equal(&fixture->known_key, &pinned));
}

static void a_player_whose_server_takes_the_fleets_key_trusts_it_and_can_be_moved(void **state)
{
    Fixture *fixture = *state;
    Key secret = fixture->second.network.edge_def.secret_key = key_random();
    NoiseKeyPair pair = noise_key_pair(&secret);

    start_server(fixture, &fixture->second);
    fixture->first.sends_to = NULL;
    join(fixture, (JoinDef){.room = "den"});
    edge_set_secret_key(fixture->first.network.edge, &secret);
    run(fixture, 2);
    assert_plays_on(fixture, &fixture->first, "den");
    assert_true(key_equal(&fixture->known_key, &pair.public_key));

    fixture->first.sends_to = "second:2";
    run(fixture, 6);
    assert_plays_on(fixture, &fixture->second, "den");
}

static void a_redirect_never_leads_to_protocol_1(void **state)
{
    Fixture *fixture = *state;

    fixture->second.network.is_old_server = true;
    join(fixture, (JoinDef){0});
    assert_ended(fixture, "encrypted");
    assert_int_equal(fixture->second.network.dials, 1);
}

static void a_client_of_protocol_1_is_not_sent_on(void **state)
{
    Fixture *fixture = *state;

    join(fixture, (JoinDef){.protocol = PROTOCOL_PLAIN});
    assert_int_equal(session_disconnect_reason(fixture->player), DISCONNECT_SERVER_STOPPING);
    assert_int_equal(fixture->second.network.dials, 0);
}

static void a_loop_is_followed_four_times_in_a_row_and_then_ends_the_join(void **state)
{
    Fixture *fixture = *state;

    fixture->second.sends_to = "second:2";
    join(fixture, (JoinDef){0});
    run(fixture, SECONDS(1));
    assert_int_equal(fixture->second.network.dials, REDIRECTS_MAX);
    run(fixture, SECONDS(15));
    assert_ended(fixture, "keep sending you on");
}

static void a_join_that_is_sent_to_a_dead_server_asks_again_for_15_seconds(void **state)
{
    Fixture *fixture = *state;

    fixture->second.network.is_down = true;
    join(fixture, (JoinDef){.room = "den"});
    run(fixture, SECONDS(15));
    assert_ended(fixture, "second:2, which does not answer");

    join(fixture, (JoinDef){.room = "den"});
    run(fixture, SECONDS(10));
    fixture->first.sends_to = NULL;
    run(fixture, SECONDS(3));
    assert_plays_on(fixture, &fixture->first, "den");
}

static void when_its_server_dies_a_player_returns_through_the_chosen_address(void **state)
{
    Fixture *fixture = *state;

    join(fixture, (JoinDef){.room = "den"});
    fixture->first.sends_to = NULL;
    fixture->second.network.is_down = true;
    run(fixture, SECONDS(3 + 2) + 10);
    assert_plays_on(fixture, &fixture->first, "den");
    assert_false(connection_on(&fixture->first)->capabilities & CAPABILITY_WAS_REDIRECTED);
    assert_int_equal(session_reconnects(fixture->player), 1);
}

static void after_an_outage_a_player_finds_their_server_without_the_chosen_one(void **state)
{
    Fixture *fixture = *state;

    join(fixture, (JoinDef){.room = "den"});
    memory_network_stop_server(&fixture->first.network);
    fixture->second.network.is_down = true;
    run(fixture, SECONDS(10));
    fixture->second.network.is_down = false;
    run(fixture, SECONDS(5));
    assert_plays_on(fixture, &fixture->second, "den");
}

static void an_address_that_a_stranger_has_taken_over_is_passed_by(void **state)
{
    Fixture *fixture = *state;

    join(fixture, (JoinDef){.room = "den"});
    fixture->first.sends_to = NULL;
    fixture->second.network.edge_def.secret_key = key_random();
    memory_network_inject(&fixture->second.network,
                          (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED});
    start_server(fixture, &fixture->second);
    run(fixture, SECONDS(3));
    assert_int_equal(fixture->second.network.dials, 2);
    assert_plays_on(fixture, &fixture->first, "den");
}

static void an_address_holds_nothing_that_a_url_or_a_terminal_would_act_on(void **state)
{
    static const char *const packets[] = {"\3\3a&b", "\3\3a/b", "\3\2\x1b[", "\3\5a:1", "\3"};
    Redirect redirect;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        Wire wire = wire_reader((Bytes){(const uint8_t *)packets[i], strlen(packets[i])});
        wire_redirect(&wire, &redirect);
        assert_true(wire.failed);
    }
}

#define REDIRECT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        REDIRECT_TEST(a_join_is_sent_on_at_once_and_only_the_chosen_address_is_pinned),
        REDIRECT_TEST(a_move_in_mid_game_is_followed_at_once_and_is_no_reconnect),
        REDIRECT_TEST(a_server_with_another_key_gets_no_hello_and_cannot_be_trusted),
        REDIRECT_TEST(a_player_whose_server_takes_the_fleets_key_trusts_it_and_can_be_moved),
        REDIRECT_TEST(a_redirect_never_leads_to_protocol_1),
        REDIRECT_TEST(a_client_of_protocol_1_is_not_sent_on),
        REDIRECT_TEST(a_loop_is_followed_four_times_in_a_row_and_then_ends_the_join),
        REDIRECT_TEST(a_join_that_is_sent_to_a_dead_server_asks_again_for_15_seconds),
        REDIRECT_TEST(when_its_server_dies_a_player_returns_through_the_chosen_address),
        REDIRECT_TEST(after_an_outage_a_player_finds_their_server_without_the_chosen_one),
        REDIRECT_TEST(an_address_that_a_stranger_has_taken_over_is_passed_by),
        cmocka_unit_test(an_address_holds_nothing_that_a_url_or_a_terminal_would_act_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
