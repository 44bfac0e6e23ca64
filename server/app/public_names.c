#include "server/app/public_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-._"

enum { HOST_BYTES_MAX = 253 };

/* Each gives what follows, or NULL. */
static const char *skip_host(const char *text, bool allows_ipv6)
{
    if (allows_ipv6 && text[0] == '[') {
        const char *end = text + 1 + strspn(text + 1, DIGITS "abcdefABCDEF:.");
        return end[0] == ']' && end > text + 1 ? end + 1 : NULL;
    }
    size_t length = strspn(text, HOST_CHARACTERS);
    return length > 0 && length <= HOST_BYTES_MAX ? text + length : NULL;
}

static const char *skip_port(const char *text)
{
    if (text == NULL || text[0] != ':') {
        return text;
    }
    size_t length = strspn(text + 1, DIGITS);
    unsigned long port = length == 0 ? 0 : strtoul(text + 1, NULL, 10);
    return port >= 1 && port <= UINT16_MAX ? text + 1 + length : NULL;
}

const char *public_url_normalise(Arena *arena, const char *text)
{
    const char *scheme = strncasecmp(text, "https", strlen("https")) == 0 ? "https://" : "http://";
    char url[PUBLIC_URL_BYTES_MAX + sizeof "/"];

    if (strlen(text) > PUBLIC_URL_BYTES_MAX || strncasecmp(text, scheme, strlen(scheme)) != 0) {
        return NULL;
    }
    const char *host = text + strlen(scheme);
    const char *path = skip_port(skip_host(host, true));
    if (path == NULL || (path[0] != '\0' && path[0] != '/') ||
        path[strspn(path, HOST_CHARACTERS "/~%+@:=,")] != '\0') {
        return NULL;
    }
    (void)snprintf(url, sizeof url, "%s%s%s", scheme, host,
                   host[strlen(host) - 1] == '/' ? "" : "/");
    return arena_copy_text(arena, url);
}

bool public_address_is_valid(const char *text)
{
    const char *rest = skip_port(skip_host(text, false));
    return rest != NULL && rest[0] == '\0';
}

void public_address_add_port(const char *text, uint16_t port, char *address, size_t size)
{
    if (strchr(text, ':') == NULL) {
        (void)snprintf(address, size, "%s:%u", text, port);
    } else {
        (void)snprintf(address, size, "%s", text);
    }
}
