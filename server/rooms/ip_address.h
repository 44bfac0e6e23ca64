/* ip_address.h: an IPv4 or IPv6 address, with no port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { IP_ADDRESS_TEXT_BYTES = 46, IP_ADDRESS_BITS = 128, IP_SUBSCRIBER_BITS = 64 };

/* IPv4 is held as ::ffff:a.b.c.d, so each address has one form. All zero means none. */
typedef struct IpAddress {
    uint8_t bytes[16];
} IpAddress;

typedef struct IpNetwork {
    IpAddress address; /* its first */
    int prefix_bits;   /* of its 128 */
} IpNetwork;

/* Here an IPv4 address is a number in host order: 127.0.0.1 is 0x7F000001. */
IpAddress ip_address_from_v4(uint32_t number);
/* 0 unless it is IPv4. */
uint32_t ip_address_to_v4(IpAddress address);

bool ip_address_is_v4(IpAddress address);
bool ip_address_is_set(IpAddress address);
bool ip_address_is_loopback(IpAddress address);
bool ip_address_equal(IpAddress a, IpAddress b);

/* Keeps the first `bits` of the 128, and zeroes the rest. */
IpAddress ip_address_prefix(IpAddress address, int bits);
/* What one household or host controls: an IPv4 address, or a whole IPv6 /64. */
IpAddress ip_address_subscriber(IpAddress address);

/* Takes digits only: no name, port or brackets. */
bool ip_address_parse(const char *text, IpAddress *address);
/* An address, or a range such as "10.0.0.0/8". */
bool ip_network_parse(const char *text, IpNetwork *network);
/* Returns `text`. */
const char *ip_address_format(IpAddress address, char text[static IP_ADDRESS_TEXT_BYTES]);
