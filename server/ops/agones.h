/* agones.h: reports this server's state to an Agones sidecar, from a thread of its own. */
#pragma once

#include "server/rooms/lobby.h"

#include <uv.h>

typedef struct Agones Agones;

typedef struct AgonesDef {
    uv_loop_t *loop;
    const Lobby *lobby;
    uint16_t port;    /* the sidecar's */
    uint64_t hold_ms; /* how long an allocation waits for its players */
    void *context;
    /* Once, on the loop, with the HOST:PORT that players reach this server at. May be NULL. */
    void (*learn_address)(void *context, const char *address);
} AgonesDef;

/* Call once players can join. NULL after logging why not. */
Agones *agones_start(const AgonesDef *def);
/* From now on Agones sends nobody here. */
void agones_drain(Agones *agones);
/* Lets the loop end. This and the next accept NULL. */
void agones_stop(Agones *agones);
/* After the loop has ended and everything is saved: reports the shutdown, and frees it. */
void agones_finish(Agones *agones);
