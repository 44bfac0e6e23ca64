/* wslay's frame layer, and not its event layer, whose queues took a tenth of a server's CPU. */
#include "server/net/websocket_stream.h"

#include "proto/identity.h"
#include "proto/protocol.h"
#include "proto/websocket.h"
#include "shared/memory.h"
#include "shared/prefetch.h"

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

};

typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

struct WebSocketStream {
    wslay_frame_context_ptr wslay;
    WebSocketState state;
    int reads_left;
    bool is_in_message, has_sent_close, is_shut_down;
    size_t frame_offset;      /* how much of the frame that is being read has come */
    size_t kernel_unsent_max; /* no less than what the kernel has yet to send */
    Buffer output;
    WebSocketTraffic *traffic;
    WebSocketStreamDef def;
    Buffer message, control; /* what has come of them, if they come in pieces */
    uint32_t reason;
    WebSocketTraffic own_traffic;
};

static void append(Buffer *buffer, Bytes bytes)
{
    if (buffer->size + bytes.size > buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + bytes.size);
        buffer->data = reallocate(buffer->data, buffer->capacity, 1);
    }
    if (bytes.size > 0) {
        memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
        buffer->size += bytes.size;
    }
}

/* 0 if there is nothing now. */
static size_t read_socket(WebSocketStream *stream, uint8_t *buffer, size_t size)
{
    if (stream->reads_left == 0) {
        return 0;
    }
    ssize_t count = recv(stream->def.socket, buffer, size, MSG_DONTWAIT);

    /* After a short read the next would find nothing, and cost a system call. */
    stream->reads_left = count == (ssize_t)size ? stream->reads_left - 1 : 0;
    if (count > 0) {
        stream->traffic->received_bytes += (size_t)count;
        return (size_t)count;
    }
    if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        stream->state = WEBSOCKET_ENDED;
    }
    return 0;
}

static ssize_t on_recv(uint8_t *buffer, size_t size, int flags, void *stream)
{
    (void)flags;
    return (ssize_t)read_socket(stream, buffer, size);
}

/* wslay hands over a header and its payload apart; gathered here, they cost one system call. */
static ssize_t on_send(const uint8_t *data, size_t size, int flags, void *stream)
{
    (void)flags;
    append(&((WebSocketStream *)stream)->output, (Bytes){data, size});
    return (ssize_t)size;
}

static int on_mask_wanted(uint8_t *mask, size_t size, void *stream)
{
    uint64_t number = random_number();

    (void)stream;
    assert(size <= sizeof number);
    memcpy(mask, &number, size);
    return 0;
}

/* Its payload is `head` and then `tail`. */
static void send_frame(WebSocketStream *stream, uint8_t opcode, Bytes head, Bytes tail)
{
    struct wslay_frame_iocb frame = {.fin = 1,
                                     .opcode = opcode,
                                     .mask = stream->def.is_client,
                                     .payload_length = head.size + tail.size,
                                     .data = head.data,
                                     .data_length = head.size};

    if (stream->has_sent_close) {
        return;
    }
    stream->has_sent_close = opcode == WSLAY_CONNECTION_CLOSE;
    (void)wslay_frame_send(stream->wslay, &frame);
    if (tail.size > 0) {
        frame.data = tail.data;
        frame.data_length = tail.size;
        (void)wslay_frame_send(stream->wslay, &frame);
    }
}

static void take_control(WebSocketStream *stream, uint8_t opcode, Bytes payload)
{
    if (opcode == WSLAY_PING) {
        send_frame(stream, WSLAY_PONG, payload, (Bytes){0});
    } else if (opcode == WSLAY_CONNECTION_CLOSE) {
        Bytes code = {payload.data, payload.size < 2 ? 0 : 2};
        stream->reason =
            code.size == 0 ? 0 : websocket_close_reason((uint32_t)code.data[0] << 8 | code.data[1]);
        stream->state = WEBSOCKET_ENDED;
        send_frame(stream, WSLAY_CONNECTION_CLOSE, code, (Bytes){0});
    } else if (stream->def.on_pong != NULL) {
        stream->def.on_pong(stream->def.context);
    }
}

static bool may_begin(const WebSocketStream *stream, const struct wslay_frame_iocb *frame)
{
    if (frame->rsv != 0 || frame->mask == stream->def.is_client) {
        return false;
    }
    if (wslay_is_ctrl_frame(frame->opcode)) {
        return frame->opcode <= WSLAY_PONG;
    }
    return frame->opcode ==
               (stream->is_in_message ? WSLAY_CONTINUATION_FRAME : WSLAY_BINARY_FRAME) &&
           frame->payload_length <= 1 + stream->def.packet_bytes_max - stream->message.size;
}

