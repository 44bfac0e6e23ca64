/* encryption.h: protocol 2's handshake and packets, for both ends. See docs/protocol.md. */
#pragma once

#include "proto/noise.h"

enum { PACKET_NUMBER_BYTES = 2, ENCRYPTION_OVERHEAD_BYTES = PACKET_NUMBER_BYTES + NOISE_TAG_BYTES };

/* One direction of one connection. */
typedef struct PacketCipher {
    Key key;
    uint64_t next_number[CHANNEL_COUNT];
    uint64_t skipped; /* a bit for each recent number of play that has not come, the newest first */
} PacketCipher;

typedef enum Decryption {
    DECRYPTION_FAILED, /* repeated, altered or forged. The cipher is as it was. */
    DECRYPTION_IN_ORDER,
    DECRYPTION_AFTER_GAP, /* authentic, but some before it have not come */
    DECRYPTION_OVERTAKEN, /* authentic play, but older than some that has come: of no use */
} Decryption;

/* With a fresh ephemeral key. */
NoiseHandshake encryption_start_handshake(void);

/* Writes ENCRYPTION_OVERHEAD_BYTES more than `plain` to `buffer`, and gives them. */
Bytes packet_encrypt(PacketCipher *cipher, Channel channel, Bytes plain, uint8_t *buffer);
/* Takes any bytes on any channel number. On success `packet` is what it wrote to `buffer`. */
Decryption packet_decrypt(PacketCipher *cipher, unsigned channel, Bytes *packet, uint8_t *buffer,
                          size_t packet_bytes_max);
/* Whether any bytes are a control packet that is still to come, with these low bits to its number.
 */
bool packet_is_authentic(const PacketCipher *receiving, uint16_t number, Bytes packet);

/* The data of ENet's disconnect: a reason, and above it a tag if the cipher has a key. */
uint32_t disconnect_seal(const PacketCipher *sending, uint32_t reason);
bool disconnect_is_authentic(const PacketCipher *receiving, uint32_t data);

static inline uint32_t disconnect_reason_of(uint32_t data)
{
    return data & UINT8_MAX;
}
