/* http.h: serves one port through libmicrohttpd, on the loop and with no thread of its own. */
#pragma once

#include "server/ops/api.h"
#include "server/ops/trusted_proxies.h"

#include <uv.h>

typedef struct Http Http;

enum {
    /* On the host's port and on the public one. One more ends an old one. WebSockets do not count.
     */
    HTTP_CONNECTIONS_MAX = 128,
    WEB_CONNECTIONS_MAX = 512,
    HTTP_CLOSING_MAX = 96, /* ended, but not yet closed */
    HTTP_SILENCE_SECONDS = 15,
};

/* Its pointers are borrowed. */
typedef struct HttpDef {
    uv_loop_t *loop;
    Api *api;
    ApiPort port;
    int listener;          /* taken over */
    const char *base_path; /* like "/game/", for a proxy that leaves it on; may be NULL */
    const TrustedProxies *proxies;
    Transport *transport;
    /* Takes over the socket of each new WebSocket. */
    void (*adopt)(Transport *transport, int socket, IpAddress address, uint16_t version);
} HttpDef;

/* NULL after logging the cause. */
Http *http_open(const HttpDef *def);
/* Call after api_stop(). The loop frees it. Accepts NULL. */
void http_close(Http *http);
