/* signal_relay.h: passes a player's signals on to their room. They never touch the run. */
#pragma once

#include "server/rooms/connection.h"

enum { SIGNAL_BURST = 3, SIGNAL_INTERVAL_TICKS = 2 * TICKS_PER_SECOND };

/* The connection is in a room. Drops a spectator's, an unknown one, and any past the limit. */
void signal_relay(const Connection *sender, uint32_t signal);
