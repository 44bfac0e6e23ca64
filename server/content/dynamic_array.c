#include "server/content/dynamic_array.h"

#include <stdlib.h>
#include <string.h>

Index dynamic_array_add(DynamicArray *array, const void *items, uint32_t count, size_t size)
{
    if (array->count + count >= array->capacity) {
        array->capacity = 2 * (array->count + count) + 1;
        array->items = reallocate(array->items, array->capacity, size);
    }
    memcpy((char *)array->items + array->count * size, items, count * size);
    array->count += count;
    return (Index)(array->count - count);
}

void *dynamic_array_finish(DynamicArray *array, Arena *arena, size_t size)
{
    void *items = arena_copy(arena, array->items, array->count, size);
    free(array->items);
    *array = (DynamicArray){0};
    return items;
}
