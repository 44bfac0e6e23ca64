/* udp_payload.h: a snapshot's size as the network sees it. */
#pragma once

#include "client/core/client.h"
#include "proto/enet_datagrams.h"

/* The mean over these totals, with encryption and the datagram's header. */
static inline double udp_payload_bytes(ClientStats stats)
{
    return (double)stats.snapshot_bytes / (double)stats.snapshots + ENCRYPTION_OVERHEAD_BYTES +
           PLAY_HEADER_BYTES;
}
