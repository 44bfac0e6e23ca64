/* swarm.h: many bots on one thread, each a real client with a socket of its own. */
#pragma once

#include "client/autopilot/autopilot.h"
#include "client/session/client_transport.h"

typedef struct SwarmDef {
    const ClientTransport *transport;
    Address address; /* as the transport takes it */
    JoinDef join;    /* each bot adds its own name */
    int players;
    Microseconds duration;
    Skill skill;
    uint64_t seed;
} SwarmDef;

/* What happened after the last bot had joined or been refused. */
typedef struct SwarmResult {
    int joined;
    int refused; /* or never answered */
    int dropped; /* of those that joined: out of the game at the end */
    uint64_t reconnects;
    uint64_t redirects; /* since the first dial */
    int protocol;       /* the lowest that any spoke; 0 if none joined */
    uint64_t rejected_packets;
    Microseconds measured;
    ClientStats totals;
    double score_sum; /* at the end */
    uint64_t highest_wave;
} SwarmResult;

/* Logs why bots were refused or dropped. Ends early on SIGINT or SIGTERM, or with no bot left. */
SwarmResult swarm_run(const SwarmDef *def);
