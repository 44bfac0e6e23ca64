/* Protocol 2 between real sessions and a real edge, with a path that reads and changes packets. */
#include "client/session/client_encryption.h"
#include "client/session/session.h"
#include "server/rooms/lobby_admin.h"
#include "shared/memory.h"
#include "tests/support/memory_network.h"
#include "tests/support/rig_fixture.h"

#include <stdlib.h>
#include <string.h>

enum { SESSIONS_MAX = 8 };

typedef struct Recording {
    uint8_t data[SERVER_PACKET_MAX];
    size_t size;
} Recording;

typedef struct Fixture {
    MemoryNetwork network;
    Content *content;
    Session *sessions[SESSIONS_MAX];
    int session_count;
    Microseconds now;
    KnownServers known;
    Key known_key;
    Recording last[2][CHANNEL_COUNT]; /* to the client, and to the server */
    bool has_seen_name;
    int controls_to_alter; /* on their way to the client */
} Fixture;

static const Key ann = {{1}};

static bool watch_path(void *context, bool is_to_server, Channel channel, uint8_t *data,
                       size_t size)
{
    Fixture *fixture = context;
    Recording *recording = &fixture->last[is_to_server][channel];

    fixture->has_seen_name |= memmem(data, size, "Annabel", strlen("Annabel")) != NULL;
    memcpy(recording->data, data, size);
    recording->size = size;
    if (!is_to_server && channel == CHANNEL_CONTROL && fixture->controls_to_alter > 0) {
        fixture->controls_to_alter--;
        data[size - 1] ^= 1;
    }
    return true;
}

static bool find_key(void *context, const char *name, Key *key)
{
    assert_string_equal(name, "example.org:8448");
    *key = ((Fixture *)context)->known_key;
    return key_is_set(key);
}

static void remember_key(void *context, const char *name, const Key *key)
{
    assert_string_equal(name, "example.org:8448");
    ((Fixture *)context)->known_key = *key;
}

static void restart_server(Fixture *fixture)
{
    LobbyDef def = default_lobby();

    def.content = fixture->content;
    def.lives = 0;
    memory_network_stop_server(&fixture->network);
    memory_network_start_server(&fixture->network, def);
}

static int set_up(void **state)
{
    Fixture *fixture = *state = allocate(1, sizeof *fixture);

    fixture->content = load_shipped(NULL);
    memory_network_init(&fixture->network);
    fixture->known = (KnownServers){fixture, find_key, remember_key};
    fixture->network.transport.known_servers = &fixture->known;
    fixture->network.filter = (PacketFilter){fixture, watch_path};
    restart_server(fixture);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;

    for (int i = 0; i < fixture->session_count; i++) {
        session_close(fixture->sessions[i]);
    }
    memory_network_stop_server(&fixture->network);
    content_release(fixture->content);
    free(fixture);
    return 0;
}

static void run(Fixture *fixture, int ticks)
{
    Input still = {0};

    for (int tick = 0; tick < ticks; tick++) {
        fixture->now += 1000000 / TICKS_PER_SECOND;
        memory_network_tick(&fixture->network);
        for (int i = 0; i < fixture->session_count; i++) {
            session_update(fixture->sessions[i], (Pilot){&still, hold_input}, fixture->now);
        }
    }
}

static Session *visit_host(Fixture *fixture, const char *host, JoinDef join)
{
    Address address;
    char problem[SENTENCE_BYTES];

    assert_true(address_parse(&address, host, problem));
    Session *session = session_open(&fixture->network.transport, &address, &join, fixture->now);
    fixture->sessions[fixture->session_count++] = session;
    run(fixture, SECONDS(1));
    return session;
}

static Session *visit(Fixture *fixture, JoinDef join)
{
    return visit_host(fixture, "Example.org", join);
}

static void assert_playing(const Session *session, int protocol, uint64_t reconnects)
{
    assert_int_equal(session_state(session), SESSION_PLAYING);
    assert_int_equal(session_protocol(session), protocol);
    assert_int_equal(session_reconnects(session), reconnects);
    assert_int_equal(client_stats(session_client(session)).desyncs, 0);
}

static void assert_ended(const Session *session, DisconnectReason reason, const char *words)
{
    assert_int_equal(session_state(session), SESSION_ENDED);
    assert_int_equal(session_disconnect_reason(session), reason);
    assert_non_null(strstr(session_sentence(session), words));
}

static Key identity_in(Lobby *lobby, int room)
{
    RoomReport report;

    lobby_report_room(lobby, room, &report);
    return report.people[0].identity;
}

