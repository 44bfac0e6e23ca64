/* arrays.h: counted lists on the wire, read into an arena. */
#pragma once

#include "proto/wire.h"
#include "shared/memory.h"

enum { ARRAY_ITEM_BYTES_MAX = 128 };

/* Writes or reads one item, in a byte or more. `item` is a scratch copy when writing. */
typedef void WireItem(Wire *wire, void *item, void *context);

typedef struct ArrayShape {
    WireItem *wire_item;
    size_t item_size;
    int count_max;
} ArrayShape;

/* A count is accepted only if that many items fit in the rest, which bounds the allocation. */
bool wire_can_hold(Wire *wire, size_t bits);
/* Returns the items that were written or read. After a failure they must not be used. */
const void *wire_array(Wire *wire, const void *items, uint32_t *count, ArrayShape shape,
                       Arena *arena, void *context);
