/* prefetch.h: loads memory into the cache ahead of its use. */
#pragma once

#include <stddef.h>

enum { CACHE_LINE_BYTES = 64 };

/* Always inlined, since gcc drops a call to a function that only prefetches. */
__attribute__((always_inline)) static inline void prefetch(const void *from, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES) {
        __builtin_prefetch((const char *)from + offset);
    }
}
