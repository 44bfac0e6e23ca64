/* address.h: from the HOST[:PORT] that a player types to somewhere that packets can go. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_BYTES_MAX = 253, SENTENCE_BYTES = 512 };

typedef struct Address {
    char host[HOST_BYTES_MAX + 1];
    uint16_t port;
    uint32_t ip; /* in network byte order; set by address_resolve() */
} Address;

/* Looks nothing up. On false, `problem` is a sentence for the player. */
bool address_parse(Address *address, const char *text, char problem[static SENTENCE_BYTES]);
/* May wait for DNS, and is safe on any thread. On false, likewise. */
bool address_resolve(Address *address, char problem[static SENTENCE_BYTES]);

/* What to bind for a resolved address: a local game opens no port to the network. */
uint32_t address_local_ip(const Address *address);
/* The sentence for an address that stays silent. */
void address_explain_silence(const Address *address, char sentence[static SENTENCE_BYTES]);
