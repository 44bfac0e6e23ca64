#include "server/net/websocket_stream.h"

#include "proto/identity.h"
#include "proto/protocol.h"
#include "proto/websocket.h"
#include "shared/memory.h"

#include <assert.h>
#include <errno.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wslay/wslay.h>

enum {
    /* Up to this much leaves as one segment, so a new packet delays none of it. */
    UNSENT_BYTES_MAX = 1200,
    /* The kernel would otherwise take megabytes, and a ping or a close would wait behind them. */
    KERNEL_UNSENT_BYTES_MAX = 16 << 10,
    KEPT_BUFFER_BYTES = 4096,
    MESSAGE_BYTES_MAX = 2 * SERVER_PACKET_MAX,
};

struct WebSocketStream {
    WebSocketStreamDef def;
    wslay_event_context_ptr wslay;
    WebSocketTraffic *traffic, own_traffic;
    int reads_left;
    bool has_ended, is_shut_down;
    size_t kernel_unsent_max; /* no less than what the kernel has yet to send */
    uint8_t *output;
    size_t output_size, output_capacity;
};

/* 0 if there is nothing now. */
static size_t read_socket(WebSocketStream *stream, uint8_t *buffer, size_t size)
{
    if (stream->reads_left == 0) {
        return 0;
    }
    ssize_t count = recv(stream->def.socket, buffer, size, MSG_DONTWAIT);

    /* After a short read the next would find nothing, and cost a system call. */
    stream->reads_left = count == (ssize_t)size ? stream->reads_left - 1 : 0;
    if (count <= 0) {
        stream->has_ended = count == 0 || (errno != EAGAIN && errno != EINTR);
        return 0;
    }
    stream->traffic->received_bytes += (size_t)count;
    return (size_t)count;
}

static ssize_t on_recv(wslay_event_context_ptr wslay, uint8_t *buffer, size_t size, int flags,
                       void *stream)
{
    size_t count = read_socket(stream, buffer, size);

    (void)flags;
    if (count == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    return (ssize_t)count;
}

/* wslay hands over a header and its payload apart; gathered here, they cost one system call. */
static ssize_t on_send(wslay_event_context_ptr wslay, const uint8_t *data, size_t size, int flags,
                       void *context)
{
    WebSocketStream *stream = context;

    (void)wslay, (void)flags;
    if (stream->output_size + size > stream->output_capacity) {
        stream->output_capacity = 2 * (stream->output_size + size);
        stream->output = reallocate(stream->output, stream->output_capacity, 1);
    }
    memcpy(stream->output + stream->output_size, data, size);
    stream->output_size += size;
    return (ssize_t)size;
}

static int on_mask_wanted(wslay_event_context_ptr wslay, uint8_t *mask, size_t size, void *stream)
{
    uint64_t number = random_number();

    (void)wslay, (void)stream;
    assert(size <= sizeof number);
    memcpy(mask, &number, size);
    return 0;
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    WebSocketStream *stream = context;

    if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length > 0) {
        stream->def.on_packet(stream->def.context, message->msg[0],
                              (Bytes){message->msg + 1, message->msg_length - 1});
    } else if (message->opcode == WSLAY_PONG && stream->def.on_pong != NULL) {
        stream->def.on_pong(stream->def.context);
    } else if (!wslay_is_ctrl_frame(message->opcode)) {
        wslay_event_shutdown_read(wslay);
    }
}

static void set_tcp_option(int socket, int option, int value)
{
    (void)setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
}

WebSocketStream *websocket_stream_create(const WebSocketStreamDef *def, WebSocketTraffic *traffic)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_recv,
        .send_callback = on_send,
        .genmask_callback = on_mask_wanted,
        .on_msg_recv_callback = on_message,
    };
    WebSocketStream *stream = allocate(1, sizeof *stream);

    stream->def = *def;
    stream->traffic = traffic == NULL ? &stream->own_traffic : traffic;
    if ((def->is_client ? wslay_event_context_client_init : wslay_event_context_server_init)(
            &stream->wslay, &callbacks, stream) != 0) {
        abort(); /* out of memory */
    }
    wslay_event_config_set_max_recv_msg_length(stream->wslay, 1 + def->packet_bytes_max);
    set_tcp_option(def->socket, TCP_NODELAY, 1);
    set_tcp_option(def->socket, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES_MAX);
    /* A second loss in a row does not double the wait for the next resend. */
    set_tcp_option(def->socket, TCP_THIN_LINEAR_TIMEOUTS, 1);
    return stream;
}