static void a_room_mixes_both_protocols_and_only_the_old_one_shows_names(void **state)
{
    Fixture *fixture = *state;
    Session *modern = visit(fixture, (JoinDef){.name = "Annabel", .identity = ann});
    Key seen = identity_in(fixture->network.lobby, 0), own = public_key_of(&ann);

    assert_false(fixture->has_seen_name);
    assert_true(key_equal(&seen, &own));
    Session *old = visit(fixture, (JoinDef){.protocol = PROTOCOL_PLAIN});
    run(fixture, SECONDS(10));
    assert_true(fixture->has_seen_name);
    assert_playing(modern, PROTOCOL_ENCRYPTED, 0);
    assert_playing(old, PROTOCOL_PLAIN, 0);
    assert_string_equal(client_view(session_client(old))->ships[0].name, "Annabel");
}

static void inject_both_ways(Fixture *fixture, Channel channel, Bytes down, Bytes up)
{
    memory_network_inject(
        &fixture->network,
        (ClientEvent){.kind = CLIENT_EVENT_PACKET, .channel = channel, .packet = down});
    memory_network_inject_to_server(&fixture->network, channel, up);
}

static void repeated_altered_and_forged_packets_are_counted_and_cost_nothing(void **state)
{
    static const uint8_t forged[2 * CLIENT_PACKET_MAX];
    Fixture *fixture = *state;
    Session *session = visit(fixture, (JoinDef){0});

    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Recording *down = &fixture->last[0][channel], *up = &fixture->last[1][channel];

        inject_both_ways(fixture, channel, (Bytes){down->data, down->size},
                         (Bytes){up->data, up->size});
        down->data[0]++, up->data[0]++; /* the number that is due next */
        inject_both_ways(fixture, channel, (Bytes){down->data, down->size},
                         (Bytes){up->data, up->size});
        inject_both_ways(fixture, channel, (Bytes){forged, 1}, (Bytes){forged, 1});
        inject_both_ways(fixture, channel, (Bytes){forged, sizeof forged},
                         (Bytes){forged, sizeof forged});
    }
    run(fixture, SECONDS(4));
    assert_playing(session, PROTOCOL_ENCRYPTED, 0);
    assert_int_equal(session_rejected_packets(session), 8);
    assert_int_equal(edge_stats(fixture->network.edge).rejected_packets, 8);
}

static void on_a_transport_that_cannot_resend_it_a_replaced_packet_costs_only_a_redial(void **state)
{
    Fixture *fixture = *state;

    fixture->controls_to_alter = 1; /* the handshake's reply */
    Session *session = visit(fixture, (JoinDef){0});
    run(fixture, SECONDS(7));
    assert_playing(session, PROTOCOL_ENCRYPTED, 0);

    fixture->controls_to_alter = 1;
    assert_true(lobby_announce(fixture->network.lobby, NULL, "one"));
    assert_true(lobby_announce(fixture->network.lobby, NULL, "two"));
    run(fixture, SECONDS(3));
    assert_playing(session, PROTOCOL_ENCRYPTED, 1);
}

static void a_forged_disconnect_keeps_the_seat_and_a_real_kick_does_not(void **state)
{
    Fixture *fixture = *state;
    Session *session = visit(fixture, (JoinDef){.identity = ann, .room = "den"});

    memory_network_forge_leaving(&fixture->network);
    Session *other = visit(fixture, (JoinDef){.room = "den"});
    assert_int_equal(client_view(session_client(other))->seat, 1);
    run(fixture, SECONDS(4));
    assert_playing(session, PROTOCOL_ENCRYPTED, 1);

    memory_network_inject(&fixture->network, (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED,
                                                           .reason = DISCONNECT_BANNED});
    run(fixture, SECONDS(3));
    assert_playing(session, PROTOCOL_ENCRYPTED, 2);
    lobby_kick(fixture->network.lobby, (Ban){.identity = public_key_of(&ann)});
    run(fixture, 2);
    assert_ended(session, DISCONNECT_KICKED, "removed");
}

static void a_changed_key_stops_the_hello_until_the_player_trusts_it(void **state)
{
    Fixture *fixture = *state;
    Session *first = visit(fixture, (JoinDef){0});
    Session *local = visit_host(fixture, "127.0.0.1", (JoinDef){0});

    fixture->network.edge_def.secret_key = key_random();
    restart_server(fixture);
    run(fixture, SECONDS(3));
    assert_ended(first, DISCONNECT_KEY_CHANGED, "key has changed");
    assert_playing(local, PROTOCOL_ENCRYPTED, 1);

    Session *second = visit(fixture, (JoinDef){0});
    assert_ended(second, DISCONNECT_KEY_CHANGED, "key has changed");
    assert_int_equal(fixture->last[1][CHANNEL_CONTROL].size, NOISE_REQUEST_BYTES);
    session_trust_server(second);
    assert_playing(visit(fixture, (JoinDef){0}), PROTOCOL_ENCRYPTED, 0);
}

