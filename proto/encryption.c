#include "proto/encryption.h"

#define PROLOGUE "crownfire 2"

NoiseHandshake encryption_start_handshake(void)
{
    Key secret = key_random();
    return noise_start((Bytes){(const uint8_t *)PROLOGUE, sizeof PROLOGUE - 1}, &secret);
}

/* The channels share a key, and keep no order between them. */
static uint64_t nonce_of(unsigned channel, uint64_t number)
{
    return (uint64_t)channel << 56 | number;
}

Bytes packet_encrypt(PacketCipher *cipher, Channel channel, Bytes plain, uint8_t *buffer)
{
    uint64_t number = cipher->next_number[channel]++;

    buffer[0] = (uint8_t)number;
    buffer[1] = (uint8_t)(number >> 8);
    noise_encrypt(&cipher->key, nonce_of(channel, number), plain, buffer + PACKET_NUMBER_BYTES);
    return (Bytes){buffer, plain.size + ENCRYPTION_OVERHEAD_BYTES};
}

Decryption packet_decrypt(PacketCipher *cipher, unsigned channel, Bytes *packet, uint8_t *buffer,
                          size_t packet_bytes_max)
{
    if (channel >= CHANNEL_COUNT || packet->size < ENCRYPTION_OVERHEAD_BYTES ||
        packet->size > packet_bytes_max) {
        return DECRYPTION_FAILED;
    }
    /* Numbers only rise, so a repeated packet is tried with a later nonce than its own. */
    uint64_t *next = &cipher->next_number[channel];
    uint16_t gap = (uint16_t)((uint16_t)(packet->data[0] | packet->data[1] << 8) - *next);
    Bytes encrypted = {packet->data + PACKET_NUMBER_BYTES, packet->size - PACKET_NUMBER_BYTES};

    if (!noise_decrypt(&cipher->key, nonce_of(channel, *next + gap), encrypted, buffer)) {
        return DECRYPTION_FAILED;
    }
    *next += gap + 1U;
    *packet = (Bytes){buffer, packet->size - ENCRYPTION_OVERHEAD_BYTES};
    return gap == 0 ? DECRYPTION_IN_ORDER : DECRYPTION_AFTER_GAP;
}
