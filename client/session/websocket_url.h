/* websocket_url.h: what a transport over WebSocket asks the page's server for. */
#pragma once

#include "client/session/address.h"

enum { WEBSOCKET_URL_BYTES = HOST_BYTES_MAX + 64 };

/* Relative to the page. Takes what ClientTransport.dial() is given. */
void websocket_url_write(const Address *address, uint32_t connect_data,
                         char url[static WEBSOCKET_URL_BYTES]);
