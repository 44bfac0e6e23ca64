/* address.h: the HOST[:PORT] that a player types. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_BYTES_MAX = 253, SENTENCE_BYTES = 512 };

typedef struct Address {
    char host[HOST_BYTES_MAX + 1];
    uint16_t port;
    uint32_t ip; /* in network byte order; set by address_resolve(), for UDP only */
} Address;

/* Looks nothing up. On false, `problem` is a sentence for the player. */
bool address_parse(Address *address, const char *text, char problem[static SENTENCE_BYTES]);
