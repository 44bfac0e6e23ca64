/* throttle.h: limits how often one address may do something, in fixed memory. */
#pragma once

#include "server/rooms/ip_address.h"

enum { THROTTLE_BUCKET_COUNT = 1024 };

/* Times are in any one unit. An IPv6 /64 shares one allowance, as do addresses in one bucket. */
typedef struct Throttle {
    uint64_t interval; /* between one and the next, in the long run */
    uint64_t burst;
    uint64_t salt; /* so that nobody can choose whom to share with */
    uint64_t clear_at[THROTTLE_BUCKET_COUNT];
} Throttle;

void throttle_start(Throttle *throttle, uint64_t interval, uint64_t burst);
bool throttle_allows(const Throttle *throttle, IpAddress address, uint64_t now);
void throttle_charge(Throttle *throttle, IpAddress address, uint64_t now);
