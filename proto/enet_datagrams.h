/*
 * enet_datagrams.h: protocol 2 on ENet's socket, for both ends. ENet believes whatever it reads, so
 * play goes round it, and the rest is checked before it sees it. A header alone, as enet_tuning.h.
 */
#pragma once

#include "proto/encryption.h"

#include <enet/enet.h>
#include <string.h>

/* ENet's own datagrams are never compressed, so its flag for that marks a packet of play. */
enum { PLAY_HEADER_BYTES = 2, PLAY_HEADER_FLAG = ENET_PROTOCOL_HEADER_FLAG_COMPRESSED };
/* A control packet's ENet sequence number less its own: ENet counts from 1, the handshake's. */
enum { SEQUENCE_OFFSET = 2 };

static inline unsigned datagram_header(Bytes datagram)
{
    return datagram.size < 2 ? 0 : (unsigned)datagram.data[0] << 8 | datagram.data[1];
}

static inline bool datagram_is_play(Bytes datagram)
{
    return (datagram_header(datagram) & PLAY_HEADER_FLAG) != 0;
}

static inline Bytes datagram_play_packet(Bytes datagram)
{
    return (Bytes){datagram.data + PLAY_HEADER_BYTES, datagram.size - PLAY_HEADER_BYTES};
}

/* Of the datagram that its host has just read. */
static inline bool peer_is_sender(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_CONNECTED &&
           peer->address.host == peer->host->receivedAddress.host &&
           peer->address.port == peer->host->receivedAddress.port;
}

static inline void peer_send_play(ENetPeer *peer, Bytes packet)
{
    enet_uint16 header =
        ENET_HOST_TO_NET_16((enet_uint16)(PLAY_HEADER_FLAG | peer->outgoingPeerID));
    ENetBuffer parts[] = {{.data = &header, .dataLength = sizeof header},
                          {.data = (void *)packet.data, .dataLength = packet.size}};

    (void)enet_socket_send(peer->host->socket, &peer->address, parts, 2);
    peer->host->totalSentData += (enet_uint32)(sizeof header + packet.size);
    peer->host->totalSentPackets++;
}

/* Moves `rest` past the packet that a command carries. */
static inline bool is_packet_safe(const ENetPeer *peer, const PacketCipher *receiving,
                                  uint16_t sequence_offset, const ENetProtocol *command,
                                  Bytes *rest)
{
    bool is_fragment = (command->header.command & ENET_PROTOCOL_COMMAND_MASK) ==
                       ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
    uint16_t sequence_number =
        ENET_NET_TO_HOST_16(is_fragment ? command->sendFragment.startSequenceNumber
                                        : command->header.reliableSequenceNumber);
    size_t size = ENET_NET_TO_HOST_16(is_fragment ? command->sendFragment.dataLength
                                                  : command->sendReliable.dataLength);
    uint16_t delivered = peer->channels[CHANNEL_CONTROL].incomingReliableSequenceNumber;
    Bytes packet = {rest->data, size};

    if (size > rest->size || command->header.channelID != CHANNEL_CONTROL) {
        return false;
    }
    *rest = (Bytes){rest->data + size, rest->size - size};
    /* One that ENet has delivered, it only acknowledges again. */
    return (int16_t)(sequence_number - delivered) <= 0 ||
           (!is_fragment &&
            packet_is_authentic(receiving, (uint16_t)(sequence_number - sequence_offset), packet));
}

static inline bool is_command_safe(const ENetPeer *peer, const PacketCipher *receiving,
                                   uint16_t sequence_offset, const ENetProtocol *command,
                                   Bytes *rest)
{
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return is_packet_safe(peer, receiving, sequence_offset, command, rest);
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        return disconnect_is_authentic(receiving, ENET_NET_TO_HOST_32(command->disconnect.data));
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return command->bandwidthLimit.incomingBandwidth == 0 &&
               command->bandwidthLimit.outgoingBandwidth == 0;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return command->throttleConfigure.packetThrottleDeceleration == 0;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return true;
    default:
        return false;
    }
}

/* The first command of one of ENet's own datagrams, and all after it. */
static inline Bytes datagram_commands(Bytes datagram)
{
    size_t size = (datagram_header(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0
                      ? sizeof(ENetProtocolHeader)
                      : offsetof(ENetProtocolHeader, sentTime);

    return datagram.size < size ? (Bytes){0} : (Bytes){datagram.data + size, datagram.size - size};
}

static inline unsigned first_command_of(Bytes commands)
{
    return commands.size == 0 ? ENET_PROTOCOL_COMMAND_NONE
                              : commands.data[0] & ENET_PROTOCOL_COMMAND_MASK;
}

/*
 * Takes any bytes from a connected peer. If ENet is kept from a datagram that fails, that counts as
 * lost, and the true one is sent again.
 */
static inline bool datagram_is_safe(const ENetPeer *peer, const PacketCipher *receiving,
                                    uint16_t sequence_offset, Bytes datagram)
{
    for (Bytes rest = datagram_commands(datagram); rest.size > 0;) {
        unsigned number = first_command_of(rest);
        size_t size = number < ENET_PROTOCOL_COMMAND_COUNT
                          ? enet_protocol_command_size((enet_uint8)number)
                          : 0;
        ENetProtocol command;

        if (size == 0 || size > rest.size) {
            return false;
        }
        memcpy(&command, rest.data, size);
        rest = (Bytes){rest.data + size, rest.size - size};
        if (!is_command_safe(peer, receiving, sequence_offset, &command, &rest)) {
            return false;
        }
    }
    return true;
}