static void an_old_server_gets_a_key_that_is_worth_nothing_elsewhere(void **state)
{
    Fixture *fixture = *state;
    Key own = public_key_of(&ann);

    fixture->network.is_old_server = true;
    Session *first = visit(fixture, (JoinDef){.identity = ann, .room = "a"});
    assert_playing(first, PROTOCOL_PLAIN, 0);
    fixture->network.transport.known_servers = NULL;
    visit_host(fixture, "example.net", (JoinDef){.identity = ann, .room = "b"});
    Key here = identity_in(fixture->network.lobby, 0),
        there = identity_in(fixture->network.lobby, 1);
    assert_false(key_equal(&here, &own) || key_equal(&there, &own) || key_equal(&here, &there));

    visit(fixture, (JoinDef){.identity = ann, .room = "a"});
    assert_ended(first, DISCONNECT_REPLACED, "somewhere else");
}

static void a_pretended_old_server_gets_no_proof_for_a_new_ones_challenge(void **state)
{
    Fixture *fixture = *state;

    fixture->network.is_old_server = fixture->network.passes_challenges_on = true;
    assert_ended(visit(fixture, (JoinDef){.room = "den", .room_password = "x"}),
                 DISCONNECT_WRONG_VERSION, "impostor");
    assert_int_equal(fixture->last[1][CHANNEL_CONTROL].size, NOISE_REQUEST_BYTES);
    assert_int_equal(lobby_counters(fixture->network.lobby).joins, 0);
}

static void when_an_old_server_is_upgraded_a_password_is_proved_only_over_protocol_2(void **state)
{
    Fixture *fixture = *state;

    fixture->network.is_old_server = true;
    Session *open = visit(fixture, (JoinDef){0});
    Session *private = visit(fixture, (JoinDef){.room = "den", .room_password = "x"});

    assert_playing(private, PROTOCOL_PLAIN, 0);
    fixture->network.is_old_server = false;
    restart_server(fixture);
    run(fixture, SECONDS(6));
    assert_playing(open, PROTOCOL_PLAIN, 1);
    assert_playing(private, PROTOCOL_ENCRYPTED, 1);
}

static void it_never_falls_back_where_it_has_seen_protocol_2(void **state)
{
    Fixture *fixture = *state;
    Session *first = visit(fixture, (JoinDef){0});

    fixture->network.is_old_server = true;
    restart_server(fixture);
    run(fixture, SECONDS(3));
    assert_ended(first, DISCONNECT_WRONG_VERSION, "version 2 before, and now only 1");
    assert_ended(visit(fixture, (JoinDef){0}), DISCONNECT_WRONG_VERSION, "Update the server");
    assert_int_equal(lobby_status(fixture->network.lobby).rooms, 0);
}

/* The rig's players use their own keys in protocol 1, as released clients do. */
TEST(protocol_1_cannot_take_a_seat_that_was_taken_over_protocol_2)
{
    Rig *rig = shipped_rig(default_lobby());
    JoinDef old = {.identity = ann, .room = "den", .protocol = PROTOCOL_PLAIN};
    RigPlayer *player =
        rig_arrive(rig, (JoinDef){.identity = ann, .room = "den", .room_password = "x"});

    assert_int_equal(rig_arrive(rig, old)->reason, DISCONNECT_REPLACED);
    assert_true(player->connected);
    rig_leave(rig, player);
    assert_int_equal(rig_arrive(rig, old)->reason, DISCONNECT_REPLACED);
    old.spectate = true;
    assert_int_equal(rig_arrive(rig, old)->reason, DISCONNECT_ROOM_PASSWORD);
    rig_destroy(rig);
}

static void record(void *context, Channel channel, Bytes packet)
{
    Recording *recording = context;

    (void)channel;
    memcpy(recording->data, packet.data, packet.size);
    recording->size = packet.size;
}

static void send_to_server(void *network, Channel channel, Bytes packet)
{
    memory_network_inject_to_server(network, channel, packet);
}

typedef enum Relaying {
    RELAY_HONEST,
    RELAY_OWN_SESSION,
    RELAY_AS_CHALLENGE,
    RELAY_EDITED
} Relaying;

