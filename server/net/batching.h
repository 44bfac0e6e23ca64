/*
 * batching.h: moves ENet's datagrams many to a system call.
 *
 * ENet has no hook for its socket calls, so batching.c defines enet_socket_send() and
 * enet_socket_receive() again, and the dynamic linker prefers the program's own. A process that
 * links it may have one ENet host, and must not ask enet_host_service() to wait. Any other links
 * batching_off.c. Only speed, and the address that replies come from, depend on which it is.
 */
#pragma once

#include "shared/bytes.h"

#include <enet/enet.h>
#include <stdbool.h>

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

/* The IP address, in network byte order, that a datagram for `to` is to come from. 0 for any. */
typedef uint32_t (*SourceChooser)(void *context, const ENetAddress *to);

/*
 * For a socket that is bound to every address, where the kernel would otherwise choose. `to` is the
 * very pointer that enet_socket_send() was given. False if this cannot be done.
 */
bool batching_choose_sources(ENetSocket socket, SourceChooser choose, void *context);
/* After that: where the datagram that ENet last read was sent to. Otherwise 0. */
uint32_t batching_dialled_ip(void);
