/* websocket.h: how packets and disconnect reasons travel on a WebSocket. See docs/protocol.md. */
#pragma once

#include <stdint.h>

/* Relative to the page. The query is "version=" and the protocol's version. */
#define WEBSOCKET_PATH "ws"
/* After a redirect the query also has this, with the HOST:PORT to be relayed to. */
#define WEBSOCKET_SERVER_KEY "server"

enum {
    /* A message opens with its channel. This one carries a little-endian u16 of milliseconds. */
    WEBSOCKET_CHANNEL_ROUND_TRIP = 255,
    /* A close code is this plus a DisconnectReason. RFC 6455 leaves these codes to applications. */
    WEBSOCKET_CLOSE_BASE = 4000,
};

/* A browser closes with 1001 on a reload, and that is a lost link like any other code. */
static inline uint32_t websocket_close_reason(uint32_t code)
{
    return code >= WEBSOCKET_CLOSE_BASE ? code - WEBSOCKET_CLOSE_BASE : 0;
}
