/* lossy_relay.h: a UDP relay on 127.0.0.1 between a client and a server, with loss and delay.
 */
#pragma once

#include "tests/support/raw_peer.h"
#include "tools/bots/link.h"

typedef struct LossyRelay {
    LinkDef link; /* may be changed at any time. Jitter reorders datagrams */
    Address door; /* for the client to connect to */
    /* May be NULL. Picks datagrams to lose, besides those that chance does. */
    bool (*loses)(struct LossyRelay *relay, bool is_for_server, Bytes datagram);
    int seen[2];      /* datagrams so far, by `is_for_server` */
    int client_ports; /* so far: each dial has a new one */
    Random random;
    ENetSocket inside, outside;
    ENetAddress client, server;
    struct DelayedDatagram *in_flight; /* on their way, the soonest first */
} LossyRelay;

void lossy_relay_open(LossyRelay *relay, const Address *server, LinkDef link, uint64_t seed);
void lossy_relay_close(LossyRelay *relay);
/* Takes in what has arrived, and hands on what is due. */
void lossy_relay_forward(LossyRelay *relay);
/* From now on the server sees another port, as it does whenever the client's own changes. */
void lossy_relay_forget_mapping(LossyRelay *relay);
