/* pausing.h: when a room's world stands still. */
#pragma once

#include "server/rooms/room.h"

/* Once a tick, before the world's step. */
void pausing_step(Room *room, bool all_ask);
/* Stops the world after `last`, the present tick or the one before, until a countdown has run. */
void pausing_freeze(Room *room, Tick last);
