#include "server/net/udp_port.h"

#include "proto/protocol.h"
#include "shared/log.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <uv.h>

enum {
    /* ENet says nothing when it has no slot left, so a refusal needs one too. */
    SPARE_SLOTS = 64,
    WAITING_BYTES_MAX = 32 << 10, /* received from one peer, and not yet handed over */
    BUFFER_BYTES = 4 << 20,
    BUFFER_BYTES_PER_CLIENT = 1024, /* of the kernel's own accounting, for one tick's input */
};

static const char *remedy_for(int error)
{
    switch (error) {
    case EADDRINUSE:
        return "; stop the program that has it, or choose another with --port";
    case EADDRNOTAVAIL:
        return "; --bind takes one of this machine's own addresses";
    case EACCES:
        return "; choose a --port above 1023";
    default:
        return "";
    }
}

static void enlarge_buffers(ENetSocket socket, int max_clients)
{
    int granted = 0;
    socklen_t size = sizeof granted;

    (void)enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, BUFFER_BYTES);
    (void)enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, BUFFER_BYTES);
    if (getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &size) == 0 && granted < BUFFER_BYTES) {
        log_line(granted < max_clients * BUFFER_BYTES_PER_CLIENT ? LOG_WARNING : LOG_INFO,
                 "the kernel granted a %d KiB receive buffer, enough for about %d players; for "
                 "more, raise net.core.rmem_max and net.core.wmem_max to %d",
                 granted >> 10, granted / BUFFER_BYTES_PER_CLIENT, BUFFER_BYTES);
    }
}

ENetHost *udp_port_open(const char *bind, uint16_t port, int max_clients)
{
    ENetAddress address = {.port = port};

    if (enet_initialize() != 0 || inet_pton(AF_INET, bind, &address.host) != 1) {
        log_line(LOG_ERROR, "cannot listen on \"%s\": it is not an IPv4 address", bind);
        return NULL;
    }
    ENetHost *host =
        enet_host_create(&address, (size_t)max_clients + SPARE_SLOTS, CHANNEL_COUNT, 0, 0);
    if (host == NULL) {
        int error = errno;
        log_line(LOG_ERROR, "cannot listen on UDP %s:%u: %s%s", bind, port, strerror(error),
                 remedy_for(error));
        return NULL;
    }
    host->maximumPacketSize = SERVER_PACKET_MAX; /* ENet has one limit for both directions */
    host->maximumWaitingData = WAITING_BYTES_MAX;
    enlarge_buffers(host->socket, max_clients);
    return host;
}

void udp_port_warn_of_several_addresses(void)
{
    uv_interface_address_t *list = NULL;
    int listed = 0, count = 0;

    if (uv_interface_addresses(&list, &listed) != 0) {
        return;
    }
    for (int i = 0; i < listed; i++) {
        const struct sockaddr_in *address = &list[i].address.address4;
        count += address->sin_family == AF_INET &&
                 ntohl(address->sin_addr.s_addr) >> IN_CLASSA_NSHIFT != IN_LOOPBACKNET;
    }
    uv_free_interface_addresses(list, listed);
    if (count > 1) {
        log_line(LOG_WARNING,
                 "this machine has %d addresses, and without UDP batching a reply may come from "
                 "the wrong one, so that players cannot join; give the one that they use as --bind",
                 count);
    }
}
