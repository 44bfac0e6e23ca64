/*
 * batching.h: moves ENet's datagrams many to a system call.
 *
 * ENet has no hook for its socket calls, so batching.c defines enet_socket_send() and
 * enet_socket_receive() again, and the dynamic linker prefers the program's own. A process that
 * links it may have one ENet host, and must not ask enet_host_service() to wait. Any other links
 * batching_off.c. Only speed may depend on which it is.
 */
#pragma once

#include "shared/bytes.h"

#include <enet/enet.h>

typedef enum BatchingState {
    BATCHING_ACTIVE,
    BATCHING_NOT_BUILT,
    BATCHING_IGNORED, /* libenet calls its own functions, as after -Bsymbolic-functions */
} BatchingState;

/* Finds out by trying. Call it after ENet has been initialised, and before any host is serviced. */
BatchingState batching_probe(void);
/* Call after any ENet function that may send. */
void batching_flush(ENetSocket socket);
/* A datagram that ENet has yet to read, with 0 for the next. NULL data past those in memory. */
Bytes batching_peek(int ahead);
