/* dialler.h: what the ENet transport remembers from one dial of a server to the next. */
#pragma once

#include "client/net/lookup.h"

typedef struct Dialler {
    Address address;      /* with the IP address that last answered first */
    uint32_t answered_ip; /* 0 until one has */
    Lookup *lookup;       /* NULL unless one is under way */
    bool was_dialled;
    bool is_narrow; /* large datagrams seem to get lost */
} Dialler;

/* `address` is resolved, unless it `is_redirect`. */
Dialler *dialler_open(const Address *address);
void dialler_close(Dialler *dialler);
/*
 * Call before each dial. From the second on, it takes what the last lookup found and starts
 * another. It never waits, and keeps the old IP addresses while the name is unknown.
 */
void dialler_refresh(Dialler *dialler);
/* False while a redirect's name has yet to be found. It never waits. */
bool dialler_is_resolved(Dialler *dialler);
/* A name may lead to several servers, and the player's seat is on this one. */
void dialler_note_answer(Dialler *dialler, uint32_t ip);
