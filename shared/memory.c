#include "shared/memory.h"

#include "shared/log.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef FUZZING
enum { BLOCK_UNITS = 0 }; /* a block for each item, so that ASan sees a step from one to the next */
#else
enum { BLOCK_UNITS = 1024 };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity;
    max_align_t units[];
} ArenaBlock;

static _Noreturn void out_of_memory(void)
{
    log_abort("out of memory");
}

/* Never 0, so that NULL from the allocator always means failure. */
static size_t total_size(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        out_of_memory();
    }
    size_t total = count * size;
    return total == 0 ? 1 : total;
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(1, total_size(count, size));
    if (memory == NULL) {
        out_of_memory();
    }
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size)
{
    void *moved = realloc(memory, total_size(count, size));
    if (moved == NULL) {
        out_of_memory();
    }
    return moved;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    size_t units = (total_size(count, size) + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    ArenaBlock *block = arena->newest;

    if (block == NULL || block->capacity - block->used < units) {
        size_t capacity = units > BLOCK_UNITS ? units : BLOCK_UNITS;
        block = allocate(1, sizeof *block + capacity * sizeof(max_align_t));
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += units;
    return &block->units[block->used - units];
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count, size);
    return count == 0 ? copy : memcpy(copy, items, count * size);
}

char *arena_copy_text(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

size_t arena_size(const Arena *arena)
{
    size_t units = 0;

    for (const ArenaBlock *block = arena->newest; block != NULL; block = block->older) {
        units += block->capacity;
    }
    return units * sizeof(max_align_t);
}

void arena_free(Arena *arena)
{
    while (arena->newest != NULL) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
