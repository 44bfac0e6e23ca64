/* identity.h: players and passwords are both Ed25519 keys, proved by signing a challenge. */
#pragma once

#include "proto/wire.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64, KEY_TEXT_SIZE = 2 * KEY_BYTES + 1 };

/* Also holds a seed, a challenge or a hash. All zero stands for none. */
typedef struct Key {
    uint8_t bytes[KEY_BYTES];
} Key;

typedef struct Proof {
    Key key; /* public */
    uint8_t signature[SIGNATURE_BYTES];
} Proof;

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

Proof proof_make(const Key *seed, const Key *challenge);
bool proof_holds(const Proof *proof, const Key *challenge);
/* One with no key takes a single byte. */
void wire_proof(Wire *wire, Proof *proof);
