/* http_upgrade.h: the handshake that turns an HTTP request into a WebSocket. */
#pragma once

#include "server/ops/http.h"

#include <microhttpd.h>

/* True if the request is for the WebSocket's path. */
bool http_upgrade_is_wanted(const char *target);
/* A sentence that says why this is no WebSocket handshake, or NULL. */
const char *http_upgrade_problem(struct MHD_Connection *connection, const char *method,
                                 const char *http_version);
/* The sender, or whom a trusted proxy says that it forwards for. */
IpAddress http_visitor_of(struct MHD_Connection *connection, const TrustedProxies *proxies);
/* It claims to come through another server of the fleet, and does not. */
bool http_upgrade_is_forged(struct MHD_Connection *connection, const HttpDef *def);
/* For status 101. The socket then goes to a relay, or to `def->adopt`. `def` is borrowed. */
struct MHD_Response *http_upgrade_response(struct MHD_Connection *connection, const HttpDef *def);
