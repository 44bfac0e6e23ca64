#include "server/rooms/connection.h"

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
