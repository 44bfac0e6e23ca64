/* pile.h: an array that grows, for when the count is not known beforehand. */
#pragma once

#include "server/sim/definitions.h"
#include "shared/memory.h"

/* Starts as {0}. */
typedef struct Pile {
    void *items;
    uint32_t count, capacity;
} Pile;

/* Copies `count` items to the end, and gives the index of the first. */
Index pile_add(Pile *pile, const void *items, uint32_t count, size_t size);
/* Moves the items into the arena, and leaves the pile empty. */
void *pile_finish(Pile *pile, Arena *arena, size_t size);
