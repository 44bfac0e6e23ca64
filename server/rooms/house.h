/* house.h: what all of a lobby's rooms share. */
#pragma once

#include "server/rooms/oversight.h"
#include "server/rooms/shelf.h"
#include "server/sim/events.h"

typedef struct House {
    LobbyDef def;
    Events *events;
    Shelf shelf;
    uint64_t ticks; /* the lobby's clock, which counts sleep too */
    LobbyCounters counters;
} House;
