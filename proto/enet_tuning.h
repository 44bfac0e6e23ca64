/*
 * enet_tuning.h: how both ends change ENet's behaviour, for lossy and narrow paths. A header alone,
 * so that proto links no ENet.
 */
#pragma once

#include <enet/enet.h>

enum {
    /* What fits an IP packet of 576 bytes. ENet's handshake cannot name less than 576 itself. */
    NARROW_MTU_BYTES = 548,
    RESEND_WAIT_MIN_MS = 250,
    /* Behind these ENet still backs off, so that a download does not swamp a slow link. */
    PROMPT_RESENDS_MAX = 16,
};

/* For a peer that has just connected. A request for ENet's smallest MTU means the narrow one. */
static inline void peer_apply_narrow_mtu(ENetPeer *peer)
{
    if (peer->mtu == ENET_PROTOCOL_MINIMUM_MTU) {
        peer->mtu = NARROW_MTU_BYTES;
    }
}

/*
 * Call a few times a second. ENet doubles its wait after each loss, without limit, and sends no
 * ping meanwhile: a few losses in a row would outlast every deadline, on a link that works.
 */
static inline void peer_limit_backoff(ENetPeer *peer)
{
    ENetList *sent = &peer->sentReliableCommands;
    ENetListIterator node = enet_list_begin(sent);
    /* Until the first acknowledgement, the round trip is only ENet's guess. */
    enet_uint32 wait_ms = peer->lastReceiveTime == 0 ? 0 : peer->roundTripTime * 3 / 2;

    wait_ms = wait_ms > RESEND_WAIT_MIN_MS ? wait_ms : RESEND_WAIT_MIN_MS;
    for (int i = 0; i < PROMPT_RESENDS_MAX && node != enet_list_end(sent); i++) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        if (command->roundTripTimeout > wait_ms) {
            command->roundTripTimeout = wait_ms;
        }
        peer->nextTimeout = peer->host->serviceTime; /* or ENet would not look until the old time */
        node = enet_list_next(node);
    }
}
