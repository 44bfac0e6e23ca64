/* tcp_listener.h: a listening socket, made here because libmicrohttpd would not say why it failed.
 */
#pragma once

#include "server/rooms/ip_address.h"

#include <sys/socket.h>

enum { TCP_ENDPOINT_BYTES = IP_ADDRESS_TEXT_BYTES + sizeof "[]:65535" };

/* "::" takes IPv4 too. Port 0 is any that is free, and is then filled in. On -1, see errno. */
int tcp_listener_open(IpAddress host, uint16_t *port);
IpAddress tcp_address_of(const struct sockaddr *address);
/* As in a URL. Returns `text`. */
const char *tcp_endpoint_format(IpAddress host, uint16_t port,
                                char text[static TCP_ENDPOINT_BYTES]);
