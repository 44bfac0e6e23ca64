#include "proto/identity.h"

#include "proto/names.h"
#include "shared/log.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Part of the protocol. Enough to slow a guesser, and small beside an idle server. */
enum { PASSWORD_PASSES = 4, PASSWORD_MEMORY_BYTES = 4 << 20 };

/* Prefixed to each challenge, so that a signature is of no use in another protocol. */
#define PURPOSE "crownfire join "

#define CHALLENGE_MARK "CF2 here"

typedef struct SignedMessage {
    char purpose[sizeof PURPOSE - 1];
    char protocol; /* as a digit */
    Key challenge;
} SignedMessage;

static void require(bool holds, const char *action)
{
    if (!holds) {
        log_abort("libsodium could not %s", action);
    }
}

void crypto_prepare(void)
{
    require(sodium_init() >= 0, "start");
}

uint64_t random_number(void)
{
    uint64_t number = 0;

    crypto_prepare();
    randombytes_buf(&number, sizeof number);
    return number;
}

Key key_random(void)
{
    Key key;

    crypto_prepare();
    randombytes_buf(key.bytes, KEY_BYTES);
    return key;
}

bool key_equal(const Key *a, const Key *b)
{
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

bool key_is_set(const Key *key)
{
    return !key_equal(key, &(Key){0});
}

void key_to_text(const Key *key, char text[KEY_TEXT_SIZE])
{
    sodium_bin2hex(text, KEY_TEXT_SIZE, key->bytes, KEY_BYTES);
}

bool key_from_text(const char *text, Key *key)
{
    return strlen(text) == KEY_TEXT_SIZE - 1 &&
           sodium_hex2bin(key->bytes, KEY_BYTES, text, KEY_TEXT_SIZE - 1, NULL, NULL, NULL) == 0;
}

Key key_of_bytes(Bytes bytes)
{
    Key hash;

    crypto_prepare();
    crypto_generichash(hash.bytes, KEY_BYTES, bytes.data, bytes.size, NULL, 0);
    return hash;
}

static void wire_each(Wire *wire, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)wire_bits(wire, bytes[i], 8);
    }
}

void wire_key(Wire *wire, Key *key)
{
    wire_each(wire, key->bytes, KEY_BYTES);
}

Key password_seed(const char *password, const char *room)
{
    /* Systems differ in how they type an accent. Bytes that are not UTF-8 count as they are. */
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)password);
    const char *text = composed != NULL ? composed : password;
    Key salt = name_digest(room);
    Key seed;

    require(crypto_pwhash(seed.bytes, KEY_BYTES, text, strlen(text), salt.bytes, PASSWORD_PASSES,
                          PASSWORD_MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13) == 0,
            "find the memory to hash a password");
    free(composed);
    return seed;
}

Key public_key_of(const Key *seed)
{
    return proof_make(seed, &(Challenge){0}).key;
}

Key seed_for_server(const Key *seed, const char *server_name)
{
    Key derived;

    crypto_prepare();
    crypto_generichash(derived.bytes, KEY_BYTES, (const uint8_t *)server_name, strlen(server_name),
                       seed->bytes, KEY_BYTES);
    return derived;
}

Challenge plain_challenge(void)
{
    Challenge challenge = {PROTOCOL_PLAIN, key_random()};

    memcpy(challenge.value.bytes, CHALLENGE_MARK, sizeof CHALLENGE_MARK - 1);
    return challenge;
}

bool challenge_is_marked(const Challenge *challenge)
{
    return memcmp(challenge->value.bytes, CHALLENGE_MARK, sizeof CHALLENGE_MARK - 1) == 0;
}

static SignedMessage message_of(const Challenge *challenge)
{
    return (SignedMessage){PURPOSE, (char)('0' + challenge->protocol), challenge->value};
}

Proof proof_make(const Key *seed, const Challenge *challenge)
{
    SignedMessage message = message_of(challenge);
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    Proof proof;

    crypto_prepare();
    crypto_sign_seed_keypair(proof.key.bytes, secret, seed->bytes);
    crypto_sign_detached(proof.signature, NULL, (const uint8_t *)&message, sizeof message, secret);
    return proof;
}

bool proof_holds(const Proof *proof, const Challenge *challenge)
{
    SignedMessage message = message_of(challenge);

    crypto_prepare();
    return crypto_sign_verify_detached(proof->signature, (const uint8_t *)&message, sizeof message,
                                       proof->key.bytes) == 0;
}

void wire_proof(Wire *wire, Proof *proof)
{
    if (wire_bits(wire, key_is_set(&proof->key), 8) != 0) {
        wire_key(wire, &proof->key);
        wire_each(wire, proof->signature, SIGNATURE_BYTES);
    }
}
