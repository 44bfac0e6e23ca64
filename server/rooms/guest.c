#include "server/rooms/guest.h"

#include "shared/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { PART_BYTES_MAX = SERVER_PACKET_MAX - 1 };

void guest_send(const Guest *guest, Channel channel, Bytes packet)
{
    guest->transport->send(guest->transport->context, guest->peer, channel, packet);
}

void guest_send_message(const Guest *guest, MessageKind kind,
                        void (*write)(Wire *wire, const void *subject), const void *subject)
{
    Wire wire = wire_counter();
    wire_message_kind(&wire, kind);
    write(&wire, subject);

    size_t size = wire_written(&wire).size;
    uint8_t *buffer = allocate(1 + size, 1);
    wire = wire_writer(buffer + 1, size);
    wire_message_kind(&wire, kind);
    write(&wire, subject);
    wire_written(&wire);
    assert(!wire.failed);

    /* Each part's mark overwrites the last byte of the part before, which has been sent. */
    for (size_t sent = 0; sent < size; sent += PART_BYTES_MAX) {
        bool more = size - sent > PART_BYTES_MAX;
        buffer[sent] = more ? PART_MORE : PART_LAST;
        guest_send(guest, CHANNEL_CONTROL,
                   (Bytes){buffer + sent, 1 + (more ? PART_BYTES_MAX : size - sent)});
    }
    free(buffer);
}
