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

bool batching_choose_sources(ENetSocket socket, SourceChooser choose, void *context)
{
    (void)socket, (void)choose, (void)context;
    return false;
}

uint32_t batching_dialled_ip(void)
{
    return 0;
}
