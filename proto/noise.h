/*
 * noise.h: Noise_NX_25519_ChaChaPoly_SHA256, from revision 34 of the Noise Protocol Framework.
 *
 *     -> e
 *     <- e, ee, s, es
 */
#pragma once

#include "proto/identity.h"

enum {
    NOISE_TAG_BYTES = 16,
    /* Without their payloads. */
    NOISE_REQUEST_BYTES = KEY_BYTES,
    NOISE_REPLY_BYTES = 2 * KEY_BYTES + 2 * NOISE_TAG_BYTES,
};

typedef struct NoiseKeyPair {
    Key secret_key, public_key;
} NoiseKeyPair;

typedef struct NoiseHandshake {
    Key chaining_key, hash;
    NoiseKeyPair ephemeral;
} NoiseHandshake;

/* What a finished handshake gives one end. */
typedef struct NoiseResult {
    Key send_key, receive_key;
    Key hash;          /* the same at both ends, and in no other session */
    Key responder_key; /* static and public */
} NoiseResult;

NoiseKeyPair noise_key_pair(const Key *secret_key);
/* Both ends begin here, each with a fresh random secret. */
NoiseHandshake noise_start(Bytes prologue, const Key *ephemeral_secret);

/* The initiator writes NOISE_REQUEST_BYTES, and then the payload in clear. */
void noise_write_request(NoiseHandshake *handshake, Bytes payload, uint8_t *request);
/* The responder writes NOISE_REPLY_BYTES more than the payload. False for a bad request. */
bool noise_write_reply(NoiseHandshake handshake, const NoiseKeyPair *own, Bytes request,
                       Bytes payload, uint8_t *reply, NoiseResult *result);
/* `payload` takes NOISE_REPLY_BYTES less than the reply. False unless the reply is authentic. */
bool noise_read_reply(NoiseHandshake handshake, Bytes reply, uint8_t *payload, NoiseResult *result);

/* Writes NOISE_TAG_BYTES more than `plain`. A key must never be given the same nonce twice. */
void noise_encrypt(const Key *key, uint64_t nonce, Bytes plain, uint8_t *encrypted);
/* Writes NOISE_TAG_BYTES less than `encrypted`. False unless it is authentic. */
bool noise_decrypt(const Key *key, uint64_t nonce, Bytes encrypted, uint8_t *plain);
