#include "server/rooms/throttle.h"

#include "proto/identity.h"
#include "shared/numbers.h"

#include <string.h>

void throttle_start(Throttle *throttle, uint64_t interval, uint64_t burst)
{
    *throttle = (Throttle){.interval = interval, .burst = burst, .salt = random_number()};
}

static size_t bucket_of(const Throttle *throttle, IpAddress address)
{
    uint64_t halves[2];

    address = ip_address_subscriber(address);
    memcpy(halves, address.bytes, sizeof halves);
    return splitmix(splitmix(throttle->salt, halves[0]), halves[1]) % THROTTLE_BUCKET_COUNT;
}

bool throttle_allows(const Throttle *throttle, IpAddress address, uint64_t now)
{
    return throttle->clear_at[bucket_of(throttle, address)] <=
           now + (throttle->burst - 1) * throttle->interval;
}

void throttle_charge(Throttle *throttle, IpAddress address, uint64_t now)
{
    uint64_t *clear_at = &throttle->clear_at[bucket_of(throttle, address)];
    *clear_at = (*clear_at > now ? *clear_at : now) + throttle->interval;
}
