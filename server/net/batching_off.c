/* batching_off.c: stands in for batching.c where ENet keeps its own socket calls. */
#include "server/net/batching.h"

BatchingState batching_probe(void)
{
    return BATCHING_NOT_BUILT;
}

void batching_flush(ENetSocket socket)
{
    (void)socket;
}

Bytes batching_peek(int ahead)
{
    (void)ahead;
    return (Bytes){0};
}
