#include "client/session/websocket_url.h"

#include "proto/websocket.h"

#include <stdio.h>

void websocket_url_write(const Address *address, uint32_t connect_data,
                         char url[static WEBSOCKET_URL_BYTES])
{
    int size =
        snprintf(url, WEBSOCKET_URL_BYTES, WEBSOCKET_PATH "?version=%u", connect_data & UINT16_MAX);

    if (address->is_redirect) {
        (void)snprintf(url + size, WEBSOCKET_URL_BYTES - (size_t)size,
                       "&" WEBSOCKET_SERVER_KEY "=%s:%u", address->host, address->port);
    }
}
