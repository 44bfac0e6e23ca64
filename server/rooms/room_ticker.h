/* room_ticker.h: gives every room a tick, and has each in the CPU's cache by its turn. */
#pragma once

#include "server/rooms/room.h"

void room_ticker_run(Room *const *rooms, int count);
