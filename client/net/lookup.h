/* lookup.h: resolves a host's name on a thread, so that slow DNS never freezes the window. */
#pragma once

#include "client/session/address.h"

typedef struct Lookup Lookup;

typedef struct LookupResult {
    bool found;
    Address address;
    char problem[SENTENCE_BYTES];
} LookupResult;

Lookup *lookup_start(const Address *address);
/* NULL while it is still looking. Valid until the release. */
const LookupResult *lookup_result(Lookup *lookup);
/* Never waits: a thread that is still looking cleans up after itself. */
void lookup_release(Lookup *lookup);
