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

static uint16_t number_of(Bytes packet)
{
    return (uint16_t)(packet.data[0] | packet.data[1] << 8);
}

static Decryption decrypt_overtaken(PacketCipher *cipher, unsigned back, Bytes encrypted,
                                    uint8_t *buffer)
{
    uint64_t bit = UINT64_C(1) << back;
    uint64_t nonce = nonce_of(CHANNEL_PLAY, cipher->next_number[CHANNEL_PLAY] - 1 - back);

    if (!(cipher->skipped & bit) || !noise_decrypt(&cipher->key, nonce, encrypted, buffer)) {
        return DECRYPTION_FAILED;
    }
    cipher->skipped &= ~bit;
    return DECRYPTION_OVERTAKEN;
}

Decryption packet_decrypt(PacketCipher *cipher, unsigned channel, Bytes *packet, uint8_t *buffer,
                          size_t packet_bytes_max)
{
    enum { SKIPPED_MAX = 64 };

    if (channel >= CHANNEL_COUNT || packet->size < ENCRYPTION_OVERHEAD_BYTES ||
        packet->size > packet_bytes_max) {
        return DECRYPTION_FAILED;
    }
    /* Numbers only rise, so a repeated packet is tried with a later nonce than its own. */
    uint64_t *next = &cipher->next_number[channel];
    unsigned gap = (uint16_t)(number_of(*packet) - *next);
    Bytes encrypted = {packet->data + PACKET_NUMBER_BYTES, packet->size - PACKET_NUMBER_BYTES};

    if (channel == CHANNEL_PLAY && UINT16_MAX - gap < SKIPPED_MAX) {
        return decrypt_overtaken(cipher, UINT16_MAX - gap, encrypted, buffer);
    }
    if (!noise_decrypt(&cipher->key, nonce_of(channel, *next + gap), encrypted, buffer)) {
        return DECRYPTION_FAILED;
    }
    if (channel == CHANNEL_PLAY) {
        /* The gap's bits come in set, and then this packet's clear. */
        cipher->skipped = (gap < SKIPPED_MAX ? ~(~cipher->skipped << gap) : UINT64_MAX) << 1;
    }
    *next += gap + 1U;
    *packet = (Bytes){buffer, packet->size - ENCRYPTION_OVERHEAD_BYTES};
    return gap == 0 ? DECRYPTION_IN_ORDER : DECRYPTION_AFTER_GAP;
}

bool packet_is_authentic(const PacketCipher *receiving, uint16_t number, Bytes packet)
{
    PacketCipher copy = *receiving;
    uint8_t buffer[SERVER_PACKET_MAX];

    return packet.size >= PACKET_NUMBER_BYTES && number_of(packet) == number &&
           packet_decrypt(&copy, CHANNEL_CONTROL, &packet, buffer, sizeof buffer) !=
               DECRYPTION_FAILED;
}

uint32_t disconnect_seal(const PacketCipher *sending, uint32_t reason)
{
    uint8_t tag[NOISE_TAG_BYTES] = {0};

    reason = disconnect_reason_of(reason);
    if (key_is_set(&sending->key)) {
        noise_encrypt(&sending->key, nonce_of(CHANNEL_COUNT, reason), (Bytes){tag, 0}, tag);
    }
    return reason | (uint32_t)tag[0] << 8 | (uint32_t)tag[1] << 16 | (uint32_t)tag[2] << 24;
}

bool disconnect_is_authentic(const PacketCipher *receiving, uint32_t data)
{
    return disconnect_seal(receiving, data) == data;
}
