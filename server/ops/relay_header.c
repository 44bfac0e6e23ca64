#include "server/ops/relay_header.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PURPOSE "crownfire relay 1 "

void relay_header_write(const Key *secret, IpAddress visitor, int64_t unix_seconds,
                        char value[static RELAY_HEADER_BYTES])
{
    char address[IP_ADDRESS_TEXT_BYTES];
    char claim[sizeof PURPOSE + RELAY_HEADER_BYTES / 2];
    char digits[KEY_TEXT_SIZE];
    Key code;
    int size = snprintf(claim, sizeof claim, PURPOSE "%" PRId64 " %s", unix_seconds,
                        ip_address_format(visitor, address));

    crypto_generichash(code.bytes, KEY_BYTES, (const uint8_t *)claim, (unsigned)size, secret->bytes,
                       KEY_BYTES);
    key_to_text(&code, digits);
    (void)snprintf(value, RELAY_HEADER_BYTES, "%s %s", claim + strlen(PURPOSE), digits);
}

bool relay_header_read(const Key *secret, const char *value, int64_t unix_seconds,
                       IpAddress *visitor)
{
    char address[IP_ADDRESS_TEXT_BYTES];
    char expected[RELAY_HEADER_BYTES];
    char *rest = NULL;
    int64_t written_at = strtoll(value, &rest, 10);

    rest += rest[0] == ' ';
    (void)snprintf(address, sizeof address, "%.*s", (int)strcspn(rest, " "), rest);
    if (written_at < unix_seconds - RELAY_HEADER_SECONDS ||
        written_at > unix_seconds + RELAY_HEADER_SECONDS || !ip_address_parse(address, visitor)) {
        return false;
    }
    relay_header_write(secret, *visitor, written_at, expected);
    return strlen(value) == strlen(expected) && sodium_memcmp(value, expected, strlen(value)) == 0;
}
