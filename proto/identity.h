/* identity.h: players and passwords are both Ed25519 keys, proved by signing a challenge. */
#pragma once

#include "proto/wire.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64, KEY_TEXT_SIZE = 2 * KEY_BYTES + 1 };

/* Also holds a seed, a challenge or a hash. All zero stands for none. */
typedef struct Key {
    uint8_t bytes[KEY_BYTES];
} Key;

/* What a proof signs. One that was made for one protocol holds in no other. */
typedef struct Challenge {
    int protocol;
    Key value;
} Challenge;

typedef struct Proof {
    Key key; /* public */
    uint8_t signature[SIGNATURE_BYTES];
} Proof;

/* Starts libsodium. The functions here do so by themselves. */
void crypto_prepare(void);

/* These two are from the system's random source. */
uint64_t random_number(void);
Key key_random(void);
bool key_equal(const Key *a, const Key *b);
bool key_is_set(const Key *key);
/* In lower-case hexadecimal. */
void key_to_text(const Key *key, char text[KEY_TEXT_SIZE]);
bool key_from_text(const char *text, Key *key);
/* Their BLAKE2b hash. */
Key key_of_bytes(Bytes bytes);
void wire_key(Wire *wire, Key *key);

/* The secret seed for a password. Slow on purpose. `room` is "" for a whole server's. */
Key password_seed(const char *password, const char *room);
Key public_key_of(const Key *seed);
/* The seed of another identity, for one server. It tells nothing of `seed`. */
Key seed_for_server(const Key *seed, const char *server_name);

/*
 * A fresh one for protocol 1, which begins with a mark that its server speaks protocol 2. Whoever
 * passes it on must leave the mark in, as in TLS 1.3 (RFC 8446, 4.1.3).
 */
Challenge plain_challenge(void);
bool challenge_is_marked(const Challenge *challenge);

Proof proof_make(const Key *seed, const Challenge *challenge);
bool proof_holds(const Proof *proof, const Challenge *challenge);
/* One with no key takes a single byte. */
void wire_proof(Wire *wire, Proof *proof);
