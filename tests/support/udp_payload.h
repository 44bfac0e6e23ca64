/* udp_payload.h: a snapshot's size as the network sees it. */
#pragma once

#include "client/core/client.h"
#include "proto/encryption.h"

/* The mean over these totals, with encryption and ENet's header. */
static inline double udp_payload_bytes(ClientStats stats)
{
    enum { ENET_HEADER_BYTES = 10 };

    return (double)stats.snapshot_bytes / (double)stats.snapshots + ENCRYPTION_OVERHEAD_BYTES +
           ENET_HEADER_BYTES;
}
