/* address_counts.h: how much of something each address holds, so that it can be shared fairly. */
#pragma once

#include "server/rooms/ip_address.h"

#include <stddef.h>

/* Starts as {0}. An IPv6 /64 counts as one address. */
typedef struct AddressCounts {
    struct AddressCount *items; /* in order, and none is 0 */
    size_t count;
} AddressCounts;

void address_counts_add(AddressCounts *counts, IpAddress address, int change);
int address_counts_of(const AddressCounts *counts, IpAddress address);
/* What the address with the most has. */
int address_counts_max(const AddressCounts *counts);
void address_counts_clear(AddressCounts *counts);
