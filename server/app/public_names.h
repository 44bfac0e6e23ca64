/* public_names.h: checks the URL and the address that a host wants players to be told. */
#pragma once

#include "shared/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { PUBLIC_URL_BYTES_MAX = 200 };

/* The URL with its scheme in lower case and a slash at its end. NULL if it is not a plain one. */
const char *public_url_normalise(Arena *arena, const char *text);
/* HOST or HOST:PORT, as the window takes it. */
bool public_address_is_valid(const char *text);
/* Copies a valid address, with `port` if it has none. */
void public_address_add_port(const char *text, uint16_t port, char *address, size_t size);