/* Takes the next piece of a frame. False for a fault. */
static bool take_piece(WebSocketStream *stream, const struct wslay_frame_iocb *frame)
{
    bool is_control = wslay_is_ctrl_frame(frame->opcode);
    Buffer *pieces = is_control ? &stream->control : &stream->message;
    Bytes whole = {frame->data, frame->data_length};

    if (stream->frame_offset == 0 && !may_begin(stream, frame)) {
        return false;
    }
    stream->frame_offset += frame->data_length;
    bool ends_frame = stream->frame_offset == frame->payload_length;
    bool ends_message = ends_frame && frame->fin;
    stream->frame_offset = ends_frame ? 0 : stream->frame_offset;
    stream->is_in_message = is_control ? stream->is_in_message : !ends_message;
    if (!ends_message || pieces->size > 0) {
        append(pieces, whole);
        whole = (Bytes){pieces->data, pieces->size};
    }
    if (!ends_message) {
        return true;
    }
    pieces->size = 0;
    if (is_control) {
        take_control(stream, frame->opcode, whole);
    } else if (whole.size > 0) {
        stream->def.on_packet(stream->def.context, whole.data[0],
                              (Bytes){whole.data + 1, whole.size - 1});
    }
    return is_control || whole.size > 0;
}

static void set_tcp_option(int socket, int option, int value)
{
    (void)setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
}

WebSocketStream *websocket_stream_create(const WebSocketStreamDef *def, WebSocketTraffic *traffic)
{
    static const struct wslay_frame_callbacks callbacks = {on_send, on_recv, on_mask_wanted};
    WebSocketStream *stream = allocate(1, sizeof *stream);

    stream->def = *def;
    stream->traffic = traffic == NULL ? &stream->own_traffic : traffic;
    if (wslay_frame_context_init(&stream->wslay, &callbacks, stream) != 0) {
        abort(); /* out of memory */
    }

    set_tcp_option(def->socket, TCP_NODELAY, 1);
    set_tcp_option(def->socket, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES_MAX);
    /* A second loss in a row does not double the wait for the next resend. */
    set_tcp_option(def->socket, TCP_THIN_LINEAR_TIMEOUTS, 1);
    return stream;
}

void websocket_stream_destroy(WebSocketStream *stream)
{
    (void)close(stream->def.socket);
    wslay_frame_context_free(stream->wslay);
    free(stream->output.data);
    free(stream->message.data);
    free(stream->control.data);
    free(stream);
}

WebSocketState websocket_stream_read(WebSocketStream *stream, int reads_max)
{
    stream->reads_left = reads_max;
    if (stream->state == WEBSOCKET_FAULTY) {
        uint8_t discarded[KEPT_BUFFER_BYTES];
        (void)read_socket(stream, discarded, sizeof discarded);
    }
    while (stream->state == WEBSOCKET_OPEN) {
        struct wslay_frame_iocb frame;
        ssize_t result = wslay_frame_recv(stream->wslay, &frame);
        if (result == WSLAY_ERR_WANT_READ) {
            break;
        }
        if (result < 0 || !take_piece(stream, &frame)) {
            stream->state = WEBSOCKET_FAULTY;
        }
    }
    return stream->state;
}

void websocket_stream_prefetch(const WebSocketStream *stream)
{
    prefetch(stream, offsetof(WebSocketStream, reason));
}

uint32_t websocket_stream_reason(const WebSocketStream *stream)
{
    return stream->reason;
}

void websocket_stream_send(WebSocketStream *stream, unsigned channel, Bytes packet)
{
    send_frame(stream, WSLAY_BINARY_FRAME, (Bytes){&(uint8_t){(uint8_t)channel}, 1}, packet);
}

void websocket_stream_ping(WebSocketStream *stream)
{
    send_frame(stream, WSLAY_PING, (Bytes){0}, (Bytes){0});
}

void websocket_stream_close(WebSocketStream *stream, uint32_t reason)
{
    uint32_t code = WEBSOCKET_CLOSE_BASE + reason;
    uint8_t bytes[] = {(uint8_t)(code >> 8), (uint8_t)code};

    send_frame(stream, WSLAY_CONNECTION_CLOSE, (Bytes){bytes, sizeof bytes}, (Bytes){0});
}

static void consume(Buffer *buffer, size_t count)
{
    buffer->size -= count;
    memmove(buffer->data, buffer->data + count, buffer->size);
    if (buffer->size == 0 && buffer->capacity > KEPT_BUFFER_BYTES) {
        free(buffer->data);
        *buffer = (Buffer){0};
    }
}

bool websocket_stream_write(WebSocketStream *stream)
{
    if (stream->output.size > 0) {
        /* A broken socket shows at the next read. */
        ssize_t count = send(stream->def.socket, stream->output.data, stream->output.size,
                             MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count > 0) {
            stream->traffic->sent_bytes += (size_t)count;
            stream->kernel_unsent_max += (size_t)count;
            consume(&stream->output, (size_t)count);
        }
    }
    /* A browser reports the close only once the server has ended the TCP connection too. */
    if (stream->output.size == 0 && !stream->is_shut_down && stream->has_sent_close) {
        stream->is_shut_down = true;
        (void)shutdown(stream->def.socket, SHUT_WR);
    }
    return stream->output.size == 0;
}

size_t websocket_stream_buffered(const WebSocketStream *stream)
{
    return stream->output.size;
}

bool websocket_stream_is_behind(WebSocketStream *stream)
{
    int unsent = 0;

    /* Asked only when enough has been written since the last time to make a difference. */
    if (stream->kernel_unsent_max > UNSENT_BYTES_MAX) {
        (void)ioctl(stream->def.socket, SIOCOUTQNSD, &unsent);
        stream->kernel_unsent_max = (size_t)unsent;
    }
    return stream->kernel_unsent_max > UNSENT_BYTES_MAX || stream->output.size > KEPT_BUFFER_BYTES;
}
