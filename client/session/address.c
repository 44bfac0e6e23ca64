#include "client/session/address.h"

#include "proto/protocol.h"
#include "shared/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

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

/* Text copied from a page or a chat may carry any of these, and several cannot be seen. */
static bool is_blank(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);

    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || category == UTF8PROC_CATEGORY_CC ||
           category == UTF8PROC_CATEGORY_CF;
}

/* The caller frees it. */
static char *copy_trimmed(const char *text)
{
    const char *start = text, *end = text;

    for (const char *at = text; *at != '\0';) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);

        at += size > 0 ? size : 1;
        if (size <= 0 || !is_blank(character)) {
            end = at;
        } else if (start == end) {
            start = end = at;
        }
    }
    return memcpy(allocate((size_t)(end - start) + 1, 1), start, (size_t)(end - start));
}

bool address_parse(Address *address, const char *text, char problem[static SENTENCE_BYTES])
{
    char *trimmed = copy_trimmed(text);
    const char *fault = split(address, trimmed);

    if (fault != NULL) {
        (void)snprintf(problem, SENTENCE_BYTES, "\"%.80s\" %s.", trimmed, fault);
    }
    free(trimmed);
    return fault == NULL;
}