void websocket_stream_destroy(WebSocketStream *stream)
{
    (void)close(stream->def.socket);
    wslay_event_context_free(stream->wslay);
    free(stream->output);
    free(stream);
}

WebSocketState websocket_stream_read(WebSocketStream *stream, int reads_max)
{
    stream->reads_left = reads_max;
    if (wslay_event_get_read_enabled(stream->wslay)) {
        if (wslay_event_recv(stream->wslay) != 0) {
            wslay_event_shutdown_read(stream->wslay);
        }
        (void)wslay_event_send(stream->wslay); /* a pong, or the answer to a close */
    } else {
        uint8_t discarded[KEPT_BUFFER_BYTES];
        (void)read_socket(stream, discarded, sizeof discarded);
    }
    if (stream->has_ended || wslay_event_get_close_received(stream->wslay)) {
        return WEBSOCKET_ENDED;
    }
    return wslay_event_get_read_enabled(stream->wslay) ? WEBSOCKET_OPEN : WEBSOCKET_FAULTY;
}

uint32_t websocket_stream_reason(const WebSocketStream *stream)
{
    return websocket_close_reason(wslay_event_get_status_code_received(stream->wslay));
}

void websocket_stream_send(WebSocketStream *stream, unsigned channel, Bytes packet)
{
    uint8_t bytes[1 + MESSAGE_BYTES_MAX];
    struct wslay_event_msg message = {WSLAY_BINARY_FRAME, bytes, 1 + packet.size};

    assert(packet.size <= MESSAGE_BYTES_MAX);
    bytes[0] = (uint8_t)channel;
    if (packet.size > 0) {
        memcpy(bytes + 1, packet.data, packet.size);
    }
    (void)wslay_event_queue_msg(stream->wslay, &message);
    (void)wslay_event_send(stream->wslay);
}

void websocket_stream_ping(WebSocketStream *stream)
{
    (void)wslay_event_queue_msg(stream->wslay, &(struct wslay_event_msg){.opcode = WSLAY_PING});
    (void)wslay_event_send(stream->wslay);
}

void websocket_stream_close(WebSocketStream *stream, uint32_t reason)
{
    (void)wslay_event_queue_close(stream->wslay, (uint16_t)(WEBSOCKET_CLOSE_BASE + reason), NULL,
                                  0);
    (void)wslay_event_send(stream->wslay);
}

static void consume_output(WebSocketStream *stream, size_t count)
{
    stream->output_size -= count;
    memmove(stream->output, stream->output + count, stream->output_size);
    if (stream->output_size == 0 && stream->output_capacity > KEPT_BUFFER_BYTES) {
        free(stream->output);
        stream->output = NULL;
        stream->output_capacity = 0;
    }
}

bool websocket_stream_write(WebSocketStream *stream)
{
    if (stream->output_size > 0) {
        /* A broken socket shows at the next read. */
        ssize_t count = send(stream->def.socket, stream->output, stream->output_size,
                             MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count > 0) {
            stream->traffic->sent_bytes += (size_t)count;
            stream->kernel_unsent_max += (size_t)count;
            consume_output(stream, (size_t)count);
        }
    }
    /* A browser reports the close only once the server has ended the TCP connection too. */
    if (stream->output_size == 0 && !stream->is_shut_down &&
        wslay_event_get_close_sent(stream->wslay)) {
        stream->is_shut_down = true;
        (void)shutdown(stream->def.socket, SHUT_WR);
    }
    return stream->output_size == 0;
}

size_t websocket_stream_buffered(const WebSocketStream *stream)
{
    return stream->output_size;
}

bool websocket_stream_is_behind(WebSocketStream *stream)
{
    int unsent = 0;

    /* Asked only when enough has been written since the last time to make a difference. */
    if (stream->kernel_unsent_max > UNSENT_BYTES_MAX) {
        (void)ioctl(stream->def.socket, SIOCOUTQNSD, &unsent);
        stream->kernel_unsent_max = (size_t)unsent;
    }
    return stream->kernel_unsent_max > UNSENT_BYTES_MAX || stream->output_size > KEPT_BUFFER_BYTES;
}
