/* seats.h: who holds a room's seats, and which of them are in its run. */
#pragma once

#include "server/rooms/room.h"

/* NO_SEAT if that player holds none. */
int seats_find(const Room *room, const Key *identity);
int seats_free_count(const Room *room);

/* A player's own seat must have no connection; a newcomer needs a free one. */
void seats_add_player(Room *room, Connection *connection);
void seats_add_spectator(Room *room, Connection *connection);
/* A player's seat is held for a while, unless they chose to leave. */
void seats_remove(Room *room, Connection *connection);
/* Which seats were taken over protocol 2. It follows wire_moderation(), in its padding. */
void wire_seat_protocols(Wire *wire, Room *room);
/* The seats of players who are benched or away, and so not in the run. */
void wire_absent_seats(Wire *wire, Room *room);
/* For a run that has been brought back: its crew leaves it, and their seats and those are held. */
void seats_hold_for_crew(Room *room, uint64_t ticks);
/* The seat must have no connection. */
void seats_release(Room *room, int seat);
void seats_release_expired(Room *room);

/* Puts everyone who is present into a new run. */
void seats_join_run(Room *room);
/* Once a tick, after its input has been taken: notices silence and idling. True if in the run. */
bool seats_check_presence(Room *room, Connection *connection);
/* During the results: tells the room who wants to skip them. True if all who are present do. */
bool seats_count_votes(Room *room);
void seats_measure_pings(Room *room);
