/* placement.h: decides which hellos wait for the fleet's directory, and holds them meanwhile. */
#pragma once

#include "server/rooms/lobby_internal.h"

/* What admission has found out about a hello. */
typedef struct PlacementFacts {
    const Hello *hello;
    const RoomConfig *wanted;
    const Room *seated_in; /* may be NULL */
    bool keeps_seat;       /* quick play would put it back there */
} PlacementFacts;

/* True if the hello is now held. lobby_place() then decides it again. */
bool placement_hold(Lobby *lobby, Connection *connection, const PlacementFacts *facts);
/*
 * True for a player who is coming back to a room that is not here, just after the directory went
 * silent. Their run may be saved there, so they should dial again rather than begin a new one.
 */
bool placement_must_redial(const Lobby *lobby, const Connection *connection, const char *room);
/* The same on every server. */
Key placement_game_key(const GameSelection *selection);
