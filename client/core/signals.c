/* signals.c: sends the player's signals, and shows the crew's for a while. */
#include "client/core/client_internal.h"

/* By the clock, since the world's ticks stand still in a pause. */
enum { SIGNAL_SHOWN_US = 2500000 };

void client_signal(Client *client, Signal signal)
{
    const uint8_t message[] = {MESSAGE_SIGNAL, (uint8_t)signal};

    if (signal != SIGNAL_NONE && client->is_playing && client->builder.view.can_signal) {
        client->uplink.send(client->uplink.context, CHANNEL_CONTROL,
                            (Bytes){message, sizeof message});
    }
}

bool signals_read(View *view, Wire *wire, Microseconds now)
{
    uint32_t seat = wire_bits(wire, 0, 8);
    uint32_t signal = wire_bits(wire, 0, 8);

    if (seat < SEAT_MAX && signal != SIGNAL_NONE && signal < SIGNAL_COUNT) {
        view->ships[seat].signal = (Signal)signal;
        view->ships[seat].signal_at_us = now;
        view->cues[view->cue_total++ % CUE_MAX] = (Cue){
            .kind = (CueKind)(CUE_SIGNAL_HELP + signal - SIGNAL_HELP),
            .tick = view->tick,
            .seat = (int)seat,
        };
    }
    return !wire->failed;
}

void signals_expire(View *view, Microseconds now)
{
    for (ShipView *ship = view->ships; ship < view->ships + SEAT_MAX; ship++) {
        if (now - ship->signal_at_us >= SIGNAL_SHOWN_US || ship->name[0] == '\0') {
            ship->signal = SIGNAL_NONE;
        }
    }
}
