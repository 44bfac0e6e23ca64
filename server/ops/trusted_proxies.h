/* trusted_proxies.h: finds a visitor's address behind the proxies that the host believes. */
#pragma once

#include "server/rooms/ip_address.h"

enum { TRUSTED_PROXY_MAX = 32 };

typedef struct TrustedProxies {
    int count;
    IpNetwork networks[TRUSTED_PROXY_MAX];
} TrustedProxies;

/* Takes addresses and networks, such as "127.0.0.1, 10.0.0.0/8, fd00::/8". */
bool trusted_proxies_parse(TrustedProxies *proxies, const char *text);
bool trusted_proxies_include(const TrustedProxies *proxies, IpAddress address);
/*
 * `forwarded_for` is the X-Forwarded-For list. Each proxy adds to its end and anybody can write its
 * start, so the visitor is the last address in it that is not a trusted proxy's.
 */
IpAddress trusted_proxies_find_visitor(const TrustedProxies *proxies, IpAddress sender,
                                       const char *forwarded_for);
