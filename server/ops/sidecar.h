/* sidecar.h: the calls of Agones's REST SDK. Each waits up to a second, so none is for the tick. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Sidecar {
    uint16_t port;       /* on 127.0.0.1 */
    bool is_unreachable; /* it did not answer the last call */
    int refused_status;  /* of the last refusal that was logged */
} Sidecar;

typedef enum GameServerState {
    GAME_SERVER_STARTING, /* waits for us to be ready */
    GAME_SERVER_READY,
    GAME_SERVER_ALLOCATED,
    GAME_SERVER_OTHER, /* in transition, so no change is requested */
} GameServerState;

enum { GAME_SERVER_TEXT_BYTES = 272 };

typedef struct GameServer {
    GameServerState state;
    char last_allocated[GAME_SERVER_TEXT_BYTES]; /* changes with every allocation */
    char address[GAME_SERVER_TEXT_BYTES];        /* HOST:PORT, as players reach it; or "" */
} GameServer;

typedef struct Counter {
    int64_t count, capacity;
} Counter;

/* All are false unless the sidecar accepted the call. A repeated failure is logged once. */
/* `path` is "/ready", "/health", "/allocate" or "/shutdown". */
bool sidecar_post(Sidecar *sidecar, const char *path);
bool sidecar_read_game_server(Sidecar *sidecar, GameServer *server);
bool sidecar_read_rooms(Sidecar *sidecar, Counter *rooms);
/* After false the change may have been made all the same. */
bool sidecar_change_rooms(Sidecar *sidecar, int64_t difference);
