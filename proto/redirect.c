#include "proto/redirect.h"

#include "proto/control.h"

#include <string.h>

#define ADDRESS_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:"

void wire_redirect(Wire *wire, Redirect *redirect)
{
    wire_require(wire, wire_bits(wire, PART_REDIRECT, 8) == PART_REDIRECT);
    wire_text(wire, redirect->address, sizeof redirect->address);
    wire_require(wire, redirect->address[strspn(redirect->address, ADDRESS_CHARACTERS)] == '\0');
}
