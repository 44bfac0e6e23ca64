#include "server/content/pile.h"

#include <stdlib.h>
#include <string.h>

Index pile_add(Pile *pile, const void *items, uint32_t count, size_t size)
{
    if (pile->count + count >= pile->capacity) {
        pile->capacity = 2 * (pile->count + count) + 1;
        pile->items = reallocate(pile->items, pile->capacity, size);
    }
    memcpy((char *)pile->items + pile->count * size, items, count * size);
    pile->count += count;
    return (Index)(pile->count - count);
}

void *pile_finish(Pile *pile, Arena *arena, size_t size)
{
    void *items = arena_copy(arena, pile->items, pile->count, size);
    free(pile->items);
    *pile = (Pile){0};
    return items;
}
