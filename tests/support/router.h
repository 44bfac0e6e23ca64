/* router.h: stands between one client and a server on 127.0.0.1, and carries real datagrams badly.
 */
#pragma once

#include "tests/support/raw_peer.h"
#include "tools/bots/link.h"

typedef struct Router {
    LinkDef link; /* may be changed at any time. Jitter reorders datagrams */
    Address door; /* for the client to dial */
    Random random;
    ENetSocket inside, outside;
    ENetAddress client, server;
    struct Parcel *parcels; /* on their way, the soonest first */
} Router;

void router_open(Router *router, const Address *server, LinkDef link, uint64_t seed);
void router_close(Router *router);
/* Takes in what has arrived, and hands on what is due. */
void router_forward(Router *router);
/* From now on the server sees another port, as it does whenever the client's own changes. */
void router_forget_mapping(Router *router);
