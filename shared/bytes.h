/* bytes.h: a run of bytes that something else owns. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;
