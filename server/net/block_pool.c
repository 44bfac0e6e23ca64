#include "server/net/block_pool.h"

#include "shared/prefetch.h"

#include <enet/enet.h>
#include <malloc.h>
#include <stdlib.h>

enum { BLOCK_BYTES = sizeof(ENetOutgoingCommand), SPARE_MAX = 8192, PREFETCH_AHEAD = 6 };

/*
 * Global, as ENet passes its allocator no context. An array and not a list, so that the blocks to
 * come are known without reading any.
 */
static void *spare[SPARE_MAX];
static int spare_count;

void *block_pool_take(size_t size)
{
    if (size > BLOCK_BYTES || spare_count == 0) {
        return malloc(size > BLOCK_BYTES ? size : BLOCK_BYTES);
    }
    if (spare_count > PREFETCH_AHEAD) {
        prefetch(spare[spare_count - 1 - PREFETCH_AHEAD], BLOCK_BYTES);
    }
    return spare[--spare_count];
}

void block_pool_give(void *block)
{
    if (spare_count < SPARE_MAX && malloc_usable_size(block) / BLOCK_BYTES == 1) {
        spare[spare_count++] = block;
    } else {
        free(block);
    }
}
