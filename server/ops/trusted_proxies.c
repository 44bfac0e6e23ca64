#include "server/ops/trusted_proxies.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS ", \t"

enum { ITEM_BYTES = 64 };

static bool copy_item(char item[static ITEM_BYTES], const char *text, size_t length)
{
    (void)snprintf(item, ITEM_BYTES, "%.*s", (int)length, text);
    return length < ITEM_BYTES;
}

bool trusted_proxies_parse(TrustedProxies *proxies, const char *text)
{
    char item[ITEM_BYTES];

    proxies->count = 0;
    for (text += strspn(text, SEPARATORS); *text != '\0'; text += strspn(text, SEPARATORS)) {
        size_t length = strcspn(text, SEPARATORS);
        if (!copy_item(item, text, length) || proxies->count == TRUSTED_PROXY_MAX ||
            !ip_network_parse(item, &proxies->networks[proxies->count++])) {
            return false;
        }
        text += length;
    }
    return proxies->count > 0;
}

bool trusted_proxies_include(const TrustedProxies *proxies, IpAddress address)
{
    for (int i = 0; i < proxies->count; i++) {
        int bits = proxies->networks[i].prefix_bits;
        if (ip_address_equal(ip_address_prefix(address, bits), proxies->networks[i].address)) {
            return true;
        }
    }
    return false;
}

/* Some proxies add a port: "192.0.2.1:4711" or "[2001:db8::1]:4711". */
static bool parse_hop(char *item, IpAddress *address)
{
    if (item[0] == '[') {
        item++;
        item[strcspn(item, "]")] = '\0';
    } else if (strchr(item, ':') == strrchr(item, ':')) {
        item[strcspn(item, ":")] = '\0';
    }
    return ip_address_parse(item, address);
}

IpAddress trusted_proxies_find_visitor(const TrustedProxies *proxies, IpAddress sender,
                                       const char *forwarded_for)
{
    const char *end = forwarded_for + strlen(forwarded_for);
    char item[ITEM_BYTES];
    IpAddress earlier;

    while (trusted_proxies_include(proxies, sender)) {
        while (end > forwarded_for && strchr(SEPARATORS, end[-1]) != NULL) {
            end--;
        }
        const char *start = end;
        while (start > forwarded_for && strchr(SEPARATORS, start[-1]) == NULL) {
            start--;
        }
        if (!copy_item(item, start, (size_t)(end - start)) || !parse_hop(item, &earlier)) {
            break;
        }
        sender = earlier;
        end = start;
    }
    return sender;
}
