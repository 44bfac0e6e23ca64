/* udp_port.h: opens the game's UDP port, or explains to the host why it cannot be had. */
#pragma once

#include <enet/enet.h>
#include <stdint.h>

/* A host with buffers and size limits to suit `max_clients`. NULL after logging the cause. */
ENetHost *udp_port_open(const char *bind, uint16_t port, int max_clients);
/* For a port on every address that cannot choose where its replies come from. */
void udp_port_warn_of_several_addresses(void);
