/* udp_fixture.h: a real lobby on a UDP port of 127.0.0.1, ticked only when the test says so. */
#pragma once

#include "server/edge/edge.h"

typedef struct UdpFixture {
    Lobby *lobby;
    Edge *edge;
    uint16_t port;
    int64_t ticks;
    int unreliable_packets; /* received: these are the inputs */
} UdpFixture;

void udp_fixture_open(UdpFixture *udp, const char *level_file);
void udp_fixture_close(UdpFixture *udp);
void udp_fixture_tick(UdpFixture *udp);
