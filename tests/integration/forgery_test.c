/* A real server and client on loopback, with a relay between them that alters and forges datagrams.
 */
#include "proto/enet_datagrams.h"
#include "tests/support/lossy_relay.h"
#include "tests/support/web.h"

#include <stdlib.h>

typedef struct Forger {
    LossyRelay relay; /* first, so that the two convert */
    bool is_active;
    uint8_t headers[2][2];        /* ENet's, by `is_for_server` */
    uint16_t last_reliable[2];    /* its sequence number */
    uint64_t altered[2], sent[2]; /* true datagrams that it spoilt, and its own */
} Forger;

static void send_forged(Forger *forger, bool is_for_server, const void *data, size_t size)
{
    LossyRelay *relay = &forger->relay;
    ENetBuffer buffer = {.data = (void *)data, .dataLength = size};

    assert_true(enet_socket_send(is_for_server ? relay->outside : relay->inside,
                                 is_for_server ? &relay->server : &relay->client, &buffer, 1) > 0);
    forger->sent[is_for_server]++;
}

static void send_command(Forger *forger, bool is_for_server, ENetProtocol command, size_t payload)
{
    uint8_t datagram[sizeof(ENetProtocolHeader) + sizeof command + ENCRYPTION_OVERHEAD_BYTES] = {0};

    memcpy(datagram, forger->headers[is_for_server], 2);
    datagram[0] |= ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8;
    memcpy(datagram + sizeof(ENetProtocolHeader), &command, sizeof command);
    send_forged(forger, is_for_server, datagram,
                sizeof(ENetProtocolHeader) + enet_protocol_command_size(command.header.command) +
                    payload);
}

/* ENet alone would obey each of these, and lose the connection or some of its packets. */
static void send_harmful_commands(Forger *forger, bool is_for_server)
{
    enum { RELIABLY = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, SIZE = ENCRYPTION_OVERHEAD_BYTES };
    uint16_t next = ENET_HOST_TO_NET_16((uint16_t)(forger->last_reliable[is_for_server] + 1));
    uint16_t size = ENET_HOST_TO_NET_16(SIZE);

    send_command(forger, is_for_server,
                 (ENetProtocol){.disconnect = {{ENET_PROTOCOL_COMMAND_DISCONNECT, UINT8_MAX, 0},
                                               ENET_HOST_TO_NET_32(DISCONNECT_LEFT)}},
                 0);
    send_command(forger, is_for_server,
                 (ENetProtocol){.sendReliable = {{ENET_PROTOCOL_COMMAND_SEND_RELIABLE | RELIABLY,
                                                  CHANNEL_CONTROL, next},
                                                 size}},
                 SIZE);
    send_command(forger, is_for_server,
                 (ENetProtocol){.sendFragment = {{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT | RELIABLY,
                                                  CHANNEL_CONTROL, next},
                                                 next,
                                                 size,
                                                 ENET_HOST_TO_NET_32(2),
                                                 0,
                                                 ENET_HOST_TO_NET_32(2 * SIZE),
                                                 0}},
                 SIZE);
    send_command(
        forger, is_for_server,
        (ENetProtocol){.sendUnreliable = {{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_PLAY, 0},
                                          UINT16_MAX,
                                          size}},
        SIZE);
}

/* Spoils each reliable packet the first time that it passes, and repeats some play. */
static bool tamper(LossyRelay *relay, bool is_for_server, Bytes datagram)
{
    Forger *forger = (Forger *)relay;
    uint8_t *data = (uint8_t *)datagram.data;

    if (datagram_is_play(datagram)) {
        if (forger->is_active && relay->seen[is_for_server] % 8 == 0) {
            send_forged(forger, is_for_server, data, datagram.size);
        }
        return false;
    }
    memcpy(forger->headers[is_for_server], data, 2);
    for (Bytes rest = datagram_commands(datagram); rest.size > 0;) {
        ENetProtocol command = {0};
        size_t size = enet_protocol_command_size(rest.data[0]);

        memcpy(&command, rest.data, size);
        if (first_command_of(rest) == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            uint16_t number = ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber);
            bool is_new = number > forger->last_reliable[is_for_server];

            size += ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
            forger->last_reliable[is_for_server] =
                is_new ? number : forger->last_reliable[is_for_server];
            if (is_new && forger->is_active) {
                data[datagram.size - rest.size + size - 1] ^= 1;
                forger->altered[is_for_server]++;
                break;
            }
        }
        rest = (Bytes){rest.data + size, rest.size - size};
    }
    return false;
}

