#include "server/rooms/connection.h"

#include <assert.h>

#include "proto/encryption.h"

PeerFacts connection_peer_info(const Connection *connection)
{
    return connection->ops->describe(connection->peer);
}

void connection_send(const Connection *connection, Channel channel, Bytes packet)
{
    connection->ops->send(connection->peer, channel, packet);
}

Wire message_begin(MessageKind kind)
{
    Wire wire = wire_growing();

    wire_bits(&wire, PART_LAST, 8);
    wire_message_kind(&wire, kind);
    return wire;
}

void connection_send_message(const Connection *connection, Wire *message)
{
    size_t size = wire_written(message).size - 1;
    bool is_plain = connection->challenge.protocol != PROTOCOL_ENCRYPTED;
    size_t part_bytes_max = SERVER_PACKET_MAX - 1 - (is_plain ? 0 : ENCRYPTION_OVERHEAD_BYTES);

    assert(!message->failed);
    /* Each part's one-byte header briefly overwrites the last byte of the part before. */
    for (size_t sent = 0; sent < size; sent += part_bytes_max) {
        uint8_t *part = message->out + sent;
        uint8_t borrowed = *part;
        bool more = size - sent > part_bytes_max;

        *part = more ? PART_MORE : PART_LAST;
        connection_send(connection, CHANNEL_CONTROL,
                        (Bytes){part, 1 + (more ? part_bytes_max : size - sent)});
        *part = borrowed;
    }
}
