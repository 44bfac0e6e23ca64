/* The handshake against its public test vector, and the numbering of packets. */
#include "proto/encryption.h"
#include "shared/numbers.h"
#include "tests/support/test.h"

#include <sodium.h>
#include <string.h>

typedef struct Hex {
    uint8_t data[128];
    size_t size;
} Hex;

static Hex hex(const char *text)
{
    Hex out = {0};

    assert_int_equal(
        sodium_hex2bin(out.data, sizeof out.data, text, strlen(text), NULL, &out.size, NULL), 0);
    return out;
}

static Key key(const char *text)
{
    Key out;

    assert_true(key_from_text(text, &out));
    return out;
}

static void assert_hex(const uint8_t *data, const char *text)
{
    Hex expected = hex(text);
    assert_memory_equal(data, expected.data, expected.size);
}

static Bytes bytes(const Hex *from)
{
    return (Bytes){from->data, from->size};
}

/* Noise_NX_25519_ChaChaPoly_SHA256 in the vectors of Cacophony, which are in the public domain. */
static const struct {
    const char *payload, *ciphertext;
} messages[] = {
    {"4c756477696720766f6e204d69736573", "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3af"
                                         "a4c79444c756477696720766f6e204d69736573"},
    {"4d757272617920526f746862617264",
     "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f1448088430da8899553a0e2d18bb3bcdf63263"
     "4e25dd60e400ecc50c371de2cd83257c7636c5913e463b6bd3f3efe3eb1c9e92f10dde5d45c312e42ff98cfadd9f9"
     "e92b01ec7604e5d2150eef5db0aed53ab203"},
    {"462e20412e20486179656b", "deefd230bea16077f1ceecaad5e4284c3bf2c564e20f694a61b9d4"},
    {"4361726c204d656e676572", "6bfa60de93cf432f460dcc86cf66716c22ffb502125832433808c0"},
    {"4a65616e2d426170746973746520536179",
     "9c9608d8fc3ef689ae393775e8bb60c16f28ab12ff5c94015961e54addb3d64983"},
    {"457567656e2042f6686d20766f6e2042617765726b",
     "2490983755cc8a904f08a5876acb67db6821de003421b2f72f9f2389b21105ed4d43c4c799"},
};

TEST(both_ends_match_the_public_test_vector)
{
    Key first = key("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a");
    Key second = key("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b");
    Key lasting = key("4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893");
    Hex prologue = hex("4a6f686e2047616c74");
    Hex payload = hex(messages[0].payload), request = hex(messages[0].ciphertext);
    Hex reply = hex(messages[1].ciphertext);
    NoiseKeyPair server = noise_key_pair(&lasting);
    NoiseHandshake initiator = noise_start(bytes(&prologue), &first);
    NoiseResult ends[2];
    uint8_t out[sizeof payload.data];

    noise_write_request(&initiator, bytes(&payload), out);
    assert_hex(out, messages[0].ciphertext);
    payload = hex(messages[1].payload);
    assert_true(noise_write_reply(noise_start(bytes(&prologue), &second), &server, bytes(&request),
                                  bytes(&payload), out, &ends[1]));
    assert_hex(out, messages[1].ciphertext);
    for (size_t i = 0; i < reply.size; i++) {
        reply.data[i] ^= 1;
        assert_false(noise_read_reply(initiator, bytes(&reply), out, &ends[0]));
        reply.data[i] ^= 1;
    }
    assert_true(noise_read_reply(initiator, bytes(&reply), out, &ends[0]));
    assert_hex(out, messages[1].payload);
    assert_true(key_equal(&ends[0].responder_key, &server.public_key));
    assert_hex(ends[0].hash.bytes,
               "6959d38aed4b70824a50c722b47c07e00e88eb3eb14f351c11cbee4f56dac33b");
    assert_true(key_equal(&ends[0].hash, &ends[1].hash));

    for (size_t i = 2; i < COUNT_OF(messages); i++) {
        Hex encrypted = hex(messages[i].ciphertext);

        payload = hex(messages[i].payload);
        noise_encrypt(&ends[i % 2].send_key, i / 2 - 1, bytes(&payload), out);
        assert_hex(out, messages[i].ciphertext);
        assert_true(noise_decrypt(&ends[1 - i % 2].receive_key, i / 2 - 1, bytes(&encrypted), out));
        assert_hex(out, messages[i].payload);
    }
}

TEST(packets_of_every_size_are_what_libsodium_makes_of_them)
{
    enum { SIZE_MAX_TRIED = 300 };
    const uint8_t nonce[12] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8};
    uint8_t plain[SIZE_MAX_TRIED], back[SIZE_MAX_TRIED];
    uint8_t ours[SIZE_MAX_TRIED + NOISE_TAG_BYTES], theirs[sizeof ours];
    Key secret = key_random();

    randombytes_buf(plain, sizeof plain);
    for (size_t size = 0; size <= SIZE_MAX_TRIED; size++) {
        Bytes encrypted = {ours, size + NOISE_TAG_BYTES};

        noise_encrypt(&secret, 0x0807060504030201, (Bytes){plain, size}, ours);
        crypto_aead_chacha20poly1305_ietf_encrypt(theirs, NULL, plain, size, NULL, 0, NULL, nonce,
                                                  secret.bytes);
        assert_memory_equal(ours, theirs, encrypted.size);
        assert_true(noise_decrypt(&secret, 0x0807060504030201, encrypted, back));
        assert_int_equal(memcmp(back, plain, size), 0);
        for (size_t i = 0; i < encrypted.size; i++) {
            ours[i] ^= 0x80;
            assert_false(noise_decrypt(&secret, 0x0807060504030201, encrypted, back));
            ours[i] ^= 0x80;
        }
    }
}

static Decryption deliver(PacketCipher *cipher, unsigned channel, Bytes packet)
{
    uint8_t buffer[CLIENT_PACKET_MAX];
    return packet_decrypt(cipher, channel, &packet, buffer, sizeof buffer);
}

TEST(a_packet_is_taken_once_on_its_own_channel_however_long_the_game)
{
    PacketCipher sender = {.key = key_random()}, receiver = sender;
    uint8_t buffer[1 + ENCRYPTION_OVERHEAD_BYTES];

    for (int i = 0; i < 20; i++) {
        uint64_t lost = i % 2 == 0 ? 0 : 30000;

        sender.next_number[CHANNEL_PLAY] += lost;
        Bytes packet =
            packet_encrypt(&sender, CHANNEL_PLAY, (Bytes){(const uint8_t *)"x", 1}, buffer);
        assert_int_equal(deliver(&receiver, CHANNEL_CONTROL, packet), DECRYPTION_FAILED);
        assert_int_equal(deliver(&receiver, CHANNEL_PLAY, packet),
                         lost == 0 ? DECRYPTION_IN_ORDER : DECRYPTION_AFTER_GAP);
        assert_int_equal(deliver(&receiver, CHANNEL_PLAY, packet), DECRYPTION_FAILED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ends_match_the_public_test_vector),
        cmocka_unit_test(packets_of_every_size_are_what_libsodium_makes_of_them),
        cmocka_unit_test(a_packet_is_taken_once_on_its_own_channel_however_long_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
