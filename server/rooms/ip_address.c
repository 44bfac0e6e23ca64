#include "server/rooms/ip_address.h"

#include <arpa/inet.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { V4_OFFSET = 12, V4_BITS = 32 };

static_assert(IP_ADDRESS_TEXT_BYTES >= INET6_ADDRSTRLEN, "any address must fit");

static const IpAddress v4_prefix = {{[10] = 0xFF, [11] = 0xFF}};

IpAddress ip_address_from_v4(uint32_t number)
{
    IpAddress address = v4_prefix;
    uint32_t big_endian = htonl(number);

    memcpy(address.bytes + V4_OFFSET, &big_endian, sizeof big_endian);
    return address;
}

uint32_t ip_address_to_v4(IpAddress address)
{
    uint32_t big_endian = 0;

    memcpy(&big_endian, address.bytes + V4_OFFSET, sizeof big_endian);
    return ip_address_is_v4(address) ? ntohl(big_endian) : 0;
}

bool ip_address_is_v4(IpAddress address)
{
    return memcmp(address.bytes, v4_prefix.bytes, V4_OFFSET) == 0;
}

bool ip_address_is_set(IpAddress address)
{
    return !ip_address_equal(address, (IpAddress){0});
}

bool ip_address_is_loopback(IpAddress address)
{
    return ip_address_to_v4(address) >> 24 == IN_LOOPBACKNET ||
           memcmp(address.bytes, &in6addr_loopback, sizeof address.bytes) == 0;
}

bool ip_address_equal(IpAddress a, IpAddress b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

IpAddress ip_address_prefix(IpAddress address, int bits)
{
    for (int i = bits / 8; i < (int)sizeof address.bytes; i++) {
        address.bytes[i] &= (uint8_t)(i == bits / 8 ? 0xFF00 >> bits % 8 : 0);
    }
    return address;
}

IpAddress ip_address_subscriber(IpAddress address)
{
    IpAddress network = ip_address_prefix(address, IP_SUBSCRIBER_BITS);

    /* ::/64 is no network: it holds the loopback and all of IPv4. */
    return ip_address_is_set(network) ? network : address;
}

bool ip_address_parse(const char *text, IpAddress *address)
{
    *address = v4_prefix;
    return inet_pton(AF_INET, text, address->bytes + V4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

bool ip_network_parse(const char *text, IpNetwork *network)
{
    char host[IP_ADDRESS_TEXT_BYTES];
    size_t length = strcspn(text, "/");
    const char *digits = text[length] == '/' ? text + length + 1 : NULL;

    (void)snprintf(host, sizeof host, "%.*s", (int)length, text);
    long bits_max = strchr(host, ':') == NULL ? V4_BITS : IP_ADDRESS_BITS;
    long bits = digits == NULL ? bits_max : strtol(digits, NULL, 10);
    bool has_digits =
        digits == NULL || (digits[0] != '\0' && digits[strspn(digits, "0123456789")] == '\0');

    if (length >= sizeof host || !has_digits || bits > bits_max ||
        !ip_address_parse(host, &network->address)) {
        return false;
    }
    network->prefix_bits = (int)(IP_ADDRESS_BITS - bits_max + bits);
    network->address = ip_address_prefix(network->address, network->prefix_bits);
    return true;
}

const char *ip_address_format(IpAddress address, char text[static IP_ADDRESS_TEXT_BYTES])
{
    return ip_address_is_v4(address)
               ? inet_ntop(AF_INET, address.bytes + V4_OFFSET, text, IP_ADDRESS_TEXT_BYTES)
               : inet_ntop(AF_INET6, address.bytes, text, IP_ADDRESS_TEXT_BYTES);
}
