#include "proto/arrays.h"

#include <assert.h>
#include <string.h>

bool wire_can_hold(Wire *wire, size_t bits)
{
    wire_require(wire, !wire->reading || bits <= 8 * (wire_rest(wire).size + 1));
    return !wire->failed;
}

const void *wire_array(Wire *wire, const void *items, uint32_t *count, ArrayShape shape,
                       Arena *arena, void *context)
{
    assert(shape.item_size <= ARRAY_ITEM_BYTES_MAX);
    *count = (uint32_t)wire_range(wire, (int)*count, 0, shape.count_max);
    if (!wire_can_hold(wire, (size_t)*count * 8)) {
        return items;
    }
    char *read = wire->reading ? arena_allocate(arena, *count, shape.item_size) : NULL;
    for (size_t i = 0; i < *count && !wire->failed; i++) {
        _Alignas(max_align_t) char scratch[ARRAY_ITEM_BYTES_MAX];
        void *item = read != NULL ? read + i * shape.item_size
                                  : memcpy(scratch, (const char *)items + i * shape.item_size,
                                           shape.item_size);
        shape.wire_item(wire, item, context);
    }
    return read == NULL ? items : read;
}
