/* dynamic_array.h: an array that grows, for when the count is not known beforehand. */
#pragma once

#include "server/sim/definitions.h"
#include "shared/memory.h"

/* Starts as {0}. */
typedef struct DynamicArray {
    void *items;
    uint32_t count, capacity;
} DynamicArray;

/* Copies `count` items to the end, and gives the index of the first. */
Index dynamic_array_add(DynamicArray *array, const void *items, uint32_t count, size_t size);
/* Moves the items into the arena, and leaves the array empty. */
void *dynamic_array_finish(DynamicArray *array, Arena *arena, size_t size);
