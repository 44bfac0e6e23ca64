#include "server/rooms/connection.h"

#include <assert.h>

enum { PART_BYTES_MAX = SERVER_PACKET_MAX - 1 };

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

    assert(!message->failed);
    /* Each part's one-byte header briefly overwrites the last byte of the part before. */
    for (size_t sent = 0; sent < size; sent += PART_BYTES_MAX) {
        uint8_t *part = message->out + sent;
        uint8_t borrowed = *part;
        bool more = size - sent > PART_BYTES_MAX;

        *part = more ? PART_MORE : PART_LAST;
        connection_send(connection, CHANNEL_CONTROL,
                        (Bytes){part, 1 + (more ? PART_BYTES_MAX : size - sent)});
        *part = borrowed;
    }
}
