#include "server/rooms/connection.h"

#include "proto/redirect.h"

#include <stdio.h>

PeerFacts connection_peer_info(const Connection *connection)
{
    return connection->ops->describe(connection->peer);
}

void connection_send(const Connection *connection, Channel channel, Bytes packet)
{
    connection->ops->send(connection->peer, channel, packet);
}

bool connection_follows_redirects(const Connection *connection)
{
    return connection_is_encrypted(connection) &&
           (connection->capabilities & CAPABILITY_REDIRECT) != 0;
}

DisconnectReason connection_redirect(const Connection *connection, const char *address)
{
    Redirect redirect;
    uint8_t packet[2 + sizeof redirect.address];
    Wire wire = wire_writer(packet, sizeof packet);

    (void)snprintf(redirect.address, sizeof redirect.address, "%s", address);
    wire_redirect(&wire, &redirect);
    if (wire.failed || !connection_follows_redirects(connection)) {
        return DISCONNECT_SERVER_STOPPING;
    }
    connection_send(connection, CHANNEL_CONTROL, wire_written(&wire));
    return DISCONNECT_REDIRECTED;
}

Wire message_begin(MessageKind kind)
{
    Wire wire = wire_growing();

    wire_bits(&wire, PART_LAST, 8);
    wire_message_kind(&wire, kind);
    return wire;
}
