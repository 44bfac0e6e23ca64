#include "client/session/address.h"

#include "proto/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool parse_port(const char *text, uint16_t *port)
{
    unsigned long number = strtoul(text, NULL, 10);
    *port = (uint16_t)number;
    return text[strspn(text, "0123456789")] == '\0' && number >= 1 && number <= UINT16_MAX;
}

/* The end of a sentence about the text, or NULL. */
static const char *split(Address *address, const char *text)
{
    const char *colon = strchr(text, ':');
    size_t host_length = strcspn(text, ":");

    if (strstr(text, "://") != NULL) {
        return "is a URL; give only HOST or HOST:PORT";
    }
    if (text[0] == '[' || colon != strrchr(text, ':')) {
        return "looks like IPv6, which Crownfire does not speak; give an IPv4 address or a name";
    }
    if (host_length == 0 || host_length > HOST_BYTES_MAX) {
        return "names no host; give HOST or HOST:PORT";
    }
    *address = (Address){.port = DEFAULT_PORT};
    memcpy(address->host, text, host_length);
    if (colon != NULL && !parse_port(colon + 1, &address->port)) {
        return "needs a port from 1 to 65535 after the colon";
    }
    return NULL;
}

bool address_parse(Address *address, const char *text, char problem[static SENTENCE_BYTES])
{
    const char *fault = split(address, text);
    if (fault != NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "\"%.80s\" %s.", text, fault);
    }
    return fault == NULL;
}
