/* address.h: the HOST[:PORT] that a player types. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_BYTES_MAX = 253, ADDRESS_IP_MAX = 16, SENTENCE_BYTES = 512 };

typedef struct Address {
    char host[HOST_BYTES_MAX + 1];
    uint16_t port;
    bool is_redirect; /* a server named it, and not the player, so it is not resolved yet */
    /* Where the name leads, in network byte order. Set by address_resolve(), for UDP only. */
    uint32_t ip;
    uint32_t other_ips[ADDRESS_IP_MAX - 1];
    int other_ip_count;
} Address;

/* Ignores blanks at either end, and looks nothing up. On false, `problem` is a sentence for the
 * player. */
bool address_parse(Address *address, const char *text, char problem[static SENTENCE_BYTES]);
