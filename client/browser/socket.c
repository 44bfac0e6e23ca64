/* socket.c: the transport over the page's WebSocket. */
#include "client/browser/bridge.h"
#include "client/browser/browser.h"
#include "client/session/websocket_url.h"
#include "proto/websocket.h"
#include "shared/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct PageSocket {
    int id;
    int round_trip_ms;
    uint8_t message[1 + SERVER_PACKET_MAX];
} PageSocket;

static void *dial(void *context, const Address *address, uint32_t connect_data,
                  char problem[static SENTENCE_BYTES])
{
    PageSocket *socket = allocate(1, sizeof *socket);
    char url[WEBSOCKET_URL_BYTES];

    (void)context;
    problem[0] = '\0';
    websocket_url_write(address, connect_data, url);
    socket->id = page_socket_open(url);
    return socket;
}

static void hang_up(void *connection, uint32_t reason)
{
    PageSocket *socket = connection;

    page_socket_close(socket->id, WEBSOCKET_CLOSE_BASE + (int)reason);
    free(socket);
}

static bool receive(void *connection, ClientEvent *event)
{
    PageSocket *socket = connection;
    const uint8_t *message = socket->message;

    for (;;) {
        int size = page_socket_receive(socket->id, socket->message, sizeof socket->message);

        if (size == SOCKET_NOTHING) {
            return false;
        }
        if (size == SOCKET_OPENED) {
            *event = (ClientEvent){.kind = CLIENT_EVENT_CONNECTED};
            return true;
        }
        if (size == SOCKET_CLOSED) {
            uint32_t code = (uint32_t)page_socket_close_code(socket->id);
            *event = (ClientEvent){.kind = CLIENT_EVENT_DISCONNECTED,
                                   .reason = websocket_close_reason(code)};
            return true;
        }
        if (size >= 1 && message[0] < CHANNEL_COUNT) {
            *event = (ClientEvent){.kind = CLIENT_EVENT_PACKET,
                                   .channel = message[0],
                                   .packet = {message + 1, (size_t)size - 1}};
            return true;
        }
        if (size >= 3 && message[0] == WEBSOCKET_CHANNEL_ROUND_TRIP) {
            socket->round_trip_ms = message[1] | message[2] << 8;
        }
    }
}

static void send_packet(void *connection, Channel channel, Bytes packet)
{
    const PageSocket *socket = connection;
    uint8_t message[1 + CLIENT_PACKET_MAX] = {(uint8_t)channel};

    /* Each packet of inputs repeats those before it, so one that would wait is better dropped. */
    if (channel == CHANNEL_PLAY && page_socket_backlog(socket->id) > CLIENT_PACKET_MAX) {
        return;
    }
    memcpy(message + 1, packet.data, packet.size);
    page_socket_send(socket->id, message, 1 + packet.size);
}

static void flush(void *connection)
{
    (void)connection;
}

static int round_trip_ms(const void *connection)
{
    return ((const PageSocket *)connection)->round_trip_ms;
}

static void explain_silence(const Address *address, char sentence[static SENTENCE_BYTES])
{
    (void)snprintf(sentence, SENTENCE_BYTES,
                   "No answer from %s. The server may be down, or a proxy in front of it may not "
                   "pass WebSockets on.",
                   address->host);
}

const ClientTransport page_socket_transport = {
    .dial = dial,
    .close = hang_up,
    .receive = receive,
    .send = send_packet,
    .flush = flush,
    .round_trip_ms = round_trip_ms,
    .explain_silence = explain_silence,
};
