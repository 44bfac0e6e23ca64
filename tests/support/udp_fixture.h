/* udp_fixture.h: a real lobby on a UDP port of 127.0.0.1, which ticks only when the test says so.
 */
#pragma once

#include "server/rooms/lobby.h"

#include <enet/enet.h>

typedef struct UdpFixture {
    ENetHost *host;
    Lobby *lobby;
    int64_t ticks;
    int unreliable_packets; /* received: these are the inputs */
} UdpFixture;

void udp_fixture_open(UdpFixture *udp, const char *level_file);
void udp_fixture_close(UdpFixture *udp);
void udp_fixture_tick(UdpFixture *udp);
