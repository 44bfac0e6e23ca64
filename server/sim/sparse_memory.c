#include "server/sim/sparse_memory.h"

#include "shared/log.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING) /* ASan guards only what malloc() gives */

void *sparse_allocate(size_t size)
{
    return reallocate(NULL, size, 1);
}

void sparse_free(void *memory, size_t size)
{
    (void)size;
    free(memory);
}

#else

/* In the heap, or in huge pages of its own, a block would be resident as a whole. */
void *sparse_allocate(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED) {
        log_abort("out of memory");
    }
    (void)madvise(memory, size, MADV_NOHUGEPAGE);
    return memory;
}

void sparse_free(void *memory, size_t size)
{
    if (memory != NULL) {
        (void)munmap(memory, size);
    }
}

#endif
