/* ban.h: whom a kick or a ban is for. */
#pragma once

#include "proto/identity.h"
#include "server/rooms/ip_address.h"

/* Only one of the first three is set. It has no padding, so memcmp() compares two. */
typedef struct Ban {
    Key identity;
    Key identity_hash; /* in place of an identity that was erased */
    IpAddress address;
    int prefix_bits;     /* of a range, out of 128. With 0, IPv6 stands for its whole /64 */
    uint32_t expires_at; /* in seconds since 1970; 0 for never */
} Ban;

Key ban_identity_hash(const Key *identity);
/* The first address of the range of this ban's size that holds `address`. */
IpAddress ban_network_of(const Ban *ban, IpAddress address);
/* Whether or not it has expired. An unset identity or address matches nobody. */
bool ban_covers(const Ban *ban, const Key *identity, IpAddress address);
