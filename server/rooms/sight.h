/* sight.h: tells a run which of its players cannot see, as far as their links show it. */
#pragma once

#include "server/rooms/room.h"

/* For a player who is in the run, once their input for this tick has been taken. */
void sight_check(Room *room, const Connection *connection);
