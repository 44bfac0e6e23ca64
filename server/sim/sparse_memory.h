/* sparse_memory.h: large blocks of which little is ever touched, and only that takes memory. */
#pragma once

#include <stddef.h>

/* Not zeroed. Running out ends the program. */
void *sparse_allocate(size_t size);
/* Takes NULL too. */
void sparse_free(void *memory, size_t size);
