#include "server/app/huge_pages.h"

#include "shared/memory.h"
#include "shared/numbers.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    BYTES_PER_CLIENT = 12 << 10,
    CLIENTS_MIN = 512,       /* fewer fit the TLB, and a huge page would only cost memory */
    RESERVED_MAX = 30 << 20, /* glibc's thresholds end at 32 MiB */
};

void huge_pages_reserve(int max_clients)
{
    if (max_clients < CLIENTS_MIN) {
        return;
    }
    int size = min_int(max_clients * BYTES_PER_CLIENT, RESERVED_MAX);

    /* So that the block comes from the heap, and stays part of it once it is freed. */
    (void)mallopt(M_MMAP_THRESHOLD, size + HUGE_PAGE_BYTES);
    (void)mallopt(M_TRIM_THRESHOLD, size + HUGE_PAGE_BYTES);
    uint8_t *block = reallocate(NULL, (size_t)size, 1);
    size_t skipped = -(uintptr_t)block % HUGE_PAGE_BYTES;

    (void)madvise(block + skipped, (size_t)size - skipped, MADV_HUGEPAGE);
    free(block);
    (void)mallopt(M_MMAP_THRESHOLD, HUGE_PAGE_BYTES);
}
