#include "client/sdl/lookup.h"

#include "shared/memory.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct Lookup {
    atomic_int owners; /* the caller, and the thread until it is done */
    LookupResult result;
};

static int look_up(void *context)
{
    Lookup *lookup = context;
    lookup->result.found = address_resolve(&lookup->result.address, lookup->result.problem);
    lookup_release(lookup);
    return 0;
}

Lookup *lookup_start(const Address *address)
{
    Lookup *lookup = allocate(1, sizeof *lookup);
    lookup->result.address = *address;
    atomic_init(&lookup->owners, 2);

    SDL_Thread *thread = SDL_CreateThread(look_up, "lookup", lookup);
    if (thread == NULL) {
        (void)snprintf(lookup->result.problem, SENTENCE_BYTES, "%s", SDL_GetError());
        atomic_store(&lookup->owners, 1);
    }
    SDL_DetachThread(thread);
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
