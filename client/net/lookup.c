#include "client/net/lookup.h"

#include "client/net/resolver.h"
#include "client/platform/platform.h"
#include "shared/memory.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Lookup {
    atomic_int owners; /* the caller, and the thread until it is done */
    LookupResult result;
};

static void *look_up(void *context)
{
    Lookup *lookup = context;
    lookup->result.found = address_resolve(&lookup->result.address, lookup->result.problem);
    lookup_release(lookup);
    return NULL;
}

Lookup *lookup_start(const Address *address)
{
    Lookup *lookup = allocate(1, sizeof *lookup);
    lookup->result.address = *address;
    atomic_init(&lookup->owners, 2);

    if (!thread_start_detached(look_up, lookup)) {
        (void)snprintf(lookup->result.problem, SENTENCE_BYTES, "Cannot look the name up: %s.",
                       strerror(errno));
        atomic_store(&lookup->owners, 1);
    }
    return lookup;
}

const LookupResult *lookup_result(Lookup *lookup)
{
    return atomic_load(&lookup->owners) == 1 ? &lookup->result : NULL;
}

void lookup_release(Lookup *lookup)
{
    if (atomic_fetch_sub(&lookup->owners, 1) == 1) {
        free(lookup);
    }
}
