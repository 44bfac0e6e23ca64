/*
 * simulated_lobby.h: a lobby that has only what the directory sees of one, since 25,000 real rooms
 * would take gigabytes. Its file stands in for server/rooms/ at the link.
 */
#pragma once

#include "server/rooms/lobby_fleet.h"

enum { SIMULATED_ROOMS = 250, SIMULATED_CREW = 4, SIMULATED_REQUEST_MAX = 256 };

struct Lobby {
    const FleetLink *link;
    Key names[SIMULATED_ROOMS];
    NameClaim claims[SIMULATED_ROOMS];
    Key away[16]; /* those who last left a public room, and hold a seat */
    PlacementRequest requests[SIMULATED_REQUEST_MAX];
    size_t request_count;
    /* A request's id is the time at which it was made, by uv_hrtime(). */
    void (*placed)(uint64_t id);
};

void simulated_lobby_start(Lobby *lobby, void (*placed)(uint64_t id));
void simulated_lobby_ask(Lobby *lobby, PlacementRequest request);
/* One room closes, and a player asks for a new one in its place. */
void simulated_lobby_replace_room(Lobby *lobby);
void simulated_lobby_hold_seat(Lobby *lobby);
