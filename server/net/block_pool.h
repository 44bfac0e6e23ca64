/*
 * block_pool.h: an allocator for ENet, which takes three small blocks for every packet.
 *
 * A tick's snapshots are thousands of blocks, far more than malloc() keeps at hand. A process that
 * uses this may call ENet from one thread only.
 */
#pragma once

#include <stddef.h>

/* As malloc() and free(). */
void *block_pool_take(size_t size);
void block_pool_give(void *block);
