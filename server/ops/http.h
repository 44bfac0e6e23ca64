/* http.h: serves the API through libmicrohttpd, on the loop and with no thread of its own. */
#pragma once

#include "server/ops/api.h"

#include <uv.h>

typedef struct Http Http;

enum { HTTP_CONNECTIONS_MAX = 128 };

/* `bind` is an IPv4 address, and port 0 is any that is free. NULL after logging the cause. */
Http *http_open(uv_loop_t *loop, Api *api, const char *bind, uint16_t port);
/* Call after api_stop(). The loop frees it. Accepts NULL. */
void http_close(Http *http);
