#include "proto/noise.h"

#include "shared/memory.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define PROTOCOL_NAME "Noise_NX_25519_ChaChaPoly_SHA256"

static_assert(sizeof PROTOCOL_NAME - 1 == KEY_BYTES, "a name of this length is the first hash");

enum { ENCRYPTED_KEY_BYTES = KEY_BYTES + NOISE_TAG_BYTES };

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Bytes bytes_of(const Key *key)
{
    return (Bytes){key->bytes, KEY_BYTES};
}

static Nonce nonce_of(uint64_t number)
{
    Nonce nonce = {0};

    for (size_t i = 0; i < sizeof number; i++) {
        nonce.bytes[sizeof nonce - sizeof number + i] = (uint8_t)(number >> (8 * i));
    }
    return nonce;
}

static void encrypt_with(const Key *key, uint64_t nonce, Bytes associated, Bytes plain,
                         uint8_t *encrypted)
{
    crypto_aead_chacha20poly1305_ietf_encrypt(encrypted, NULL, plain.data, plain.size,
                                              associated.data, associated.size, NULL,
                                              nonce_of(nonce).bytes, key->bytes);
}

static bool decrypt_with(const Key *key, uint64_t nonce, Bytes associated, Bytes encrypted,
                         uint8_t *plain)
{
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               plain, NULL, NULL, encrypted.data, encrypted.size, associated.data, associated.size,
               nonce_of(nonce).bytes, key->bytes) == 0;
}

/*
 * Nearly every packet is short, and libsodium's ChaCha20-Poly1305 then spends much of its time
 * between its steps. These take the same steps (RFC 8439, 2.8) with one call for each cipher.
 */
enum { CHACHA_BLOCK_BYTES = 64, POLY_BLOCK_BYTES = 16, SHORT_BYTES_MAX = CHACHA_BLOCK_BYTES };

/* Block 0 opens with the one-time key, and block 1 holds `text` with the stream applied. */
static void apply_stream(const Key *key, uint64_t nonce, Bytes text,
                         uint8_t blocks[static 2 * CHACHA_BLOCK_BYTES])
{
    memset(blocks, 0, (size_t)2 * CHACHA_BLOCK_BYTES);
    memcpy(blocks + CHACHA_BLOCK_BYTES, text.data, text.size);
    crypto_stream_chacha20_ietf_xor(blocks, blocks, (size_t)2 * CHACHA_BLOCK_BYTES,
                                    nonce_of(nonce).bytes, key->bytes);
}

static void make_tag(const uint8_t *one_time_key, Bytes encrypted, uint8_t *tag)
{
    uint8_t padded[SHORT_BYTES_MAX + POLY_BLOCK_BYTES] = {0};
    size_t sizes_at = (encrypted.size + POLY_BLOCK_BYTES - 1) / POLY_BLOCK_BYTES * POLY_BLOCK_BYTES;

    memcpy(padded, encrypted.data, encrypted.size);
    padded[sizes_at + sizeof(uint64_t)] = (uint8_t)encrypted.size;
    crypto_onetimeauth_poly1305(tag, padded, sizes_at + POLY_BLOCK_BYTES, one_time_key);
}

void noise_encrypt(const Key *key, uint64_t nonce, Bytes plain, uint8_t *encrypted)
{
    uint8_t blocks[2 * CHACHA_BLOCK_BYTES];

    if (plain.size == 0 || plain.size > SHORT_BYTES_MAX) {
        encrypt_with(key, nonce, (Bytes){0}, plain, encrypted);
        return;
    }
    apply_stream(key, nonce, plain, blocks);
    memcpy(encrypted, blocks + CHACHA_BLOCK_BYTES, plain.size);
    make_tag(blocks, (Bytes){encrypted, plain.size}, encrypted + plain.size);
}

bool noise_decrypt(const Key *key, uint64_t nonce, Bytes encrypted, uint8_t *plain)
{
    uint8_t blocks[2 * CHACHA_BLOCK_BYTES], tag[NOISE_TAG_BYTES];

    if (encrypted.size <= NOISE_TAG_BYTES || encrypted.size > SHORT_BYTES_MAX + NOISE_TAG_BYTES) {
        return decrypt_with(key, nonce, (Bytes){0}, encrypted, plain);
    }
    Bytes text = {encrypted.data, encrypted.size - NOISE_TAG_BYTES};

    apply_stream(key, nonce, text, blocks);
    make_tag(blocks, text, tag);
    if (crypto_verify_16(tag, text.data + text.size) != 0) {
        return false;
    }
    memcpy(plain, blocks + CHACHA_BLOCK_BYTES, text.size);
    return true;
}

static void mix_hash(NoiseHandshake *handshake, Bytes data)
{
    uint8_t *joined = allocate(KEY_BYTES + data.size, 1);

    memcpy(joined, handshake->hash.bytes, KEY_BYTES);
    if (data.size > 0) {
        memcpy(joined + KEY_BYTES, data.data, data.size);
    }
    crypto_hash_sha256(handshake->hash.bytes, joined, KEY_BYTES + data.size);
    free(joined);
}

/* HKDF, with two outputs. `first` may be the chaining key. */
static void derive_keys(const Key *chaining_key, Bytes material, Key *first, Key *second)
{
    uint8_t block[KEY_BYTES + 1] = {1};
    Key extracted;

    crypto_auth_hmacsha256(extracted.bytes, material.data, material.size, chaining_key->bytes);
    crypto_auth_hmacsha256(first->bytes, block, 1, extracted.bytes);
    memcpy(block, first->bytes, KEY_BYTES);
    block[KEY_BYTES] = 2;
    crypto_auth_hmacsha256(second->bytes, block, sizeof block, extracted.bytes);
}

