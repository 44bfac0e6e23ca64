/* room_commands.c: sends a player's commands about the room, and takes in its news. */
#include "client/core/client_internal.h"

void client_command(Client *client, RoomCommand command)
{
    uint8_t packet[1 + sizeof command];
    Wire wire = wire_writer(packet, sizeof packet);

    wire_message_kind(&wire, MESSAGE_ROOM_COMMAND);
    wire_room_command(&wire, &command);
    if (!wire.failed && client->is_playing && client->builder.view.has_room_news) {
        client->uplink.send(client->uplink.context, CHANNEL_CONTROL, wire_written(&wire));
    }
}

bool room_news_read(View *view, Wire *wire)
{
    wire_room_news(wire, &view->room_news);
    view->has_room_news = !wire->failed && !view->spectating;
    return !wire->failed;
}
