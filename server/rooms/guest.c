#include "server/rooms/guest.h"

#include <assert.h>

enum { PART_BYTES_MAX = SERVER_PACKET_MAX - 1 };

PeerFacts guest_facts(const Guest *guest)
{
    return guest->transport->describe(guest->transport->context, guest->peer);
}

void guest_send(const Guest *guest, Channel channel, Bytes packet)
{
    guest->transport->send(guest->transport->context, guest->peer, channel, packet);
}

Wire message_begin(MessageKind kind)
{
    Wire wire = wire_growing();

    wire_bits(&wire, PART_LAST, 8);
    wire_message_kind(&wire, kind);
    return wire;
}

void guest_send_message(const Guest *guest, Wire *message)
{
    size_t size = wire_written(message).size - 1;

    assert(!message->failed);
    /* Each part's mark borrows the last byte of the part before. */
    for (size_t sent = 0; sent < size; sent += PART_BYTES_MAX) {
        uint8_t *part = message->out + sent;
        uint8_t borrowed = *part;
        bool more = size - sent > PART_BYTES_MAX;

        *part = more ? PART_MORE : PART_LAST;
        guest_send(guest, CHANNEL_CONTROL,
                   (Bytes){part, 1 + (more ? PART_BYTES_MAX : size - sent)});
        *part = borrowed;
    }
}
