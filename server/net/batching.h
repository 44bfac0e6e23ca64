/*
 * batching.h: moves ENet's datagrams many to a system call.
 *
 * ENet has no hook for its socket calls, so batching.c defines enet_socket_send() and
 * enet_socket_receive() anew, and the dynamic linker prefers the program's own. A libenet that was
 * linked with -Bsymbolic keeps to its own, which is only slower. A process that links this may
 * have one ENet host, and must not ask enet_host_service() to wait.
 */
#pragma once

#include "shared/bytes.h"

#include <enet/enet.h>
#include <stdbool.h>

/* Call after any ENet function that may send. */
void batching_flush(ENetSocket socket);
/* A datagram that ENet has yet to read, with 0 for the next. Empty beyond those at hand. */
Bytes batching_peek(int ahead);
/* True if a datagram waits, here or in the kernel. */
bool batching_has_unread(ENetSocket socket);
