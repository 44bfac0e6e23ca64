/* membership.h: puts the server in its fleet's directory, if its settings allow for one. */
#pragma once

#include "server/app/server_settings.h"
#include "server/fleet/handover.h"
#include "server/ops/api.h"

/* Starts zeroed, and must stay in place until the directory has closed. */
typedef struct Membership {
    Directory *directory; /* NULL outside a fleet */
    Handover *handover;   /* likewise */
    const ServerSettings *settings;
    Store *store;
    Edge *edge;
    const Invitation *ports;
} Membership;

/* Once the listeners are open, and before the loop runs. False after logging why. */
bool membership_start(Membership *membership, DirectoryDef def);
/* NULL unless the server has an address to join the directory with. */
Handover *membership_handover(const Membership *membership);
/* With the HOST:PORT that Agones gives. It yields to --public-address. */
void membership_learn_address(void *context, const char *address);
