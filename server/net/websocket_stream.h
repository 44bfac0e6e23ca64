/* websocket_stream.h: either end of an open WebSocket: wslay's framing over a non-blocking socket.
 */
#pragma once

#include "shared/bytes.h"

#include <stdbool.h>

typedef struct WebSocketStream WebSocketStream;

typedef struct WebSocketStreamDef {
    int socket; /* past its HTTP handshake; the stream closes it */
    bool is_client;
    size_t packet_bytes_max; /* a larger one is a fault */
    void *context;
    /* Both may send or close, but not destroy the stream. `on_pong` may be NULL. */
    void (*on_packet)(void *context, unsigned channel, Bytes packet);
    void (*on_pong)(void *context);
} WebSocketStreamDef;

typedef enum WebSocketState {
    WEBSOCKET_OPEN,
    WEBSOCKET_FAULTY, /* the far end broke the framing; whatever else it sends is discarded */
    WEBSOCKET_ENDED,  /* it has closed, or the socket has */
} WebSocketState;

typedef struct WebSocketTraffic {
    uint64_t received_bytes, sent_bytes;
} WebSocketTraffic;

/* Adds what it moves to `traffic`, which may be NULL. */
WebSocketStream *websocket_stream_create(const WebSocketStreamDef *def, WebSocketTraffic *traffic);
void websocket_stream_destroy(WebSocketStream *stream);

/* Reports what has arrived, from at most `reads_max` reads of 4 KiB. */
WebSocketState websocket_stream_read(WebSocketStream *stream, int reads_max);
/* Asks for the memory that the next read will touch. */
void websocket_stream_prefetch(const WebSocketStream *stream);
/* The DisconnectReason that the far end closed with. */
uint32_t websocket_stream_reason(const WebSocketStream *stream);

/* These three only add to the output buffer. After a close they do nothing. */
void websocket_stream_send(WebSocketStream *stream, unsigned channel, Bytes packet);
void websocket_stream_ping(WebSocketStream *stream);
void websocket_stream_close(WebSocketStream *stream, uint32_t reason);

/* Writes what the socket will take. True if the buffer is then empty. */
bool websocket_stream_write(WebSocketStream *stream);
size_t websocket_stream_buffered(const WebSocketStream *stream);
/* More than a segment waits to leave this machine, so a packet that may be lost should be. */
bool websocket_stream_is_behind(WebSocketStream *stream);