/* A go-between connects to the server, and sends it a hello that it has had from Ann's client. */
static bool is_relayed_hello_admitted(Fixture *fixture, Relaying relaying)
{
    MemoryNetwork *network = &fixture->network;
    char problem[SENTENCE_BYTES];
    void *connection = network->transport.dial(network, &(Address){0}, CONNECT_DATA_V2, problem);
    Recording *reply = &fixture->last[0][CHANNEL_CONTROL], hello = {0};
    Client *visitor = client_create(&(JoinDef){.identity = ann, .name = "Ann", .room = "den"},
                                    (Uplink){&hello, record});
    ClientEncryption relay;
    uint64_t joins = lobby_counters(network->lobby).joins;

    client_encryption_start(&relay, PROTOCOL_ENCRYPTED, (Uplink){network, send_to_server});
    assert_int_equal(client_encryption_receive(&relay, NULL, CHANNEL_CONTROL,
                                               (Bytes){reply->data, reply->size}, 0),
                     RECEIPT_HANDSHAKE);
    if (relaying == RELAY_AS_CHALLENGE) {
        Client *twin =
            client_create(&(JoinDef){.name = "Ann", .room = "den"}, (Uplink){&hello, record});
        uint8_t challenge[2 + KEY_BYTES] = {PART_LAST, MESSAGE_CHALLENGE};
        Hello fields = {0};

        client_send_hello(twin, &relay.handshake_hash, 0);
        client_destroy(twin);
        Wire wire = wire_reader((Bytes){hello.data + 1, hello.size - 1});
        wire_hello(&wire, &fields);
        Challenge wanted = hello_challenge(&relay.handshake_hash, fields, (Bytes){0});
        memcpy(challenge + 2, wanted.value.bytes, KEY_BYTES);
        assert_true(
            client_receive(visitor, CHANNEL_CONTROL, (Bytes){challenge, sizeof challenge}, 0));
    } else {
        Key hash = relaying == RELAY_OWN_SESSION ? key_random() : relay.handshake_hash;
        client_send_hello(visitor, &hash, 0);
    }
    if (relaying == RELAY_EDITED) {
        *(char *)memmem(hello.data, hello.size, "Ann", strlen("Ann")) = 'E';
    }
    client_encryption_uplink(&relay).send(&relay, CHANNEL_CONTROL, (Bytes){hello.data, hello.size});
    network->transport.close(connection, DISCONNECT_LOST);
    client_destroy(visitor);
    return lobby_counters(network->lobby).joins > joins;
}

static void a_passed_on_proof_does_not_take_a_seat_in_a_password_room(void **state)
{
    Fixture *fixture = *state;
    Session *session =
        visit(fixture, (JoinDef){.identity = ann, .room = "den", .room_password = "x"});

    assert_false(is_relayed_hello_admitted(fixture, RELAY_OWN_SESSION));
    assert_false(is_relayed_hello_admitted(fixture, RELAY_AS_CHALLENGE));
    assert_false(is_relayed_hello_admitted(fixture, RELAY_EDITED));
    run(fixture, SECONDS(1));
    assert_playing(session, PROTOCOL_ENCRYPTED, 0);
    assert_true(is_relayed_hello_admitted(fixture, RELAY_HONEST));
}

TEST(a_burst_of_handshakes_is_spread_over_ticks)
{
    enum { BURST = 200 };
    Rig *rig = shipped_rig(default_lobby());

    for (int i = 0; i < BURST; i++) {
        rig_join(rig, &(JoinDef){0}, SKILL_RANDOM, PERFECT_LINK);
    }
    for (int done = HANDSHAKES_PER_TICK; done < BURST; done += HANDSHAKES_PER_TICK) {
        assert_int_equal(edge_stats(rig_edge(rig)).handshakes, done);
        rig_run(rig, 1);
    }
    rig_run(rig, 3);
    assert_int_equal(lobby_status(rig_lobby(rig)).players, BURST);
    rig_destroy(rig);
}

#define PRIVACY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PRIVACY_TEST(a_room_mixes_both_protocols_and_only_the_old_one_shows_names),
        PRIVACY_TEST(repeated_altered_and_forged_packets_are_counted_and_cost_nothing),
        PRIVACY_TEST(on_a_transport_that_cannot_resend_it_a_replaced_packet_costs_only_a_redial),
        PRIVACY_TEST(a_forged_disconnect_keeps_the_seat_and_a_real_kick_does_not),
        PRIVACY_TEST(a_changed_key_stops_the_hello_until_the_player_trusts_it),
        PRIVACY_TEST(an_old_server_gets_a_key_that_is_worth_nothing_elsewhere),
        PRIVACY_TEST(a_pretended_old_server_gets_no_proof_for_a_new_ones_challenge),
        PRIVACY_TEST(when_an_old_server_is_upgraded_a_password_is_proved_only_over_protocol_2),
        PRIVACY_TEST(it_never_falls_back_where_it_has_seen_protocol_2),
        cmocka_unit_test(protocol_1_cannot_take_a_seat_that_was_taken_over_protocol_2),
        PRIVACY_TEST(a_passed_on_proof_does_not_take_a_seat_in_a_password_room),
        cmocka_unit_test(a_burst_of_handshakes_is_spread_over_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