/* False for a public key of low order. */
static bool mix_shared_secret(NoiseHandshake *handshake, const Key *secret_key,
                              const uint8_t *public_key, Key *cipher_key)
{
    Key shared;

    if (crypto_scalarmult(shared.bytes, secret_key->bytes, public_key) != 0) {
        return false;
    }
    derive_keys(&handshake->chaining_key, bytes_of(&shared), &handshake->chaining_key, cipher_key);
    return true;
}

/* In this pattern each cipher key is used once, so its nonce is 0. */
static void encrypt_and_hash(NoiseHandshake *handshake, const Key *key, Bytes plain,
                             uint8_t *encrypted)
{
    encrypt_with(key, 0, bytes_of(&handshake->hash), plain, encrypted);
    mix_hash(handshake, (Bytes){encrypted, plain.size + NOISE_TAG_BYTES});
}

static bool decrypt_and_hash(NoiseHandshake *handshake, const Key *key, Bytes encrypted,
                             uint8_t *plain)
{
    bool is_authentic = decrypt_with(key, 0, bytes_of(&handshake->hash), encrypted, plain);

    mix_hash(handshake, encrypted);
    return is_authentic;
}

static void split(const NoiseHandshake *handshake, Key *from_initiator, Key *from_responder)
{
    derive_keys(&handshake->chaining_key, (Bytes){handshake->hash.bytes, 0}, from_initiator,
                from_responder);
}

NoiseKeyPair noise_key_pair(const Key *secret_key)
{
    NoiseKeyPair pair = {.secret_key = *secret_key};

    crypto_prepare();
    crypto_scalarmult_base(pair.public_key.bytes, secret_key->bytes);
    return pair;
}

NoiseHandshake noise_start(Bytes prologue, const Key *ephemeral_secret)
{
    NoiseHandshake handshake = {.ephemeral = noise_key_pair(ephemeral_secret)};

    memcpy(handshake.hash.bytes, PROTOCOL_NAME, KEY_BYTES);
    handshake.chaining_key = handshake.hash;
    mix_hash(&handshake, prologue);
    return handshake;
}

static void mix_request(NoiseHandshake *handshake, Bytes request)
{
    mix_hash(handshake, (Bytes){request.data, KEY_BYTES});
    mix_hash(handshake, (Bytes){request.data + KEY_BYTES, request.size - KEY_BYTES});
}

void noise_write_request(NoiseHandshake *handshake, Bytes payload, uint8_t *request)
{
    memcpy(request, handshake->ephemeral.public_key.bytes, KEY_BYTES);
    if (payload.size > 0) {
        memcpy(request + KEY_BYTES, payload.data, payload.size);
    }
    mix_request(handshake, (Bytes){request, KEY_BYTES + payload.size});
}

bool noise_write_reply(NoiseHandshake handshake, const NoiseKeyPair *own, Bytes request,
                       Bytes payload, uint8_t *reply, NoiseResult *result)
{
    Key key;

    if (request.size < NOISE_REQUEST_BYTES) {
        return false;
    }
    mix_request(&handshake, request);
    memcpy(reply, handshake.ephemeral.public_key.bytes, KEY_BYTES);
    mix_hash(&handshake, (Bytes){reply, KEY_BYTES});
    if (!mix_shared_secret(&handshake, &handshake.ephemeral.secret_key, request.data, &key)) {
        return false;
    }
    encrypt_and_hash(&handshake, &key, bytes_of(&own->public_key), reply + KEY_BYTES);
    if (!mix_shared_secret(&handshake, &own->secret_key, request.data, &key)) {
        return false;
    }
    encrypt_and_hash(&handshake, &key, payload, reply + KEY_BYTES + ENCRYPTED_KEY_BYTES);
    *result = (NoiseResult){.hash = handshake.hash, .responder_key = own->public_key};
    split(&handshake, &result->receive_key, &result->send_key);
    return true;
}

bool noise_read_reply(NoiseHandshake handshake, Bytes reply, uint8_t *payload, NoiseResult *result)
{
    enum { PAYLOAD_AT = KEY_BYTES + ENCRYPTED_KEY_BYTES };
    const Key *secret_key = &handshake.ephemeral.secret_key;
    Key key, responder_key;

    if (reply.size < NOISE_REPLY_BYTES) {
        return false;
    }
    mix_hash(&handshake, (Bytes){reply.data, KEY_BYTES});
    if (!mix_shared_secret(&handshake, secret_key, reply.data, &key) ||
        !decrypt_and_hash(&handshake, &key, (Bytes){reply.data + KEY_BYTES, ENCRYPTED_KEY_BYTES},
                          responder_key.bytes) ||
        !mix_shared_secret(&handshake, secret_key, responder_key.bytes, &key) ||
        !decrypt_and_hash(&handshake, &key,
                          (Bytes){reply.data + PAYLOAD_AT, reply.size - PAYLOAD_AT}, payload)) {
        return false;
    }
    *result = (NoiseResult){.hash = handshake.hash, .responder_key = responder_key};
    split(&handshake, &result->send_key, &result->receive_key);
    return true;
}
