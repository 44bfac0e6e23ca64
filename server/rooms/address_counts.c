#include "server/rooms/address_counts.h"

#include "shared/memory.h"
#include "shared/numbers.h"

#include <stdlib.h>
#include <string.h>

typedef struct AddressCount {
    IpAddress subscriber;
    int count;
} AddressCount;

/* `index` is where it is, or else where it belongs. */
static bool find(const AddressCounts *counts, IpAddress subscriber, size_t *index)
{
    size_t low = 0;

    for (size_t high = counts->count; low < high;) {
        *index = (low + high) / 2;
        int order = memcmp(&counts->items[*index].subscriber, &subscriber, sizeof subscriber);
        if (order == 0) {
            return true;
        }
        if (order < 0) {
            low = *index + 1;
        } else {
            high = *index;
        }
    }
    *index = low;
    return false;
}

void address_counts_add(AddressCounts *counts, IpAddress address, int change)
{
    IpAddress subscriber = ip_address_subscriber(address);
    size_t index = 0;

    if (!find(counts, subscriber, &index)) {
        counts->items = reallocate(counts->items, counts->count + 1, sizeof(AddressCount));
        memmove(&counts->items[index + 1], &counts->items[index],
                (counts->count++ - index) * sizeof(AddressCount));
        counts->items[index] = (AddressCount){subscriber, 0};
    }
    counts->items[index].count += change;
    if (counts->items[index].count == 0) {
        memmove(&counts->items[index], &counts->items[index + 1],
                (--counts->count - index) * sizeof(AddressCount));
    }
    if (counts->count == 0) {
        address_counts_clear(counts);
    }
}

int address_counts_of(const AddressCounts *counts, IpAddress address)
{
    size_t index = 0;
    return find(counts, ip_address_subscriber(address), &index) ? counts->items[index].count : 0;
}

int address_counts_max(const AddressCounts *counts)
{
    int most = 0;

    for (size_t i = 0; i < counts->count; i++) {
        most = max_int(most, counts->items[i].count);
    }
    return most;
}

void address_counts_clear(AddressCounts *counts)
{
    free(counts->items);
    *counts = (AddressCounts){0};
}
