/* redirect.h: the packet that sends a client of protocol 2 on to another server of a fleet. */
#pragma once

#include "proto/wire.h"

enum { REDIRECT_ADDRESS_SIZE = 256 };

typedef struct Redirect {
    char address[REDIRECT_ADDRESS_SIZE]; /* HOST:PORT, where HOST is a name or an IPv4 address */
} Redirect;

/* The whole packet, from its PART_REDIRECT. An address is safe to put in a URL or a sentence. */
void wire_redirect(Wire *wire, Redirect *redirect);
