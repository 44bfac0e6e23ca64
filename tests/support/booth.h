/* booth.h: a real lobby on a UDP port of 127.0.0.1, which ticks only when the test says so. */
#pragma once

#include "server/rooms/lobby.h"

#include <enet/enet.h>

typedef struct Booth {
    ENetHost *host;
    Lobby *lobby;
    int64_t ticks;
    int unreliable_packets; /* received: these are the inputs */
} Booth;

void booth_open(Booth *booth, const char *level_file);
void booth_close(Booth *booth);
void booth_tick(Booth *booth);
