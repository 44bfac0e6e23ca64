/* broadcast.h: everything that a room tells its connections. */
#pragma once

#include "server/rooms/room.h"

/* Welcomes a connection that has just joined, and tells it who holds the other seats. */
void broadcast_welcome(Room *room, Connection *connection);
void broadcast_seat(const Room *room, int seat);
/* To all of the room if `only` is NULL. */
void broadcast_announcement(const Room *room, const Connection *only, const char *text);
/* Logs the event for the next snapshots, if clients need it. */
void broadcast_event(Room *room, const Event *event);
/* The scene has been replaced: everyone needs new assets and a new state. */
void broadcast_new_stage(Room *room);
void broadcast_snapshots(Room *room);
