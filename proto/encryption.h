/* encryption.h: protocol 2's handshake and packets, for both ends. See docs/protocol.md. */
#pragma once

#include "proto/noise.h"

enum { PACKET_NUMBER_BYTES = 2, ENCRYPTION_OVERHEAD_BYTES = PACKET_NUMBER_BYTES + NOISE_TAG_BYTES };

/* One direction of one connection. */
typedef struct PacketCipher {
    Key key;
    uint64_t next_number[CHANNEL_COUNT];
} PacketCipher;

typedef enum Decryption {
    DECRYPTION_FAILED, /* repeated, altered or forged. The cipher is as it was. */
    DECRYPTION_IN_ORDER,
    DECRYPTION_AFTER_GAP, /* authentic, but some before it have not come */
} Decryption;

/* With a fresh ephemeral key. */
NoiseHandshake encryption_start_handshake(void);

/* Writes ENCRYPTION_OVERHEAD_BYTES more than `plain` to `buffer`, and gives them. */
Bytes packet_encrypt(PacketCipher *cipher, Channel channel, Bytes plain, uint8_t *buffer);
/* Takes any bytes on any channel number. On success `packet` is what it wrote to `buffer`. */
Decryption packet_decrypt(PacketCipher *cipher, unsigned channel, Bytes *packet, uint8_t *buffer,
                          size_t packet_bytes_max);
