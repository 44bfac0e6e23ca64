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
/* The same on every server. */
Key placement_game_key(const GameSelection *selection);
