/* A client of protocol 1, made of recorded bytes and libsodium. It must keep working for ever. */
#include "tests/support/raw_peer.h"

#include <sodium.h>
#include <stdio.h>

enum { HELLO_BYTES = 313, FIRST_PROOF = 22, PROOF_BYTES = 97, SIGNATURE_IN_PROOF = 33 };

typedef struct Received {
    uint8_t challenge[32];
    bool has_kind[256];
    int snapshots, snapshots_with_timing;
    uint8_t tick[2];
} Received;

static const Received *listen_to(ENetPeer *peer, Received *received)
{
    ENetEvent event;

    while (enet_host_service(peer->host, &event, 0) > 0) {
        assert_int_equal(event.type, ENET_EVENT_TYPE_RECEIVE);
        const uint8_t *data = event.packet->data;
        if (event.channelID == 1) {
            received->snapshots++;
            received->snapshots_with_timing += data[4] & 1;
            memcpy(received->tick, data, 2);
        } else if (data[1] == 68) {
            memcpy(received->challenge, data + 2, 32);
        } else if (data[1] == 64) {
            assert_memory_equal(data + 3, "\1\3Den", 5);
        }
        received->has_kind[data[1]] |= event.channelID == 0;
        enet_packet_destroy(event.packet);
    }
    return received;
}

static void seed_from_password(uint8_t seed[32], const char *password, const char *folded_room)
{
    uint8_t salt[32];

    crypto_generichash(salt, 32, (const uint8_t *)folded_room, strlen(folded_room), NULL, 0);
    assert_int_equal(crypto_pwhash(seed, 32, password, strlen(password), salt, 4, 4 << 20,
                                   crypto_pwhash_ALG_ARGON2ID13),
                     0);
}

/* Only the signatures are new: the recorded public keys stay, and must be these seeds'. */
static void sign_again(uint8_t *hello, const uint8_t challenge[32])
{
    uint8_t seeds[3][32] = {{1}};
    uint8_t statement[48] = "crownfire join 1";

    seed_from_password(seeds[1], "sesame", "");
    seed_from_password(seeds[2], "crown", "den");
    memcpy(statement + 16, challenge, 32);
    for (size_t i = 0; i < 3; i++) {
        uint8_t public[32];
        uint8_t secret[64];
        crypto_sign_seed_keypair(public, secret, seeds[i]);
        crypto_sign_detached(hello + FIRST_PROOF + i * PROOF_BYTES + SIGNATURE_IN_PROOF, NULL,
                             statement, sizeof statement, secret);
    }
}

static void a_recorded_protocol_1_client_joins_and_plays(void **state)
{
    ServerFixture *fixture = *state;
    uint8_t hello[HELLO_BYTES];
    uint8_t input[] = {0x00, 0x00, 0x00, 0x00, 0x21, 0x40, 0x02, 0x02, 0x25, 0x00};
    Received received = {0};
    FILE *recording = fopen(SOURCE_DIR "/tests/fixtures/protocol-1-hello.bin", "rb");

    assert_true(sodium_init() >= 0);
    assert_non_null(recording);
    assert_int_equal(fread(hello, 1, sizeof hello, recording), sizeof hello);
    assert_int_equal(fclose(recording), 0);
    server_fixture_serve(fixture, WORDS("--password", "sesame"));
    server_fixture_join(fixture,
                        (JoinDef){.room = "Den", .password = "sesame", .room_password = "crown"});

    ENetPeer *peer = raw_peer_connect(fixture, 0x43460001);
    AWAIT(fixture, listen_to(peer, &received)->has_kind[68]);
    sign_again(hello, received.challenge);
    raw_peer_send(peer, 0, (Bytes){hello, sizeof hello}, ENET_PACKET_FLAG_RELIABLE);
    AWAIT(fixture, listen_to(peer, &received)->has_kind[66] && received.snapshots > 0);
    assert_true(received.has_kind[64] && received.has_kind[65]);
    AWAIT(fixture, strcmp(player_view(&fixture->players[0])->ships[1].name, "Zo\u00eb") == 0);

    memcpy(input + 2, received.tick, 2);
    raw_peer_send(peer, 1, (Bytes){input, sizeof input}, 0);
    AWAIT(fixture, listen_to(peer, &received)->snapshots_with_timing > 0);
    AWAIT(fixture, (listen_to(peer, &received),
                    player_view(&fixture->players[0])->ships[1].pose.position.y == 8));
    enet_peer_disconnect_now(peer, 1);
    enet_host_destroy(peer->host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_recorded_protocol_1_client_joins_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
