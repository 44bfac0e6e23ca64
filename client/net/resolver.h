/* resolver.h: from an Address to somewhere that UDP datagrams can go. */
#pragma once

#include "client/session/address.h"

/* May wait for DNS, and is safe on any thread. On false, `problem` is a sentence. */
bool address_resolve(Address *address, char problem[static SENTENCE_BYTES]);

/* The IP addresses of a resolved address, in the order to try them. */
int address_ip_count(const Address *address);
uint32_t address_ip(const Address *address, int index);

/* What to bind for a resolved address: a local game opens no port to the network. */
uint32_t address_local_ip(const Address *address);
/* The sentence for an address that stays silent. */
void address_explain_silence(const Address *address, char sentence[static SENTENCE_BYTES]);
