#include "client/session/client_encryption.h"

#include <assert.h>
#include <string.h>

void client_encryption_start(ClientEncryption *encryption, int protocol, Uplink transport)
{
    *encryption = (ClientEncryption){.transport = transport, .is_on = protocol != PROTOCOL_PLAIN};
    if (encryption->is_on) {
        uint8_t request[NOISE_REQUEST_BYTES];

        encryption->handshake = encryption_start_handshake();
        noise_write_request(&encryption->handshake, (Bytes){0}, request);
        transport.send(transport.context, CHANNEL_CONTROL, (Bytes){request, sizeof request});
    }
}

static void send_packet(void *context, Channel channel, Bytes packet)
{
    ClientEncryption *encryption = context;
    uint8_t buffer[CLIENT_PACKET_MAX];

    if (encryption->is_on) {
        assert(encryption->is_established);
        assert(packet.size + ENCRYPTION_OVERHEAD_BYTES <= sizeof buffer);
        packet = packet_encrypt(&encryption->sending, channel, packet, buffer);
    }
    encryption->transport.send(encryption->transport.context, channel, packet);
}

Uplink client_encryption_uplink(ClientEncryption *encryption)
{
    return (Uplink){encryption, send_packet};
}

void client_encryption_leave(ClientEncryption *encryption)
{
    const uint8_t message = MESSAGE_LEAVE;

    if (encryption->is_established) {
        send_packet(encryption, CHANNEL_CONTROL, (Bytes){&message, 1});
    }
}

static Receipt read_reply(ClientEncryption *encryption, unsigned channel, Bytes packet)
{
    uint8_t payload[SERVER_PACKET_MAX]; /* for later versions */
    NoiseResult result;

    if (channel != CHANNEL_CONTROL || packet.size > sizeof payload ||
        !noise_read_reply(encryption->handshake, packet, payload, &result)) {
        return RECEIPT_REJECTED;
    }
    encryption->is_established = true;
    encryption->handshake = (NoiseHandshake){0};
    encryption->server_key = result.responder_key;
    encryption->handshake_hash = result.hash;
    encryption->receiving = (PacketCipher){.key = result.receive_key};
    encryption->sending = (PacketCipher){.key = result.send_key};
    return RECEIPT_HANDSHAKE;
}

Receipt client_encryption_receive(ClientEncryption *encryption, Client *client, unsigned channel,
                                  Bytes packet, Microseconds now)
{
    uint8_t buffer[SERVER_PACKET_MAX];

    if (encryption->is_on) {
        if (!encryption->is_established) {
            return read_reply(encryption, channel, packet);
        }
        Decryption outcome =
            packet_decrypt(&encryption->receiving, channel, &packet, buffer, sizeof buffer);

        if (outcome == DECRYPTION_FAILED || outcome == DECRYPTION_OVERTAKEN) {
            return outcome == DECRYPTION_FAILED ? RECEIPT_REJECTED : RECEIPT_TAKEN;
        }
        if (channel == CHANNEL_CONTROL && packet.size >= 2 && packet.data[0] == PART_GOODBYE) {
            encryption->goodbye = packet.data[1];
            return RECEIPT_GOODBYE;
        }
        if (channel == CHANNEL_CONTROL && packet.size > 0 && packet.data[0] == PART_REDIRECT) {
            Wire wire = wire_reader(packet);
            wire_redirect(&wire, &encryption->redirect);
            return wire.failed ? RECEIPT_MALFORMED : RECEIPT_REDIRECT;
        }
        if (channel == CHANNEL_CONTROL && outcome == DECRYPTION_AFTER_GAP) {
            return RECEIPT_GAP;
        }
        if (channel == CHANNEL_CONTROL && packet.size > KEY_BYTES &&
            packet.data[0] == PART_NEW_KEY) {
            memcpy(encryption->server_key.bytes, packet.data + 1, KEY_BYTES);
            return RECEIPT_NEW_KEY;
        }
    }
    return client_receive(client, channel, packet, now) ? RECEIPT_TAKEN : RECEIPT_MALFORMED;
}
