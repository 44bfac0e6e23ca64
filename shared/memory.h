/* memory.h: allocation. Running out of memory ends the program, so callers do not check. */
#pragma once

#include <stddef.h>

/* Zeroed. Release with free(). */
void *allocate(size_t count, size_t size);
/* Like realloc(); new bytes are not zeroed. */
void *reallocate(void *memory, size_t count, size_t size);

/* Owns many allocations that end together. Starts as {0}. */
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_allocate(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_copy_text(Arena *arena, const char *text);
/* The bytes that it has taken from the system. */
size_t arena_size(const Arena *arena);
/* Leaves the arena empty and ready for use. */
void arena_free(Arena *arena);