static Player *join_through(ServerFixture *fixture, Forger *forger, LinkDef link)
{
    Player *player = &fixture->players[fixture->player_count++];

    server_fixture_serve(fixture, WORDS("--lives", "0"));
    lossy_relay_open(&forger->relay, &fixture->address, link, 1);
    forger->relay.loses = tamper;
    player->autopilot = autopilot_make(SKILL_RANDOM, 1);
    player->session =
        session_open(&enet_client_transport, &forger->relay.door, &(JoinDef){0}, clock_now());
    AWAIT(fixture, (lossy_relay_forward(&forger->relay), player_is_playing(player)));
    return player;
}

static void play_on(ServerFixture *fixture, Forger *forger, uint64_t snapshots)
{
    snapshots += player_stats(fixture->players).snapshots;
    AWAIT(fixture, (lossy_relay_forward(&forger->relay),
                    player_stats(fixture->players).snapshots >= snapshots));
}

static void altered_repeated_and_forged_datagrams_are_counted_and_cost_nothing(void **state)
{
    ServerFixture *fixture = *state;
    Forger forger = {0};
    Player *player = join_through(fixture, &forger, (LinkDef){0});

    forger.is_active = true;
    for (Signal signal = SIGNAL_HELP; signal <= SIGNAL_THANKS; signal++) {
        send_harmful_commands(&forger, true);
        send_harmful_commands(&forger, false);
        play_on(fixture, &forger, 5);
        session_signal(player->session, signal);
        AWAIT(fixture,
              (lossy_relay_forward(&forger.relay), player_view(player)->ships[0].signal == signal));
    }
    forger.is_active = false;
    play_on(fixture, &forger, 5);
    assert_int_equal(forger.relay.client_ports, 1);
    assert_true(forger.altered[false] >= 3 && forger.altered[true] >= 3);
    assert_int_equal(session_rejected_packets(player->session),
                     forger.altered[false] + forger.sent[false]);
    assert_int_equal(web_metric(fixture, "crownfire_rejected_packets_total"),
                     forger.altered[true] + forger.sent[true]);
    lossy_relay_close(&forger.relay);
}

static void play_that_is_only_overtaken_is_not_counted(void **state)
{
    ServerFixture *fixture = *state;
    Forger forger = {0};
    Player *player =
        join_through(fixture, &forger, (LinkDef){.round_trip_ms = 120, .jitter_ms = 60});

    play_on(fixture, &forger, 45);
    assert_int_equal(session_rejected_packets(player->session), 0);
    assert_int_equal(web_metric(fixture, "crownfire_rejected_packets_total"), 0);
    lossy_relay_close(&forger.relay);
}

/* Each is in memory of its own size, so that a sanitizer sees a read past its end. */
TEST(no_datagram_passes_with_a_packet_that_is_not_authentic)
{
    enum { HEADER_BYTES = 2, SIZE_MAX_BYTES = 80 };
    ENetChannel channel = {0};
    ENetPeer peer = {.channels = &channel};
    PacketCipher receiving = {.key = key_random()};
    Random random = {.seed = 1};
    int passed = 0;

    for (int i = 0; i < 100000; i++) {
        size_t size = HEADER_BYTES + 1 + (size_t)random_below(&random, SIZE_MAX_BYTES);
        uint8_t *data = allocate(size, 1);

        for (size_t at = HEADER_BYTES; at < size; at++) {
            data[at] = (uint8_t)(random_below(&random, 2) * random_below(&random, 16));
        }
        Bytes commands = datagram_commands((Bytes){data, size});
        if (datagram_is_safe(&peer, &receiving, SEQUENCE_OFFSET, (Bytes){data, size})) {
            passed++;
            assert_true(first_command_of(commands) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                        (commands.data[2] | commands.data[3]) == 0);
        }
        free(data);
    }
    assert_true(passed > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(altered_repeated_and_forged_datagrams_are_counted_and_cost_nothing),
        SERVER_FIXTURE_TEST(play_that_is_only_overtaken_is_not_counted),
        cmocka_unit_test(no_datagram_passes_with_a_packet_that_is_not_authentic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
