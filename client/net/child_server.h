/* child_server.h: a crownfire-server that this program starts, and that ends with it. */
#pragma once

#include "client/session/address.h"
#include "shared/status.h"

typedef struct ChildServer ChildServer;

typedef struct ChildDef {
    const char *data_folder;
    Mode mode;
    bool is_daily;          /* what those play who name no mode */
    bool draws_seeds;       /* one for each run */
    bool ranks_drawn_seeds; /* together, on one board */
    uint32_t skipped_waves; /* or levels of the campaign */
    bool open_to_lan; /* on the default port, where a search looks; otherwise any, on loopback */
} ChildDef;

typedef struct ChildState {
    uint16_t port;                /* 0 until it listens */
    char problem[SENTENCE_BYTES]; /* "" until it has ended; then why, in its own words */
} ChildState;

/* The one beside this program, or else on the PATH. Never NULL: a failure shows in the state. */
ChildServer *child_server_start(const ChildDef *def);
/* Never waits: call it until it is true, and then child_server_stop() does not wait either. */
bool child_server_try_stop(ChildServer *child);
/* Waits until it has stopped. Takes NULL. */
void child_server_stop(ChildServer *child);
/* Never waits. Call it often, or the server will stall on its log. */
const ChildState *child_server_update(ChildServer *child);
