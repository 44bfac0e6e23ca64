#include "server/ops/tcp_listener.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

int tcp_listener_open(IpAddress host, uint16_t *port)
{
    bool is_v4 = ip_address_is_v4(host);
    SocketAddress address = {.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(*port)}};
    socklen_t size = is_v4 ? sizeof address.v4 : sizeof address.v6;

    if (is_v4) {
        address.v4 = (struct sockaddr_in){AF_INET, htons(*port),
                                          .sin_addr = {htonl(ip_address_to_v4(host))}};
    } else {
        memcpy(&address.v6.sin6_addr, host.bytes, sizeof host.bytes);
    }
    int listener = socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) {
        return -1;
    }
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        (!is_v4 && setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int)) != 0) ||
        bind(listener, &address.any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, &address.any, &size) != 0) {
        int error = errno;
        (void)close(listener);
        errno = error;
        return -1;
    }
    *port = ntohs(is_v4 ? address.v4.sin_port : address.v6.sin6_port);
    return listener;
}

IpAddress tcp_address_of(const struct sockaddr *address)
{
    SocketAddress copy = {0};
    IpAddress ip = {0};

    if (address->sa_family == AF_INET) {
        memcpy(&copy, address, sizeof copy.v4);
        ip = ip_address_from_v4(ntohl(copy.v4.sin_addr.s_addr));
    } else if (address->sa_family == AF_INET6) {
        memcpy(&copy, address, sizeof copy.v6);
        memcpy(ip.bytes, &copy.v6.sin6_addr, sizeof ip.bytes);
    }
    return ip;
}

const char *tcp_endpoint_format(IpAddress host, uint16_t port, char text[static TCP_ENDPOINT_BYTES])
{
    char digits[IP_ADDRESS_TEXT_BYTES];

    (void)snprintf(text, TCP_ENDPOINT_BYTES, ip_address_is_v4(host) ? "%s:%u" : "[%s]:%u",
                   ip_address_format(host, digits), port);
    return text;
}
