/* standing_rooms.h: the host's own rooms, which are public, always open, and play a rotation. */
#pragma once

#include "server/rooms/room_table.h"
#include "server/rooms/standing_room_def.h"

/* Opens those that are missing, and takes over restored rooms of their names. */
void standing_rooms_open(RoomTable *table);

/* These three do nothing to any other room. */

/* Before a run begins: moves on to the next game, if the last was played. */
void standing_room_choose_game(Room *room);
/* Ends a run in which nobody holds a seat any more. */
void standing_room_end_abandoned_run(Room *room);
/* Before a player enters: whoever finds it deserted gets a fresh run. */
void standing_room_prepare(Room *room);
/* It is deserted and has no open run, so a run that was saved under its name may replace it. */
bool standing_room_is_placeholder(const Room *room);
