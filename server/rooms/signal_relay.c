#include "server/rooms/signal_relay.h"

#include "server/rooms/room.h"

static bool take_allowance(Room *room, int seat)
{
    uint64_t now = room->context->ticks;
    uint64_t *clear_at = &room->signals_clear_at_ticks[seat];

    if (*clear_at > now + (uint64_t)(SIGNAL_BURST - 1) * SIGNAL_INTERVAL_TICKS) {
        return false;
    }
    *clear_at = (*clear_at > now ? *clear_at : now) + SIGNAL_INTERVAL_TICKS;
    return true;
}

void signal_relay(const Connection *sender, uint32_t signal)
{
    const Connection *connection = NULL;

    if (sender->seat == NO_SEAT || signal == SIGNAL_NONE || signal >= SIGNAL_COUNT ||
        !take_allowance(sender->room, sender->seat)) {
        return;
    }
    Wire message = message_begin(MESSAGE_SEAT_SIGNAL);
    wire_bits(&message, (uint32_t)sender->seat, 8);
    wire_bits(&message, signal, 8);
    LIST_FOREACH (connection, &sender->room->connections, siblings) {
        connection_send_message(connection, &message);
    }
    wire_free(&message);
}
